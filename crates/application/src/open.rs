//! Turning a file, some text or a name into a document, on the rule and grid that were asked for.

mod request;

use std::ffi::OsStr;
use std::io::{BufRead, ErrorKind};
use std::path::Path;

use life_analysis::census::Census;
use life_analysis::named_codes;
use life_domain::{Document, Rule, World};
use life_formats::{InputFormat, ReadError, ReadOptions, Reading, apgcode};

use crate::built_ins::Catalogue;
use crate::ports::{
    Collection, LoadError, PatternStore, PatternStreams, Readings, Source, SystemError,
};
use crate::text::spelling::nearest;
pub use request::{Misfit, OpenRequest};

/// Why a pattern was not opened. [`Wording`](crate::text::wording::Wording) gives the whole message.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct OpenError {
    pub name: String,
    pub cause: OpenFault,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenFault {
    /// With the built-in names that are like it.
    #[error("there is no such file or built-in pattern")]
    NotFound(Vec<&'static str>),
    #[error(transparent)]
    System(SystemError),
    #[error(transparent)]
    Faulty(#[from] ReadError),
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error("this is a census, and not one pattern")]
    IsCensus,
    #[error("{0}")]
    BadCensus(String),
    #[error("it has no pattern with that index; the last is {}", .0.saturating_sub(1))]
    TooFew(usize),
}

impl From<LoadError> for OpenFault {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::System(cause) => Self::System(cause),
            LoadError::Faulty(cause) => Self::Faulty(cause),
            LoadError::IsCensus => Self::IsCensus,
            LoadError::BadCensus(reason) => Self::BadCensus(reason),
            LoadError::TooFew(count) => Self::TooFew(count),
        }
    }
}

impl OpenRequest {
    /// Opens bytes that are at hand, which messages call `name`.
    ///
    /// # Errors
    /// When they are no pattern, or do not fit the rule and the grid.
    pub fn open_bytes(&self, name: &str, bytes: impl BufRead) -> Result<Reading, OpenError> {
        self.finish(name, life_formats::read(bytes, &self.reading()).map_err(Into::into))
    }

    /// For text that is known to be RLE, which without a header could not be told by its letters.
    ///
    /// # Errors
    /// When it is faulty, or does not fit the rule and the grid.
    pub fn open_rle(&self, name: &str, text: &str) -> Result<Reading, OpenError> {
        let read = ReadOptions { format: Some(InputFormat::Rle), ..self.read.clone() };
        Self { read, ..*self }.open_text(name, text)
    }

    /// # Errors
    /// When it is faulty, or does not fit the rule and the grid.
    pub fn open_text(&self, name: &str, text: &str) -> Result<Reading, OpenError> {
        self.finish(name, life_formats::read_str(text, &self.reading()).map_err(Into::into))
    }

    /// # Errors
    /// When neither the catalogue nor a common object has that name, or it does not fit the rule and
    /// the grid.
    pub fn open_built_in(&self, catalogue: Catalogue, name: &str) -> Result<Reading, OpenError> {
        let unknown = || {
            let stem = Path::new(name).file_stem().and_then(OsStr::to_str).unwrap_or(name);
            let mut similar = nearest(stem, catalogue.names());
            if similar.is_empty() {
                similar = nearest(stem, named_codes().map(|(name, _)| name));
            }
            Err(OpenFault::NotFound(similar))
        };
        let found = catalogue.read(name, &self.reading()).map_or_else(unknown, |it| Ok(it?));
        self.finish(name, found)
    }

    /// Every pattern that a file or a pipe holds.
    ///
    /// # Errors
    /// When there is no such file.
    pub fn open_each(
        &self,
        streams: &dyn PatternStreams,
        source: Source,
    ) -> Result<Each, OpenError> {
        match streams.load_each(&source, &self.reading()) {
            Ok(readings) => Ok(self.finish_each(source, readings)),
            Err(error) => Err(OpenError { name: source.to_string(), cause: error.into() }),
        }
    }

    fn finish_each(&self, source: Source, readings: Readings) -> Each {
        let request = self.clone();
        Box::new(readings.enumerate().map(move |(index, found)| {
            request.finish(&format!("{source} [{index}]"), found.map_err(Into::into))
        }))
    }

    fn finish(&self, name: &str, found: Result<Reading, OpenFault>) -> Result<Reading, OpenError> {
        let placed = found.and_then(|it| Ok(Reading { document: self.apply(it.document)?, ..it }));
        placed.map_err(|cause| OpenError { name: name.into(), cause })
    }
}

/// The patterns of a source, each opened when it is asked for.
pub type Each = Box<dyn Iterator<Item = Result<Reading, OpenError>>>;

pub enum Opened {
    Census(Box<Census>),
    Patterns(Each),
}

/// Finds and reads patterns.
pub struct Open<'a> {
    pub store: &'a dyn PatternStore,
    pub catalogue: Catalogue,
}

