//! What is printed for one pattern.

use std::fmt::Display;

use life_analysis::{Growth, Identity, Periodic, Settled};
use life_domain::{Rule, World};

use crate::identification::{ash, outline, summary};
use crate::report::{json_object, json_string};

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
    let mut line = Line::default();
    line.text("pattern", Some(pattern));
    line.text("rule", Some(&world.rule_text()));
    line.text("kind", Some(identity.kind()));
    match identity {
        Identity::Periodic(Periodic { motion, apgcode, name, min_population, max_population }) => {
            line.value("period", motion.period);
            line.value("dx", motion.dx);
            line.value("dy", motion.dy);
            line.text("apgcode", apgcode.as_deref());
            line.text("name", *name);
            line.value("min_population", min_population);
            line.value("max_population", max_population);
        }
        Identity::LinearGrowth(Growth { period, least, most }) => {
            line.value("period", period);
            line.value("growth", least);
            if most != least {
                line.value("max_growth", most);
            }
        }
        Identity::Settles(Settled { lifespan, final_population, ash, period }) => {
            line.value("lifespan", lifespan);
            line.value("final_population", final_population);
            if let Some(ash) = ash {
                line.value("ash", serde_json::json!(ash));
            }
            if let Some(period) = period {
                line.value("period", period);
            }
        }
        Identity::Dies { lifespan } => line.value("lifespan", lifespan),
        Identity::Unknown { generations } => line.value("generations", generations),
    }
    if !matches!(identity, Identity::Unknown { .. }) {
        line.value("proved", identity.is_proved());
    }
    line.finish()
}

pub fn fault(pattern: &str, fault: &str) -> String {
    json_object(&[("pattern", &json_string(pattern)), ("error", &json_string(fault))]) + "\n"
}

/// The members of a JSON object, in order.
#[derive(Default)]
struct Line(Vec<(&'static str, String)>);

impl Line {
    fn value(&mut self, key: &'static str, json: impl Display) {
        self.0.push((key, json.to_string()));
    }

    fn text(&mut self, key: &'static str, text: Option<&str>) {
        self.0.extend(text.map(|text| (key, json_string(text).to_string())));
    }

    fn finish(self) -> String {
        let members = self.0.iter().map(|(key, json)| (*key, json as &dyn Display));
        json_object(&members.collect::<Vec<_>>()) + "\n"
    }
}

#[cfg(test)]
mod tests {
    use life_analysis::Motion;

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
