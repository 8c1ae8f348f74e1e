//! Listing the objects in a pattern.

use life_analysis::{PlacedObject, Unsuitable, objects};
use life_domain::{Halt, World};
use life_engine::{Options, Simulation};
use num_bigint::BigUint;
use serde::Serialize;

use crate::ports::{Console, Monitor, OutputError};
use crate::text::json;
use crate::text::report::{JsonBounds, Style, bounds_in_words};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ObjectsError {
    #[error("objects cannot be listed: {0}")]
    Unsuitable(#[from] Unsuitable),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Lists objects.
pub struct ListObjects<'a> {
    pub console: &'a dyn Console,
    pub monitor: Monitor<'a>,
}

impl ListObjects<'_> {
    /// Prints a line for each object that there is some generations on.
    ///
    /// # Errors
    /// When the run stops early, the pattern cannot be taken apart, or nothing can be printed.
    pub fn list(
        &self,
        world: World,
        generations: &BigUint,
        options: Options,
        style: Style,
    ) -> Result<(), ObjectsError> {
        let span = world.generation.clone()..&world.generation + generations;
        let mut simulation = Simulation::new(world, options);
        self.monitor
            .during("generation", span, || simulation.advance(generations, &self.monitor))?;
        let line = if style == Style::Json { json_line } else { words };
        let lines: String = objects(simulation.world())?.iter().map(line).collect();
        Ok(self.console.print(&lines)?)
    }
}

fn words(object: &PlacedObject) -> String {
    let what = match (&object.apgcode, object.name) {
        (Some(code), Some(name)) => format!("{code} ({name})"),
        (code, _) => code.clone().unwrap_or("not settled".into()),
    };
    let motion = object.motion.filter(|motion| motion.moves());
    let motion = motion.map(|motion| format!(", moving ({}, {})", motion.dx, motion.dy));
    format!("{}: {what}{}\n", bounds_in_words(&object.bounds), motion.unwrap_or_default())
}

#[derive(Serialize)]
struct JsonObject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    kind: &'a str,
    #[serde(flatten)]
    motion: Option<JsonMotion>,
    bounds: JsonBounds,
}

#[derive(Serialize)]
struct JsonMotion {
    period: u64,
    dx: i64,
    dy: i64,
}

fn json_line(object: &PlacedObject) -> String {
    json::line(&JsonObject {
        apgcode: object.apgcode.as_deref(),
        name: object.name,
        kind: object.kind(),
        motion: object.motion.map(|it| JsonMotion { period: it.period, dx: it.dx, dy: it.dy }),
        bounds: object.bounds.clone().into(),
    })
}

#[cfg(test)]
mod tests {
    use life_domain::Pattern;
    use mockall::predicate::eq;

    use super::*;
    use crate::fixtures::{cancellation, glider, monitor};
    use crate::ports::MockConsole;

    #[track_caller]
    fn check(world: World, style: Style, line: &str) {
        let mut console = MockConsole::new();
        console.expect_print().with(eq(format!("{line}\n"))).once().return_const(Ok(()));
        let list = ListObjects { console: &console, monitor: monitor(cancellation(false)) };
        assert_eq!(list.list(world, &4u8.into(), Options::default(), style), Ok(()));
    }

    #[test]
    fn an_object_has_its_place_and_what_has_not_settled_has_only_that() {
        check(glider(), Style::Words, "3x3 at (1, 1): xq4_153 (glider), moving (1, 1)");
        check(
            glider(),
            Style::Json,
            r#"{"apgcode":"xq4_153","name":"glider","kind":"spaceship","period":4,"dx":1,"dy":1,"bounds":{"x":1,"y":1,"width":3,"height":3}}"#,
        );
        let unknown = r#"{"kind":"unknown","bounds":{"x":-1,"y":-1,"width":4,"height":4}}"#;
        check(World::of(Pattern::drawn(".## ##. .#.")), Style::Json, unknown);
    }
}
