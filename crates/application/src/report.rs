//! A world in a line or two.

use life_domain::{Bounds, World};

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
            let bounds = bounds.map_or("none".into(), |Bounds { corner, width, height }| {
                format!("{width}x{height} at ({}, {})", corner.x, corner.y)
            });
            format!("{}\nbounds {bounds}\n", heading(world))
        }
        Style::Json => {
            let bounds = bounds.map_or("null".into(), |Bounds { corner, width, height }| {
                json_object(&[
                    ("x", &corner.x),
                    ("y", &corner.y),
                    ("width", &width),
                    ("height", &height),
                ])
            });
            json_object(&[
                ("generation", &world.generation),
                ("population", &world.pattern.population()),
                ("rule", &json_string(&world.rule_text())),
                ("bounds", &bounds),
            ]) + "\n"
        }
    }
}

/// An object of values that already display as JSON, so that integers of any size stay exact.
#[must_use]
pub fn json_object(members: &[(&str, &dyn std::fmt::Display)]) -> String {
    let members: Vec<_> =
        members.iter().map(|(key, value)| format!("{}:{value}", json_string(key))).collect();
    format!("{{{}}}", members.join(","))
}

/// Text, quoted and escaped.
#[must_use]
pub fn json_string(text: &str) -> serde_json::Value {
    text.into()
}

#[cfg(test)]
mod tests {
    use life_domain::{Position, Topology};
    use num_bigint::BigUint;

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
