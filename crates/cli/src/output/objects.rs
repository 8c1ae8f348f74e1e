//! What is printed for one object.

use life_analysis::PlacedObject;
use serde::Serialize;

use super::bounds_in_words;
use super::json::{self, JsonBounds};

pub fn words(object: &PlacedObject) -> String {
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

pub fn json_line(object: &PlacedObject) -> String {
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
    use life_domain::{Pattern, World};

    use super::*;

    #[test]
    fn an_object_has_its_place_and_what_has_not_settled_has_only_that() {
        let object =
            |rows| life_analysis::objects(&World::of(Pattern::drawn(rows)), u64::MAX).unwrap();
        let (glider, unsettled) = (&object(".#. ..# ###")[0], &object(".## ##. .#.")[0]);
        assert_eq!(words(glider), "3x3 at (0, 0): xq4_153 (glider), moving (1, 1)\n");
        assert_eq!(
            [glider, unsettled].map(json_line).concat().lines().collect::<Vec<_>>(),
            [
                r#"{"apgcode":"xq4_153","name":"glider","kind":"spaceship","period":4,"dx":1,"dy":1,"bounds":{"x":0,"y":0,"width":3,"height":3}}"#,
                r#"{"kind":"unknown","bounds":{"x":0,"y":0,"width":3,"height":3}}"#
            ]
        );
    }
}
