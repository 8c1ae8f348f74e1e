//! Patterns and censuses for tests.

use std::ops::Range;

use life_domain::{Columns, Coordinates, Pattern, Position, Rows, Size, TwoStateRule};

use crate::census::{Census, Coverage, Find, Root, Seed, Symmetry};

pub fn decoded(code: &str) -> Pattern {
    life_formats::apgcode::decode(code).unwrap()
}

pub fn cells_of(pattern: &Pattern) -> Vec<Coordinates> {
    pattern.cells(&Position::default()).unwrap().collect()
}

pub fn size(columns: u64, rows: u64) -> Size {
    Size::new(Rows(rows), Columns(columns)).unwrap()
}

/// A finished census whose first soup gave all its finds.
pub fn census(root: &str, soups: Range<u64>, finds: &[(&str, u64)]) -> Census {
    let root: Root = root.parse().unwrap();
    let mut census = Census::new(TwoStateRule::life(), Symmetry::default());
    for &(code, count) in finds {
        let sample = Seed { root: root.clone(), index: soups.start };
        census.finds.insert(code.into(), Find { count, sample });
    }
    census.roots.insert(root, Coverage { requested: soups.clone(), done: soups.into() });
    census
}
