//! Turning a PATTERN argument into a document, on the rule and grid that were asked for.

use std::ffi::OsStr;
use std::path::Path;

use life_domain::rule::RuleError;
use life_domain::{Document, DoesNotFit, Topology, World};
use life_formats::{InputFormat, ReadOptions, Reading, apgcode};

use crate::built_ins::Catalogue;
use crate::ports::{LoadError, Logger, PatternStore, PatternStreams, Source};
use crate::text::spelling::nearest;
use crate::text::wording::Wording;

/// What the user says about a pattern, over what its file says.
#[derive(Clone, Debug)]
pub struct OpenRequest {
    pub read: ReadOptions,
    pub topology: Option<Topology>,
}

impl OpenRequest {
    fn reading(&self) -> ReadOptions {
        ReadOptions { replaces_grid: self.topology.is_some(), ..self.read.clone() }
    }
}

/// Whether an argument that names no file is meant as RLE, and is not a mistyped name.
fn is_rle(text: &str) -> bool {
    let is_plain =
        text.contains('$') && text.chars().all(|it| "bo$".contains(it) || it.is_ascii_digit());
    is_plain || text.trim_end().ends_with('!')
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    #[error("there is no file or built-in pattern named '{name}'; {remedy}")]
    NotFound { name: String, remedy: String },
    #[error("'{0}' is a folder; name a pattern file inside it")]
    Folder(String),
    #[error("{0}")]
    Unreadable(String),
    #[error("{name}: {cause}")]
    DoesNotFit { name: String, cause: DoesNotFit },
    #[error(transparent)]
    Surface(#[from] RuleError),
}

/// Finds and reads patterns.
pub struct Open<'a> {
    pub store: &'a dyn PatternStore,
    pub logger: &'a dyn Logger,
    pub catalogue: Catalogue,
    pub wording: Wording,
}