impl Open<'_> {
    /// # Errors
    /// When the source cannot be read, is no pattern, or does not fit the rule and the grid.
    pub fn file(&self, source: &Source, request: &OpenRequest) -> Result<Reading, OpenError> {
        let found = self.store.load(source, &request.reading());
        request.finish(&source.to_string(), found.map_err(Into::into))
    }

    /// Opens a path, `-` for standard input, a built-in name, an apgcode or RLE text, in that
    /// order.
    ///
    /// # Errors
    /// When `pattern` is none of these, cannot be read, or does not fit the rule and the grid.
    pub fn open(&self, pattern: &OsStr, request: &OpenRequest) -> Result<Reading, OpenError> {
        use ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
        let text = pattern.to_str().filter(|text| is_rle(text));
        let (name, cause) = match self.file(&Source::named(pattern), request) {
            Err(OpenError { name, cause: OpenFault::System(cause) }) => (name, cause),
            opened => return opened,
        };
        // An apgcode can be longer than any file's name.
        let is_missing = matches!(cause.kind, NotFound | NotADirectory | InvalidFilename);
        let is_built_in = self.catalogue.text(&name).is_some();
        let is_one = text.is_some() || is_built_in || apgcode::looks_like(&name);
        if is_one && request.read.index.is_some_and(|index| index > 0) {
            Err(OpenError { name, cause: OpenFault::TooFew(1) })
        } else if let Some(text) = text {
            request.open_rle(&name, text)
        } else if (is_missing || cause.kind == IsADirectory) && apgcode::looks_like(&name) {
            let rule = request.read.rule_in_place_of(&Rule::life());
            let world = apgcode::decode_in(&name, &rule).map(|it| World { rule, ..World::of(it) });
            let reading = world.map(|world| Reading::of(Document::of(world), "an apgcode"));
            request.finish(&name, reading.map_err(Into::into))
        } else if is_missing || cause.kind == IsADirectory && is_built_in {
            request.open_built_in(self.catalogue, &name)
        } else {
            Err(OpenError { name, cause: OpenFault::System(cause) })
        }
    }

    /// The same for every pattern that a file or a pipe holds, each when it is asked for.
    pub fn open_each(
        &self,
        streams: &dyn PatternStreams,
        pattern: &OsStr,
        request: &OpenRequest,
    ) -> Each {
        let each = request.open_each(streams, Source::named(pattern));
        each.unwrap_or_else(|_| Box::new(std::iter::once(self.open(pattern, request))))
    }

    /// The same, but a census comes whole.
    ///
    /// # Errors
    /// When it is a census that is damaged.
    pub fn open_collection(
        &self,
        streams: &dyn PatternStreams,
        pattern: &OsStr,
        request: &OpenRequest,
    ) -> Result<Opened, OpenError> {
        let source = Source::named(pattern);
        match streams.load_collection(&source, &request.reading()) {
            Ok(Collection::Census(census)) => Ok(Opened::Census(census)),
            Ok(Collection::Patterns(all)) => Ok(Opened::Patterns(request.finish_each(source, all))),
            Err(LoadError::System(_)) => {
                Ok(Opened::Patterns(Box::new(std::iter::once(self.open(pattern, request)))))
            }
            Err(error) => Err(OpenError { name: source.to_string(), cause: error.into() }),
        }
    }
}

