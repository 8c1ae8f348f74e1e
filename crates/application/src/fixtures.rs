//! Patterns and mocks that the tests of several use cases share.

#![expect(
    clippy::must_use_candidate,
    clippy::missing_panics_doc,
    clippy::new_without_default,
    reason = "only tests call these"
)]

use std::io::ErrorKind;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use life_analysis::census::{Census, Coverage, Find, Root, Seed, Settings};
use life_domain::{Columns, Document, Pattern, Rows, Size, World};
use life_formats::{Reading, Warning};

use crate::built_ins::Catalogue;
use crate::ports::{LoadError, MockCancellation, MockProgress, Monitor, UnreadCensus};
use crate::text::wording::Wording;

pub fn glider() -> World {
    World::of(Pattern::drawn(".#. ..# ###"))
}

pub fn size(columns: u64, rows: u64) -> Size {
    Size::new(Rows(rows), Columns(columns)).unwrap()
}

/// A finished census whose first soup gave all its finds.
pub fn census(root: &str, soups: Range<u64>, finds: &[(&str, u64)]) -> Census {
    let root: Root = root.parse().unwrap();
    let mut census = Census::new(Settings::default());
    for &(code, count) in finds {
        let sample = Seed { root: root.clone(), index: soups.start };
        census.finds.insert(code.into(), Find { count, sample });
    }
    census.roots.insert(root, Coverage { requested: soups.clone(), done: soups.into() });
    census
}

pub fn refused(kind: ErrorKind) -> LoadError {
    LoadError::System(kind.into())
}

pub fn unread(reason: &str) -> UnreadCensus {
    UnreadCensus { name: "file".into(), reason: reason.into(), system: None }
}

pub fn cancellation(cancelled: bool) -> MockCancellation {
    let mut cancellation = MockCancellation::new();
    cancellation.expect_is_cancelled().return_const(cancelled);
    cancellation
}

/// An acorn, and a glider whose name has control characters in it.
pub const CATALOGUE: Catalogue = Catalogue(&[
    ("acorn", "#C The \"acorn\".\n#C More.\nx = 7, y = 3\nbo$3bo$2o2b3o!"),
    ("glider", "#N The\u{1b} glider\nx = 3, y = 3\nbo$2bo$3o!"),
]);

/// Words advice as the name of its variant.
pub const WORDING: Wording = Wording(|advice| Some(format!("{advice:?}")));

/// A world as if it was read from a file, with these warnings.
pub fn reading(world: World, warnings: &[&str]) -> Reading {
    let warnings = warnings.iter().map(|&text| Warning { text: text.into(), advice: None });
    Reading { warnings: warnings.collect(), ..Reading::of(Document::of(world), "") }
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

/// A monitor whose progress goes nowhere. Its mocks are leaked, so that it can be returned.
pub fn monitor(cancellation: MockCancellation) -> Monitor<'static> {
    let mut progress = MockProgress::new();
    progress.expect_begin().return_const(());
    progress.expect_reached().return_const(());
    progress.expect_end().return_const(());
    Monitor {
        progress: Box::leak(Box::new(progress)),
        cancellation: Box::leak(Box::new(cancellation)),
    }
}
