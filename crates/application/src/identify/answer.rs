//! What is printed for one pattern.

use life_analysis::describe::{ash, outline, summary};
use life_analysis::{Growth, Identity, Settled};
use life_domain::{Rule, World};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::text::json::{self, Exact};

/// A line, and under it a line for each kind of object that is left.
pub fn words(pattern: &str, identity: &Identity, rule: &Rule) -> String {
    let Identity::Settles(settled) = identity else {
        return format!("{pattern}: {}\n", summary(identity, rule));
    };
    let objects =
        ash(settled, rule).into_iter().map(|(count, name)| format!("{count:>6} {name}\n"));
    format!("{pattern}: {}\n{}", outline(settled), objects.collect::<String>())
}

pub fn json(pattern: &str, identity: &Identity, world: &World) -> String {
    json::line(&JsonAnswer { pattern, identity, world })
}

pub fn fault(pattern: &str, error: &str) -> String {
    json::line(&JsonFault { pattern, error })
}

#[derive(Serialize)]
struct JsonFault<'a> {
    pattern: &'a str,
    error: &'a str,
}

/// Its keys depend on the kind, and those that do not apply are absent.
struct JsonAnswer<'a> {
    pattern: &'a str,
    identity: &'a Identity,
    world: &'a World,
}

impl Serialize for JsonAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("pattern", self.pattern)?;
        map.serialize_entry("rule", &self.world.rule_text())?;
        map.serialize_entry("kind", self.identity.kind())?;
        match self.identity {
            Identity::Periodic(periodic) => {
                map.serialize_entry("period", &periodic.motion.period)?;
                map.serialize_entry("dx", &periodic.motion.dx)?;
                map.serialize_entry("dy", &periodic.motion.dy)?;
                if_any(&mut map, "apgcode", periodic.apgcode.as_ref())?;
                if_any(&mut map, "name", periodic.name)?;
                map.serialize_entry("min_population", &Exact(&periodic.min_population))?;
                map.serialize_entry("max_population", &Exact(&periodic.max_population))?;
            }
            Identity::LinearGrowth(Growth { period, least, most }) => {
                map.serialize_entry("period", period)?;
                map.serialize_entry("growth", least)?;
                if_any(&mut map, "max_growth", (most != least).then_some(most))?;
            }
            Identity::Settles(Settled { lifespan, final_population, ash, period }) => {
                map.serialize_entry("lifespan", lifespan)?;
                map.serialize_entry("final_population", &Exact(final_population))?;
                if_any(&mut map, "ash", ash.as_ref())?;
                if_any(&mut map, "period", *period)?;
            }
            Identity::Dies { lifespan } => map.serialize_entry("lifespan", lifespan)?,
            Identity::Unknown { generations } => map.serialize_entry("generations", generations)?,
        }
        if !matches!(self.identity, Identity::Unknown { .. }) {
            map.serialize_entry("proved", &self.identity.is_proved())?;
        }
        map.end()
    }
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
    use life_analysis::{Motion, Periodic};

    use super::*;

    #[track_caller]
    fn check(identity: &Identity, members: &str) {
        let expected = format!("{{\"pattern\":\"a \\\"b\\\"\",\"rule\":\"B3/S23\",{members}}}\n");
        assert_eq!(json("a \"b\"", identity, &World::default()), expected);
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
            &Identity::LinearGrowth(Growth { period: 46, least: 9, most: 12 }),
            r#""kind":"linear-growth","period":46,"growth":9,"max_growth":12,"proved":false"#,
        );
        check(
            &Identity::LinearGrowth(Growth { period: 30, least: 5, most: 5 }),
            r#""kind":"linear-growth","period":30,"growth":5,"proved":false"#,
        );
        check(&Identity::Dies { lifespan: 3 }, r#""kind":"dies","lifespan":3,"proved":true"#);
        check(&Identity::Unknown { generations: 7 }, r#""kind":"unknown","generations":7"#);
    }

    #[test]
    fn words_list_the_ash_commonest_first() {
        assert_eq!(
            words("a", &Identity::Settles(settled()), &Rule::life()),
            "a: settles after 9 generations with 51 cells\n    12 block\n     1 blinker\n"
        );
    }
}
