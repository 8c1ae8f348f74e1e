//! Patterns and mocks that the tests of several use cases share.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use life_analysis::census::Symmetry;
use life_domain::{Columns, Pattern, Rows, Rule, Size, World};

use life_engine::Options;

use crate::census::{Census, Coverage, Find, Root, Seed};
use crate::ports::{MockCancellation, MockCatalogue, MockLogger, MockProgress};
use crate::timeline::Projector;

pub fn glider() -> World {
    World::of(Pattern::drawn(".#. ..# ###"))
}

pub fn size(columns: u64, rows: u64) -> Size {
    Size::new(Rows(rows), Columns(columns)).unwrap()
}

/// A finished census whose first soup gave all its finds.
pub fn census(root: &str, soups: Range<u64>, finds: &[(&str, u64)]) -> Census {
    let root: Root = root.parse().unwrap();
    let mut census = Census::new(Rule::life(), Symmetry::default());
    for &(code, count) in finds {
        let sample = Seed { root: root.clone(), index: soups.start };
        census.finds.insert(code.into(), Find { count, sample });
    }
    census.roots.insert(root, Coverage { requested: soups.clone(), done: soups.into() });
    census
}

/// Takes any log line, and no warning.
pub fn logger() -> MockLogger {
    let mut logger = MockLogger::new();
    logger.expect_info().return_const(());
    logger
}

pub fn cancellation(cancelled: bool) -> MockCancellation {
    let mut cancellation = MockCancellation::new();
    cancellation.expect_is_cancelled().return_const(cancelled);
    cancellation
}

/// Has `acorn` and `glider`.
pub fn catalogue() -> MockCatalogue {
    const NAMES: [&str; 2] = ["acorn", "glider"];
    let mut catalogue = MockCatalogue::new();
    catalogue.expect_names().returning(|| NAMES.to_vec());
    catalogue.expect_text().returning(|name| NAMES.contains(&name).then_some("built in"));
    catalogue
}

/// What a mock was given, in order.
#[derive(Clone)]
pub struct Record<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone> Record<T> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn push(&self, item: T) {
        self.0.lock().unwrap().push(item);
    }

    pub fn items(&self) -> Vec<T> {
        self.0.lock().unwrap().clone()
    }
}

/// Lends a projector whose progress goes nowhere.
pub fn with_projector<T>(cancelled: bool, work: impl FnOnce(Projector) -> T) -> T {
    let mut progress = MockProgress::new();
    progress.expect_begin().return_const(());
    progress.expect_reached().return_const(());
    progress.expect_end().return_const(());
    work(Projector {
        options: Options::default(),
        progress: &progress,
        cancellation: &cancellation(cancelled),
    })
}
