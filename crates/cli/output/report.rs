//! A world in a line or two.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use life_domain::{Bounds, Cell, Summary, World};
use life_engine::Simulation;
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

/// Reports on one world as it goes on.
pub struct Reports {
    style: Style,
    rule: String,
    has_more_states: bool,
}

impl Reports {
    #[must_use]
    pub fn new(world: &World, style: Style) -> Self {
        Self { style, rule: world.rule_text(), has_more_states: world.rule.states() > 2 }
    }

    /// Appends the heading and the bounds, with a final line break.
    pub fn add(&self, simulation: &mut Simulation, text: &mut String) {
        let states = (self.has_more_states && self.style == Style::Json).then(|| {
            let populations = simulation.world().pattern.populations().into_iter();
            populations.map(|(Cell(state), count)| (state, Exact(count))).collect()
        });
        let (generation, Summary { population, bounds }) =
            (simulation.generation(), simulation.summary());
        if self.style == Style::Json {
            return text.push_str(&json::line(&JsonReport {
                generation: Exact(&generation),
                population: Exact(population),
                states,
                rule: &self.rule,
                bounds: bounds.map(JsonBounds::from),
            }));
        }
        _ = writeln!(
            text,
            "generation {} (population {})",
            Digits(&generation),
            Digits(&population)
        );
        _ = match &bounds {
            Some(Bounds { corner, width, height }) => {
                let (size, x, y) =
                    ([width, height].map(Digits), Digits(&corner.x), Digits(&corner.y));
                writeln!(text, "bounds {}x{} at ({x}, {y})", size[0], size[1])
            }
            None => writeln!(text, "bounds none"),
        };
    }
}

/// A big integer is slow to write, and most are small.
struct Digits<'a, T>(&'a T);

impl<'a, T: Display> Display for Digits<'a, T>
where
    i64: TryFrom<&'a T>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match i64::try_from(self.0) {
            Ok(small) => small.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

#[derive(Serialize)]
struct JsonReport<'a> {
    generation: Exact<&'a BigUint>,
    population: Exact<BigUint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, Exact<BigUint>>>,
    rule: &'a str,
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

    fn report(world: &World, style: Style) -> String {
        let mut text = String::new();
        let mut simulation = Simulation::new(world.clone(), life_engine::Options::default());
        Reports::new(world, style).add(&mut simulation, &mut text);
        text
    }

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