impl Open<'_> {
    /// Opens a path, `-` for standard input, a built-in name, an apgcode or RLE text, in that
    /// order.
    ///
    /// # Errors
    /// When `pattern` is none of these, cannot be read, or does not fit the grid asked for.
    pub fn open(&self, pattern: &OsStr, request: &OpenRequest) -> Result<Document, OpenError> {
        let source = Source::named(pattern);
        let name = source.to_string();
        let reading = self.find(&source, pattern, &request.reading())?;
        self.placed(reading, name, request)
    }

    /// The same for every pattern that a file or a pipe holds, each when it is asked for.
    pub fn open_each<'a>(
        &'a self,
        streams: &dyn PatternStreams,
        pattern: &OsStr,
        request: &'a OpenRequest,
    ) -> Box<dyn Iterator<Item = Result<Document, OpenError>> + 'a> {
        let source = Source::named(pattern);
        let Ok(readings) = streams.load_each(&source, &request.reading()) else {
            return Box::new(std::iter::once(self.open(pattern, request)));
        };
        Box::new(readings.enumerate().map(move |(index, reading)| {
            let name = format!("{source} [{index}]");
            match reading {
                Ok(reading) => self.placed(reading, name, request),
                Err(LoadError::Faulty(error)) => {
                    Err(OpenError::Unreadable(self.wording.fault(&name, &error)))
                }
                Err(LoadError::Unreadable(message)) => Err(OpenError::Unreadable(message)),
                Err(LoadError::Missing | LoadError::Folder) => Err(OpenError::Folder(name)),
            }
        }))
    }

    fn placed(
        &self,
        reading: Reading,
        name: String,
        request: &OpenRequest,
    ) -> Result<Document, OpenError> {
        let Reading { mut document, how, warnings } = reading;
        self.logger.info(&format!("{name}: read as {how}"));
        for warning in warnings {
            self.logger.warn(&format!("{name}: {}", self.wording.warning(&warning)));
        }
        document.world.rule = request.read.rule_in_place_of(&document.world.rule);
        let topology = request.topology.unwrap_or(document.world.topology);
        let topology = document.world.rule.grid_for(topology)?;
        document.placed_on(topology).map_err(|cause| OpenError::DoesNotFit { name, cause })
    }

    fn find(
        &self,
        source: &Source,
        pattern: &OsStr,
        read: &ReadOptions,
    ) -> Result<Reading, OpenError> {
        let (name, text) = (&source.to_string(), pattern.to_str().filter(|text| is_rle(text)));
        let faulty = |error| OpenError::Unreadable(self.wording.fault(name, &error));
        let is_folder = match self.store.load(source, read) {
            Ok(reading) => return Ok(reading),
            // Such text may be too long for a file's name.
            Err(LoadError::Unreadable(_)) if text.is_some() => false,
            Err(LoadError::Unreadable(message)) => return Err(OpenError::Unreadable(message)),
            Err(LoadError::Faulty(error)) => return Err(faulty(error)),
            Err(LoadError::Folder) => true,
            Err(LoadError::Missing) => false,
        };
        if let Some(reading) = self.catalogue.read(name, read) {
            reading.map_err(faulty)
        } else if apgcode::looks_like(name) {
            let cells = apgcode::decode(name)
                .map_err(|error| OpenError::Unreadable(format!("{name}: {error}")))?;
            let document = Document::of(World::of(cells));
            Ok(Reading { document, how: "an apgcode".into(), warnings: Vec::new() })
        } else if let Some(text) = text {
            let read = ReadOptions { format: Some(InputFormat::Rle), ..read.clone() };
            life_formats::read(text.as_bytes(), &read).map_err(faulty)
        } else if is_folder {
            Err(OpenError::Folder(name.clone()))
        } else {
            let stem = Path::new(name).file_stem().and_then(OsStr::to_str).unwrap_or(name);
            let remedy = self.wording.unknown_pattern(&nearest(stem, self.catalogue.names()));
            Err(OpenError::NotFound { name: name.clone(), remedy })
        }
    }
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Position, Rule, TwoStateRule};
    use mockall::predicate::{always, eq};

    use super::*;
    use crate::fixtures::{CATALOGUE, WORDING, glider, logger, reading, size};
    use crate::ports::{MockLogger, MockPatternStore};

    fn built_in() -> World {
        World::of(Pattern::drawn(".#..... ...#... ##..###"))
    }

    struct OpenSetup {
        store: MockPatternStore,
        logger: MockLogger,
        request: OpenRequest,
    }

    impl OpenSetup {
        fn new(source: Source, found: Result<Reading, LoadError>) -> Self {
            let mut store = MockPatternStore::new();
            store.expect_load().with(eq(source), always()).once().return_once(|_, _| found);
            let read = ReadOptions { format: Some(InputFormat::Grid), ..ReadOptions::default() };
            Self { store, logger: logger(), request: OpenRequest { read, topology: None } }
        }

        fn with_glider() -> Self {
            Self::new(Source::Path("file".into()), Ok(reading(glider(), &[])))
        }

        fn open(&self, pattern: &str) -> Result<World, String> {
            Open {
                store: &self.store,
                catalogue: CATALOGUE,
                logger: &self.logger,
                wording: WORDING,
            }
            .open(pattern.as_ref(), &self.request)
            .map(|document| document.world)
            .map_err(|error| error.to_string())
        }
    }

    fn open(pattern: &str, on_disk: Result<Reading, LoadError>) -> Result<World, String> {
        OpenSetup::new(Source::Path(pattern.into()), on_disk).open(pattern)
    }

    #[test]
    fn a_file_hides_a_built_in_even_when_it_is_broken() {
        assert_eq!(open("acorn", Ok(reading(glider(), &[]))), Ok(glider()));
        assert_eq!(open("acorn", Err(LoadError::Unreadable("torn".into()))), Err("torn".into()));
    }

    #[test]
    fn a_folder_never_hides_a_built_in() {
        assert_eq!(open("acorn", Err(LoadError::Folder)), Ok(built_in()));
        assert!(open("docs", Err(LoadError::Folder)).unwrap_err().contains("'docs' is a folder"));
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
        assert_eq!(open("xs4_33", Err(LoadError::Missing)), Ok(World::of(Pattern::drawn("## ##"))));
        assert!(open("xs4_3y", Err(LoadError::Missing)).unwrap_err().starts_with("xs4_3y: "));
    }

    #[test]
    fn rle_text_is_a_pattern_unless_a_file_has_that_name() {
        for on_disk in [LoadError::Missing, LoadError::Unreadable("too long".into())] {
            assert_eq!(open("x = 3, y = 3\nbo$2bo$3o!", Err(on_disk)), Ok(glider()));
        }
        assert_eq!(open("3o!", Ok(reading(glider(), &[]))), Ok(glider()));
    }

    #[test]
    fn a_missing_pattern_gets_the_nearest_names() {
        let message = |name| open(name, Err(LoadError::Missing)).unwrap_err();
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
    fn warnings_name_the_file() {
        let found = reading(glider(), &["odd"]);
        let mut setup = OpenSetup::new(Source::Path("file".into()), Ok(found));
        setup.logger.expect_warn().with(eq("file: odd")).once().return_const(());
        assert_eq!(setup.open("file"), Ok(glider()));
    }
}
