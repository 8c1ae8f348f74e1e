//! Patterns for tests.

use life_domain::{Coordinates, Pattern, Position};

pub fn decoded(code: &str) -> Pattern {
    life_formats::apgcode::decode(code).unwrap()
}

pub fn cells_of(pattern: &Pattern) -> Vec<Coordinates> {
    pattern.cells(&Position::default()).unwrap().collect()
}
