//! Turning a PATTERN argument into a document, on the rule and grid that were asked for.

use std::ffi::OsStr;
use std::path::Path;

use life_domain::{Document, DoesNotFit, Topology, World};

use crate::ports::{
    Catalogue, LoadError, Loaded, Logger, PatternStore, PatternText, ReadRequest, Source,
};
use crate::spelling::nearest;

/// What the user says about a pattern, over what its file says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenRequest {
    pub read: ReadRequest,
    pub topology: Option<Topology>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    #[error("there is no file or built-in pattern named '{name}'; {}", cure(.nearest))]
    NotFound { name: String, nearest: Vec<&'static str> },
    #[error("'{0}' is a folder; name a pattern file inside it")]
    Folder(String),
    #[error("{0}")]
    Unreadable(String),
    #[error("{name}: {cause}")]
    DoesNotFit { name: String, cause: DoesNotFit },
}

fn cure(nearest: &[&str]) -> String {
    match nearest {
        [] => "check the path, or see `life patterns` for the built-in names".into(),
        names => format!("did you mean '{}'? `life patterns` lists them all", names.join("' or '")),
    }
}

/// Finds and reads patterns.
pub struct Open<'a> {
    pub store: &'a dyn PatternStore,
    pub text: &'a dyn PatternText,
    pub catalogue: &'a dyn Catalogue,
    pub logger: &'a dyn Logger,
}

