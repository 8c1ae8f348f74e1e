//! Patterns and censuses for tests.

use std::ops::Range;

use life_domain::rule::RuleSpec;
use life_domain::{Columns, Coordinates, Pattern, Position, Rows, Size, Unobserved, World};
use life_engine::Options;

use crate::census::{Census, Coverage, Fill, Find, Root, Seed, Settings, Symmetry};
use crate::runner::Runner;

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
    let mut census = Census::new(Settings::default());
    for &(code, count) in finds {
        let sample = Seed { root: root.clone(), index: soups.start };
        census.finds.insert(code.into(), Find { count, sample });
    }
    census.roots.insert(root, Coverage { requested: soups.clone(), done: soups.into() });
    census
}

/// A pattern in a rule, on the grid of the rule's suffix.
pub fn world(pattern: Pattern, rule: &str) -> World {
    let RuleSpec { rule, topology } = rule.parse().unwrap();
    World { rule, ..World::of(pattern) }.placed_on(topology.unwrap_or_default(), None).unwrap()
}

pub fn after(world: &World, generations: u64) -> World {
    Runner::new(&Options::default(), &Unobserved).after(world, generations).unwrap()
}

pub fn beside(one: &Pattern, other: &Pattern, x: i64, y: i64) -> Pattern {
    one.union(&other.translated(&Position::new(x, y)))
}

pub fn settings(rule: &str) -> Settings {
    let rule = world(Pattern::default(), rule).rule;
    Settings::new(rule, Symmetry::default(), Fill::default()).unwrap()
}
