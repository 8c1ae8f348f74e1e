//! Turning a file, some text or a name into a document, on the rule and grid that were asked for.

mod request;

use std::ffi::OsStr;
use std::io::{BufRead, ErrorKind};
use std::path::Path;

use life_domain::{Document, World};
use life_formats::{InputFormat, ReadError, ReadOptions, Reading, apgcode};

use crate::built_ins::Catalogue;
use crate::ports::{LoadError, PatternStore, PatternStreams, Source, SystemError};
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
}

impl From<LoadError> for OpenFault {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::System(cause) => Self::System(cause),
            LoadError::Faulty(cause) => Self::Faulty(cause),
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

    /// # Errors
    /// When the catalogue has no such pattern, or it does not fit the rule and the grid.
    pub fn open_built_in(&self, catalogue: Catalogue, name: &str) -> Result<Reading, OpenError> {
        let unknown = || {
            let stem = Path::new(name).file_stem().and_then(OsStr::to_str).unwrap_or(name);
            Err(OpenFault::NotFound(nearest(stem, catalogue.names())))
        };
        let found = catalogue.read(name, &self.reading()).map_or_else(unknown, |it| Ok(it?));
        self.finish(name, found)
    }

    fn finish(&self, name: &str, found: Result<Reading, OpenFault>) -> Result<Reading, OpenError> {
        let placed = found.and_then(|it| Ok(Reading { document: self.apply(it.document)?, ..it }));
        placed.map_err(|cause| OpenError { name: name.into(), cause })
    }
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
        let is_built_in = self.catalogue.names().any(|known| known == name);
        if let Some(text) = text {
            let read = ReadOptions { format: Some(InputFormat::Rle), ..request.read.clone() };
            OpenRequest { read, ..*request }.open_bytes(&name, text.as_bytes())
        } else if (is_missing || cause.kind == IsADirectory) && apgcode::looks_like(&name) {
            let reading = |cells| Reading::of(Document::of(World::of(cells)), "an apgcode");
            request.finish(&name, apgcode::decode(&name).map(reading).map_err(Into::into))
        } else if is_missing || cause.kind == IsADirectory && is_built_in {
            request.open_built_in(self.catalogue, &name)
        } else {
            Err(OpenError { name, cause: OpenFault::System(cause) })
        }
    }

    /// The same for every pattern that a file or a pipe holds, each when it is asked for.
    pub fn open_each<'a>(
        &self,
        streams: &dyn PatternStreams,
        pattern: &OsStr,
        request: &'a OpenRequest,
    ) -> Box<dyn Iterator<Item = Result<Reading, OpenError>> + 'a> {
        let source = Source::named(pattern);
        let Ok(readings) = streams.load_each(&source, &request.reading()) else {
            return Box::new(std::iter::once(self.open(pattern, request)));
        };
        Box::new(readings.enumerate().map(move |(index, found)| {
            request.finish(&format!("{source} [{index}]"), found.map_err(Into::into))
        }))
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
