//! What is printed for one pattern.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt;

use life_analysis::describe::{named_objects, outline};
use life_analysis::{Emitter, Growth, Identity, Motion, Settled, Stats};
use life_domain::World;
use life_domain::printable::inline;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::bounds_in_words;
use super::json::{self, Exact, JsonBounds};

/// Which pattern an answer is about.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub pattern: &'a OsStr,
    pub index: Option<usize>,
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&inline(self.pattern))?;
        self.index.map_or(Ok(()), |index| write!(f, " [{index}]"))
    }
}

pub struct Answer {
    pub world: World,
    pub identity: Identity,
    pub stats: Option<Stats>,
}

impl Answer {
    /// A line, and under it a line for each kind of object and for each statistic.
    pub fn words(&self, label: &str) -> String {
        let objects = named_objects(&self.identity, &self.world.rule).into_iter();
        let objects = objects.map(|(count, name)| format!("{count:>6} {name}\n"));
        let stats = self.stats.iter().flat_map(stats_in_words);
        let stats = stats.map(|(name, value)| format!("  {name:<18} {value}\n"));
        let details: String = objects.chain(stats).collect();
        format!("{label}: {}\n{details}", outline(&self.identity, &self.world))
    }

    pub fn json(&self, label: Label) -> String {
        json::line(&JsonAnswer(label, Ok(self)))
    }
}

pub fn fault(label: Label, error: &str) -> String {
    json::line(&JsonAnswer(label, Err(error)))
}

fn stats_in_words(stats: &Stats) -> Vec<(&'static str, String)> {
    let mut lines = Vec::from_iter(stats.modulus.map(|modulus| ("mod", modulus.to_string())));
    lines.push(("heat", format!("{:.2}", stats.heat)));
    if let Some(rotor) = stats.rotor {
        lines.extend([
            ("volatility", format!("{:.2}", rotor.volatility())),
            ("strict volatility", format!("{:.2}", rotor.strict_volatility())),
            ("rotor", rotor.cells.to_string()),
            ("stator", rotor.stator.to_string()),
        ]);
    }
    lines.push(("envelope", bounds_in_words(&stats.envelope)));
    lines.push(("symmetry", stats.symmetry.clone()));
    lines.extend(stats.rules.iter().map(|[least, most]| ("rules", format!("{least} to {most}"))));
    lines
}

/// Its keys depend on the kind, and those that do not apply are absent.
struct JsonAnswer<'a>(Label<'a>, Result<&'a Answer, &'a str>);

#[derive(Serialize)]
struct JsonEmitter<'a> {
    kind: &'a str,
    period: u64,
    dx: i64,
    dy: i64,
    output: &'a BTreeMap<String, u64>,
}

impl<'a> From<&'a Emitter> for JsonEmitter<'a> {
    fn from(Emitter { kind, motion, output }: &'a Emitter) -> Self {
        let Motion { period, dx, dy } = *motion;
        Self { kind: kind.name(), period, dx, dy, output }
    }
}

impl Serialize for JsonAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("pattern", &self.0.pattern.to_string_lossy())?;
        if_any(&mut map, "index", self.0.index)?;
        match self.1 {
            Ok(answer) => answer.add_to(&mut map)?,
            Err(error) => map.serialize_entry("error", error)?,
        }
        map.end()
    }
}

/// The keys of an answer, for a line that has others too.
pub struct Keys<'a>(pub &'a Answer);

impl Serialize for Keys<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.add_to(&mut map)?;
        map.end()
    }
}

impl Answer {
    fn add_to<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("rule", &self.world.rule_text())?;
        map.serialize_entry("kind", self.identity.kind())?;
        match &self.identity {
            Identity::Periodic(periodic) => {
                map.serialize_entry("period", &periodic.motion.period)?;
                map.serialize_entry("dx", &periodic.motion.dx)?;
                map.serialize_entry("dy", &periodic.motion.dy)?;
                if_any(map, "apgcode", periodic.apgcode.as_ref())?;
                if_any(map, "name", periodic.name)?;
                map.serialize_entry("min_population", &Exact(&periodic.min_population))?;
                map.serialize_entry("max_population", &Exact(&periodic.max_population))?;
                if_any(map, "parts", periodic.parts.as_ref())?;
            }
            Identity::LinearGrowth(Growth { period, least, most }, emitter) => {
                map.serialize_entry("period", period)?;
                map.serialize_entry("growth", least)?;
                if_any(map, "max_growth", (most != least).then_some(most))?;
                if_any(map, "emitter", emitter.as_ref().map(JsonEmitter::from))?;
            }
            Identity::QuadraticGrowth => {}
            Identity::Settles(Settled { lifespan, final_population, ash, period }) => {
                map.serialize_entry("lifespan", lifespan)?;
                map.serialize_entry("final_population", &Exact(final_population))?;
                if_any(map, "ash", ash.as_ref())?;
                if_any(map, "period", *period)?;
            }
            Identity::Dies { lifespan } => map.serialize_entry("lifespan", lifespan)?,
            Identity::Unknown { generations } => map.serialize_entry("generations", generations)?,
        }
        if !matches!(self.identity, Identity::Unknown { .. }) {
            map.serialize_entry("proved", &self.identity.is_proved())?;
        }
        self.stats.as_ref().map_or(Ok(()), |stats| add_stats(map, stats))
    }
}