/// Whether an argument that names no file is meant as RLE, and is not a mistyped name.
fn is_rle(text: &str) -> bool {
    let is_plain =
        text.contains('$') && text.chars().all(|it| "bo$".contains(it) || it.is_ascii_digit());
    is_plain || text.trim_end().ends_with('!')
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Position, Rule, Topology, TwoStateRule};
    use mockall::predicate::{always, eq};

    use super::*;
    use crate::fixtures::{CATALOGUE, WORDING, glider, reading, refused, size};
    use crate::ports::MockPatternStore;

    fn built_in() -> World {
        World::of(Pattern::drawn(".#..... ...#... ##..###"))
    }

    struct OpenSetup {
        store: MockPatternStore,
        request: OpenRequest,
    }

    impl OpenSetup {
        fn new(source: Source, found: Result<Reading, LoadError>) -> Self {
            let mut store = MockPatternStore::new();
            store.expect_load().with(eq(source), always()).once().return_once(|_, _| found);
            let read = ReadOptions { format: Some(InputFormat::Grid), ..ReadOptions::default() };
            Self { store, request: OpenRequest { read, topology: None } }
        }

        fn with_glider() -> Self {
            Self::new(Source::Path("file".into()), Ok(reading(glider(), &[])))
        }

        fn open(&self, pattern: &str) -> Result<World, String> {
            let open = Open { store: &self.store, catalogue: CATALOGUE };
            let opened = open.open(pattern.as_ref(), &self.request);
            opened.map(|it| it.document.world).map_err(|error| WORDING.not_opened(&error))
        }
    }

    fn open(pattern: &str, on_disk: Result<Reading, LoadError>) -> Result<World, String> {
        OpenSetup::new(Source::Path(pattern.into()), on_disk).open(pattern)
    }

    #[test]
    fn a_file_hides_a_built_in_even_when_it_is_broken() {
        assert_eq!(open("acorn", Ok(reading(glider(), &[]))), Ok(glider()));
        let message = open("acorn", Err(refused(ErrorKind::PermissionDenied))).unwrap_err();
        assert!(message.starts_with("cannot read acorn: permission denied"), "{message}");
    }

    #[test]
    fn a_folder_never_hides_a_built_in() {
        assert_eq!(open("acorn", Err(refused(ErrorKind::IsADirectory))), Ok(built_in()));
        assert!(
            open("docs", Err(refused(ErrorKind::IsADirectory)))
                .unwrap_err()
                .contains("'docs' is a folder")
        );
    }

    #[test]
    fn a_common_name_is_a_pattern() {
        let missing = || Err(refused(ErrorKind::NotFound));
        assert_eq!(open("Long boat", missing()), open("xs7_25ac", missing()));
        assert_eq!(open("Acorn", missing()), Ok(built_in()));
        assert!(open("long bot", missing()).unwrap_err().contains("did you mean 'long boat'"));
    }

    #[test]
    fn a_census_is_called_one() {
        let message = open("soups.tsv", Err(LoadError::IsCensus)).unwrap_err();
        assert_eq!(message, "soups.tsv: this is a census, and not one pattern; BrowseCensus");
    }

    #[test]
    fn a_dash_is_standard_input() {
        assert_eq!(
            OpenSetup::new(Source::StandardInput, Ok(reading(glider(), &[]))).open("-"),
            Ok(glider())
        );
    }

    #[test]
    fn an_apgcode_comes_last() {
        assert_eq!(
            open("xs4_33", Err(refused(ErrorKind::NotFound))),
            Ok(World::of(Pattern::drawn("## ##")))
        );
        assert!(
            open("xs4_3y", Err(refused(ErrorKind::NotFound))).unwrap_err().starts_with("xs4_3y: ")
        );
    }

    #[test]
    fn rle_text_is_a_pattern_unless_a_file_has_that_name() {
        for on_disk in [refused(ErrorKind::NotFound), refused(ErrorKind::Other)] {
            assert_eq!(open("x = 3, y = 3\nbo$2bo$3o!", Err(on_disk)), Ok(glider()));
        }
        assert_eq!(open("3o!", Ok(reading(glider(), &[]))), Ok(glider()));
    }

    #[test]
    fn a_missing_pattern_gets_the_nearest_names() {
        let message = |name| open(name, Err(refused(ErrorKind::NotFound))).unwrap_err();
        assert!(message("some/glidr.rle").contains("did you mean 'glider'?"));
        assert!(message("nothing").contains("check the path"));
    }

    #[test]
    fn the_rule_and_grid_asked_for_replace_the_files() {
        let mut setup = OpenSetup::with_glider();
        let (rule, topology) =
            (Rule::from(TwoStateRule::from_fn(|_| false)), Topology::torus(size(10, 8)));
        setup.request.read.rule = Some(rule.clone());
        setup.request.topology = Some(topology);
        let pattern = glider().pattern.translated(&Position::new(-2, -2));
        assert_eq!(setup.open("file"), Ok(World { pattern, rule, topology, ..glider() }));
    }

    #[test]
    fn cells_that_do_not_fit_are_an_error() {
        let mut setup = OpenSetup::with_glider();
        setup.request.topology = Some(Topology::bounded(size(2, 8)));
        assert!(setup.open("file").unwrap_err().starts_with("file: the pattern needs 3 columns"));
    }

    #[test]
    fn marks_are_kept_unless_they_are_declined_or_the_rule_has_none() {
        let opened = |keeps_marks, rule: Option<&str>| {
            let rule = rule.map(|text| text.parse::<life_domain::rule::RuleSpec>().unwrap().rule);
            let read = ReadOptions { rule, keeps_marks, ..ReadOptions::default() };
            let text = "x = 3, y = 1, rule = LifeHistory\nABC!";
            let opened = OpenRequest { read, topology: None }.open_bytes("text", text.as_bytes());
            let world = opened.unwrap().document.world;
            (world.rule.to_string(), world.pattern)
        };
        assert_eq!(opened(true, None), ("LifeHistory".into(), Pattern::drawn("123")));
        assert_eq!(opened(false, None), ("B3/S23".into(), Pattern::drawn("#.#")));
        assert_eq!(opened(true, Some("B36/S23")), ("B36/S23".into(), Pattern::drawn("#.#")));
    }
}