impl Open<'_> {
    /// Opens a path, `-` for standard input, a built-in name or an apgcode, in that order.
    ///
    /// # Errors
    /// When `pattern` is none of these, cannot be read, or does not fit the grid asked for.
    pub fn open(&self, pattern: &OsStr, request: &OpenRequest) -> Result<Document, OpenError> {
        let source = Source::named(pattern);
        let name = source.to_string();
        let Loaded { mut document, how, warnings } = self.find(&source, &name, &request.read)?;
        self.logger.info(&format!("{name}: read as {how}"));
        for warning in warnings {
            self.logger.warn(&format!("{name}: {warning}"));
        }
        if let Some(rule) = &request.read.rule {
            document.world.rule = rule.clone();
        }
        let topology = request.topology.unwrap_or(document.world.topology);
        document.placed_on(topology).map_err(|cause| OpenError::DoesNotFit { name, cause })
    }

    fn find(&self, source: &Source, name: &str, read: &ReadRequest) -> Result<Loaded, OpenError> {
        let absence = match self.store.load(source, read) {
            Ok(loaded) => return Ok(loaded),
            Err(LoadError::Unreadable(message)) => return Err(OpenError::Unreadable(message)),
            Err(absence) => absence,
        };
        match self.built_in(name, read).or_else(|| self.apgcode(name)) {
            Some(loaded) => loaded.map_err(OpenError::Unreadable),
            None if absence == LoadError::Folder => Err(OpenError::Folder(name.into())),
            None => {
                let stem = Path::new(name).file_stem().and_then(OsStr::to_str).unwrap_or(name);
                let nearest = nearest(stem, self.catalogue.names());
                Err(OpenError::NotFound { name: name.into(), nearest })
            }
        }
    }

    fn built_in(&self, name: &str, read: &ReadRequest) -> Option<Result<Loaded, String>> {
        // The format that a built-in is kept in is not the user's concern.
        let read = ReadRequest { format: None, ..read.clone() };
        Some(self.text.parse(name, self.catalogue.text(name)?, &read))
    }

    fn apgcode(&self, word: &str) -> Option<Result<Loaded, String>> {
        Some(self.text.apgcode(word)?.map(|pattern| Loaded {
            document: Document::of(World::of(pattern)),
            how: "an apgcode".into(),
            warnings: Vec::new(),
        }))
    }
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Position, Rule};
    use mockall::predicate::{always, eq};

    use super::*;
    use crate::fixtures::{catalogue, glider, logger, size};
    use crate::ports::{Format, MockLogger, MockPatternStore, MockPatternText};

    fn loaded(world: World) -> Loaded {
        Loaded { document: Document::of(world), ..Loaded::default() }
    }

    fn built_in() -> World {
        World::of(Pattern::drawn("###"))
    }

    struct Scene {
        store: MockPatternStore,
        logger: MockLogger,
        request: OpenRequest,
    }

    impl Scene {
        fn new(source: Source, found: Result<Loaded, LoadError>) -> Self {
            let mut store = MockPatternStore::new();
            store.expect_load().with(eq(source), always()).once().return_const(found);
            let read = ReadRequest { format: Some(Format("grid")), rule: None, max_memory: 1 };
            Self { store, logger: logger(), request: OpenRequest { read, topology: None } }
        }

        fn with_glider() -> Self {
            Self::new(Source::Path("file".into()), Ok(loaded(glider())))
        }

        fn open(&self, pattern: &str) -> Result<World, String> {
            let mut text = MockPatternText::new();
            text.expect_parse()
                .withf(|_, text, read| text == "built in" && read.format.is_none())
                .returning(|_, _, _| Ok(loaded(built_in())));
            text.expect_apgcode().returning(|word| match word {
                "xs4_33" => Some(Ok(Pattern::drawn("## ##"))),
                "xs4_!" => Some(Err("a broken apgcode".into())),
                _ => None,
            });
            Open { store: &self.store, text: &text, catalogue: &catalogue(), logger: &self.logger }
                .open(pattern.as_ref(), &self.request)
                .map(|document| document.world)
                .map_err(|error| error.to_string())
        }
    }

    fn open(pattern: &str, on_disk: Result<Loaded, LoadError>) -> Result<World, String> {
        Scene::new(Source::Path(pattern.into()), on_disk).open(pattern)
    }

    #[test]
    fn a_file_hides_a_built_in_even_when_it_is_broken() {
        assert_eq!(open("acorn", Ok(loaded(glider()))), Ok(glider()));
        assert_eq!(open("acorn", Err(LoadError::Unreadable("torn".into()))), Err("torn".into()));
    }

    #[test]
    fn a_folder_never_hides_a_built_in() {
        assert_eq!(open("acorn", Err(LoadError::Folder)), Ok(built_in()));
        assert!(open("docs", Err(LoadError::Folder)).unwrap_err().contains("'docs' is a folder"));
    }

    #[test]
    fn a_dash_is_standard_input() {
        assert_eq!(Scene::new(Source::StandardInput, Ok(loaded(glider()))).open("-"), Ok(glider()));
    }

    #[test]
    fn an_apgcode_comes_last() {
        assert_eq!(open("xs4_33", Err(LoadError::Missing)), Ok(World::of(Pattern::drawn("## ##"))));
        assert_eq!(open("xs4_!", Err(LoadError::Missing)), Err("a broken apgcode".into()));
    }

    #[test]
    fn a_missing_pattern_gets_the_nearest_names() {
        let message = |name| open(name, Err(LoadError::Missing)).unwrap_err();
        assert!(message("some/glidr.rle").contains("did you mean 'glider'?"));
        assert!(message("nothing").contains("check the path"));
    }

    #[test]
    fn the_rule_and_grid_asked_for_replace_the_files() {
        let mut scene = Scene::with_glider();
        let (rule, topology) = (Rule::from_fn(|_| false), Topology::torus(size(10, 8)));
        scene.request.read.rule = Some(rule.clone());
        scene.request.topology = Some(topology);
        let pattern = glider().pattern.translated(&Position::new(-2, -2));
        assert_eq!(scene.open("file"), Ok(World { pattern, rule, topology, ..glider() }));
    }

    #[test]
    fn cells_that_do_not_fit_are_an_error() {
        let mut scene = Scene::with_glider();
        scene.request.topology = Some(Topology::bounded(size(2, 8)));
        assert!(scene.open("file").unwrap_err().starts_with("file: the pattern needs 3 columns"));
    }

    #[test]
    fn warnings_name_the_file() {
        let found = Loaded { warnings: vec!["odd".into()], ..loaded(glider()) };
        let mut scene = Scene::new(Source::Path("file".into()), Ok(found));
        scene.logger.expect_warn().with(eq("file: odd")).once().return_const(());
        assert_eq!(scene.open("file"), Ok(glider()));
    }
}