fn add_stats<M: SerializeMap>(map: &mut M, stats: &Stats) -> Result<(), M::Error> {
    if_any(map, "mod", stats.modulus)?;
    map.serialize_entry("heat", &stats.heat)?;
    if let Some(rotor) = stats.rotor {
        map.serialize_entry("volatility", &rotor.volatility())?;
        map.serialize_entry("strict_volatility", &rotor.strict_volatility())?;
        map.serialize_entry("rotor", &rotor.cells)?;
        map.serialize_entry("stator", &rotor.stator)?;
    }
    map.serialize_entry("envelope", &JsonBounds::from(stats.envelope.clone()))?;
    map.serialize_entry("symmetry", &stats.symmetry)?;
    if let Some([least, most]) = &stats.rules {
        map.serialize_entry("min_rule", &least.to_string())?;
        map.serialize_entry("max_rule", &most.to_string())?;
    }
    Ok(())
}

fn if_any<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

#[cfg(test)]
mod tests {
    use life_analysis::Periodic;

    use super::*;

    fn answer(identity: &Identity) -> Answer {
        Answer { world: World::default(), identity: identity.clone(), stats: None }
    }

    fn label(pattern: &str) -> Label<'_> {
        Label { pattern: pattern.as_ref(), index: None }
    }

    #[track_caller]
    fn check(identity: &Identity, members: &str) {
        let expected = format!("{{\"pattern\":\"a \\\"b\\\"\",\"rule\":\"B3/S23\",{members}}}\n");
        assert_eq!(answer(identity).json(label("a \"b\"")), expected);
    }

    fn settled() -> Settled {
        let ash = [("xp2_7".into(), 1), ("xs4_33".into(), 12)].into();
        Settled { lifespan: 9, final_population: 51u8.into(), ash: Some(ash), period: None }
    }

    #[test]
    fn keys_that_do_not_apply_are_absent() {
        check(
            &Identity::Periodic(Periodic {
                motion: Motion { period: 6, dx: -1, dy: -2 },
                apgcode: Some("ov_q6".into()),
                name: None,
                min_population: 7u8.into(),
                max_population: 8u8.into(),
                parts: None,
            }),
            r#""kind":"spaceship","period":6,"dx":-1,"dy":-2,"apgcode":"ov_q6","min_population":7,"max_population":8,"proved":true"#,
        );
        check(
            &Identity::Settles(settled()),
            r#""kind":"settles","lifespan":9,"final_population":51,"ash":{"xp2_7":1,"xs4_33":12},"proved":true"#,
        );
        check(
            &Identity::Settles(Settled { ash: None, period: Some(2), ..settled() }),
            r#""kind":"settles","lifespan":9,"final_population":51,"period":2,"proved":true"#,
        );
        check(
            &Identity::LinearGrowth(Growth { period: 46, least: 9, most: 12 }, None),
            r#""kind":"linear-growth","period":46,"growth":9,"max_growth":12,"proved":false"#,
        );
        check(
            &Identity::LinearGrowth(Growth { period: 30, least: 5, most: 5 }, None),
            r#""kind":"linear-growth","period":30,"growth":5,"proved":false"#,
        );
        check(&Identity::Dies { lifespan: 3 }, r#""kind":"dies","lifespan":3,"proved":true"#);
        check(&Identity::Unknown { generations: 7 }, r#""kind":"unknown","generations":7"#);
    }

    #[test]
    fn words_list_the_ash_commonest_first() {
        assert_eq!(
            answer(&Identity::Settles(settled())).words("a"),
            "a: settles after 9 generations with 51 cells\n    12 block\n     1 blinker\n"
        );
    }
}
