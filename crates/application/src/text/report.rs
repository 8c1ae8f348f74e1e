//! A world in a line or two.

use std::collections::BTreeMap;

use life_domain::{Bounds, Cell, World};
use num_bigint::{BigInt, BigUint};
use serde::Serialize;

use crate::text::json::{self, Exact};

/// Who reads a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Words,
    /// One object a line.
    Json,
}

/// `generation 3 (population 8)`.
#[must_use]
pub fn heading(world: &World) -> String {
    format!("generation {} (population {})", world.generation, world.pattern.population())
}

/// The heading and the bounds, with a final line break.
#[must_use]
pub fn report(world: &World, style: Style) -> String {
    let bounds = world.pattern.bounds();
    match style {
        Style::Words => {
            let bounds = bounds.as_ref().map_or("none".into(), bounds_in_words);
            format!("{}\nbounds {bounds}\n", heading(world))
        }
        Style::Json => json::line(&JsonReport {
            generation: Exact(&world.generation),
            population: Exact(world.pattern.population()),
            states: (world.rule.states() > 2).then(|| {
                let populations = world.pattern.populations().into_iter();
                populations.map(|(Cell(state), count)| (state, Exact(count))).collect()
            }),
            rule: world.rule_text(),
            bounds: bounds.map(JsonBounds::from),
        }),
    }
}

#[derive(Serialize)]
struct JsonReport<'a> {
    generation: Exact<&'a BigUint>,
    population: Exact<BigUint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, Exact<BigUint>>>,
    rule: String,
    bounds: Option<JsonBounds>,
}

#[derive(Serialize)]
pub(crate) struct JsonBounds {
    x: Exact<BigInt>,
    y: Exact<BigInt>,
    width: Exact<BigUint>,
    height: Exact<BigUint>,
}

impl From<Bounds> for JsonBounds {
    fn from(Bounds { corner, width, height }: Bounds) -> Self {
        Self { x: Exact(corner.x), y: Exact(corner.y), width: Exact(width), height: Exact(height) }
    }
}

/// `3x3 at (1, -2)`.
pub(crate) fn bounds_in_words(Bounds { corner, width, height }: &Bounds) -> String {
    format!("{width}x{height} at ({}, {})", corner.x, corner.y)
}

#[cfg(test)]
mod tests {
    use life_domain::{Position, Topology};

    use super::*;
    use crate::fixtures::{glider, size};

    fn check(world: &World, words: &str, json: &str) {
        assert_eq!(report(world, Style::Words), words);
        assert_eq!(report(world, Style::Json), format!("{json}\n"));
    }

    #[test]
    fn integers_are_written_in_full() {
        let pattern = glider().pattern.translated(&Position::new(1, -2));
        check(
            &World { pattern, generation: BigUint::from(10u8).pow(20), ..glider() },
            "generation 100000000000000000000 (population 5)\nbounds 3x3 at (1, -2)\n",
            r#"{"generation":100000000000000000000,"population":5,"rule":"B3/S23","bounds":{"x":1,"y":-2,"width":3,"height":3}}"#,
        );
    }

    #[test]
    fn an_empty_grid_has_a_suffix_and_no_bounds() {
        check(
            &World { topology: Topology::torus(size(10, 8)), ..World::default() },
            "generation 0 (population 0)\nbounds none\n",
            r#"{"generation":0,"population":0,"rule":"B3/S23:T10,8","bounds":null}"#,
        );
    }
}
