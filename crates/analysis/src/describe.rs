//! An identity in words.

use std::fmt::Display;

use life_domain::Rule;

use crate::{Growth, Identity, Periodic, Settled, common_name};

/// The kinds of object that a one-line summary names.
const MAX_KINDS: usize = 6;

/// What a pattern is, in one line.
#[must_use]
pub fn summary(identity: &Identity, rule: &Rule) -> String {
    match identity {
        Identity::Periodic(periodic) => periodic_summary(identity.kind(), periodic),
        Identity::LinearGrowth(Growth { period, least, most }) => format!(
            "linear growth, period {period}, {} a period (judged by the population alone)",
            cells(least, most)
        ),
        Identity::Settles(settled) => settled_summary(settled, rule),
        Identity::Dies { lifespan: 0 } => "empty".into(),
        Identity::Dies { lifespan } => format!("dies out at generation {lifespan}"),
        Identity::Unknown { generations } => {
            format!("unknown: nothing found in {}", counted(generations, "generation"))
        }
    }
}

fn cells<T: Display + PartialEq>(least: &T, most: &T) -> String {
    if least == most { counted(least, "cell") } else { format!("{least} to {most} cells") }
}

fn counted(count: impl Display, thing: &str) -> String {
    let count = count.to_string();
    format!("{count} {thing}{}", if count == "1" { "" } else { "s" })
}

fn periodic_summary(kind: &str, periodic: &Periodic) -> String {
    let Periodic { motion, apgcode, name, min_population, max_population } = periodic;
    let parts = [
        Some(kind.replace('-', " ")),
        (motion.period > 1 || motion.moves()).then(|| format!("period {}", motion.period)),
        motion.moves().then(|| format!("{motion}, moving ({}, {})", motion.dx, motion.dy)),
        Some(cells(min_population, max_population)),
        apgcode.clone(),
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    name.map_or(text.clone(), |name| format!("{text} ({name})"))
}

/// The objects left, commonest first, each by its name if it has one.
#[must_use]
pub fn ash<'a>(settled: &'a Settled, rule: &Rule) -> Vec<(u64, &'a str)> {
    let objects = settled.ash.iter().flatten();
    let mut ash: Vec<_> =
        objects.map(|(code, &count)| (count, common_name(rule, code).unwrap_or(code))).collect();
    ash.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    ash
}

/// When a pattern settles, without what it leaves.
#[must_use]
pub fn outline(settled: &Settled) -> String {
    let Settled { lifespan, final_population, .. } = settled;
    let cycle =
        settled.period.map(|period| format!(", in a cycle of period {period}")).unwrap_or_default();
    let (lifespan, population) =
        (counted(lifespan, "generation"), counted(final_population, "cell"));
    format!("settles after {lifespan} with {population}{cycle}")
}

fn settled_summary(settled: &Settled, rule: &Rule) -> String {
    let ash = ash(settled, rule);
    let mut kinds: Vec<_> =
        ash.iter().take(MAX_KINDS).map(|(count, name)| format!("{count} x {name}")).collect();
    if let Some(rest @ [_, ..]) = ash.get(MAX_KINDS..) {
        kinds.push(format!("{} more", rest.iter().map(|(count, _)| count).sum::<u64>()));
    }
    let objects = if kinds.is_empty() { String::new() } else { format!(": {}", kinds.join(", ")) };
    outline(settled) + &objects
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Unobserved, World};
    use life_engine::Options;

    use super::*;

    #[track_caller]
    fn check(picture: &str, max_generations: u64, expected: &str) {
        let world = World::of(Pattern::drawn(picture));
        let identity = crate::identify(&world, max_generations, &Options::default(), &Unobserved);
        assert_eq!(summary(&identity.unwrap(), &world.rule), expected);
    }

    #[test]
    fn each_kind_has_its_words() {
        check("## ##", 9, "still life, 4 cells, xs4_33 (block)");
        check("##.. ##.. ..## ..##", 9, "oscillator, period 2, 6 to 8 cells, xp2_318c (beacon)");
        check(
            ".#. ..# ###",
            9,
            "spaceship, period 4, c/4 diagonal, moving (1, 1), 5 cells, xq4_153 (glider)",
        );
        check("##", 9, "dies out at generation 1");
        check(".", 9, "empty");
        check("## #.", 9, "settles after 1 generation with 4 cells: 1 x block");
        check(".## ##. .#.", 99, "unknown: nothing found in 99 generations");
        check(
            ".## ##. .#.",
            9999,
            "settles after 1103 generations with 116 cells: 8 x block, 6 x glider, 4 x blinker, 4 x beehive, 1 x boat, 1 x ship, 1 more",
        );
        let gun = Identity::LinearGrowth(Growth { period: 46, least: 9, most: 12 });
        assert_eq!(
            summary(&gun, &Rule::life()),
            "linear growth, period 46, 9 to 12 cells a period (judged by the population alone)"
        );
    }
}
