//! An identity in words.

use std::collections::BTreeMap;
use std::fmt::Display;

use life_domain::{Rule, World, brief};

use crate::{Emitter, Growth, Identity, Motion, Periodic, Settled, common_name};

/// The kinds of object that a one-line summary names.
const MAX_KINDS: usize = 6;

/// The longest apgcode that is shown for a pattern of several objects.
const MAX_CODE: usize = 60;

/// What a world is, in one line.
#[must_use]
pub fn summary(identity: &Identity, world: &World) -> String {
    let objects = named_objects(identity, &world.rule);
    let outline = outline(identity, world);
    if objects.is_empty() { outline } else { format!("{outline}: {}", listed(&objects)) }
}

/// What a world is, without the objects that it has or leaves.
#[must_use]
pub fn outline(identity: &Identity, world: &World) -> String {
    match identity {
        Identity::Periodic(periodic) => periodic_outline(identity.kind(), periodic, &world.rule),
        Identity::LinearGrowth(growth, emitter) => {
            let Growth { period, least, most } = growth;
            let growth = format!("linear growth, period {period}, {} a period", cells(least, most));
            match emitter {
                Some(emitter) => format!("{growth}; {}", emitter_outline(emitter, &world.rule)),
                None => format!("{growth} (judged by the population alone)"),
            }
        }
        Identity::QuadraticGrowth => "quadratic growth (judged by the population alone)".into(),
        Identity::Settles(settled) => settled_outline(settled, world),
        Identity::Dies { lifespan: 0 } => "empty".into(),
        Identity::Dies { lifespan } if is_new(world) => {
            format!("dies out at generation {lifespan}")
        }
        Identity::Dies { lifespan } => {
            let end = brief(&(&world.generation + lifespan));
            format!("dies out at generation {end}, after {lifespan} more")
        }
        Identity::Unknown { generations } => format!(
            "unknown: not proved to recur, settle, die or grow steadily within {}",
            counted(generations, "generation")
        ),
    }
}

fn is_new(world: &World) -> bool {
    world.generation.bits() == 0
}

fn cells<T: Display + PartialEq>(least: &T, most: &T) -> String {
    if least == most { counted(least, "cell") } else { format!("{least} to {most} cells") }
}

fn counted(count: impl Display, thing: &str) -> String {
    let count = count.to_string();
    format!("{count} {thing}{}", if count == "1" { "" } else { "s" })
}

fn pace(motion: Motion, rule: &Rule) -> String {
    let Motion { period, dx, dy } = motion;
    if motion.moves() {
        format!("period {period}, {}, moving ({dx}, {dy})", motion.speed(rule.lattice()))
    } else {
        format!("period {period}")
    }
}

fn periodic_outline(kind: &str, periodic: &Periodic, rule: &Rule) -> String {
    let Periodic { motion, apgcode, name, min_population, max_population, parts } = periodic;
    let facts = [
        Some(kind.replace('-', " ")),
        (motion.period > 1 || motion.moves()).then(|| pace(*motion, rule)),
        Some(cells(min_population, max_population)),
        apgcode.clone().filter(|code| parts.is_none() || code.len() <= MAX_CODE),
    ];
    let text = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    name.map_or(text.clone(), |name| format!("{text} ({name})"))
}

fn emitter_outline(Emitter { kind, motion, output }: &Emitter, rule: &Rule) -> String {
    format!(
        "a {} of {}, that emits {}",
        kind.name(),
        pace(*motion, rule),
        listed(&named(output, rule))
    )
}

fn settled_outline(settled: &Settled, world: &World) -> String {
    let Settled { lifespan, final_population, .. } = settled;
    let cycle =
        settled.period.map(|period| format!(", in a cycle of period {period}")).unwrap_or_default();
    let when = if is_new(world) {
        format!("after {}", counted(lifespan, "generation"))
    } else {
        format!("at generation {}, after {lifespan} more,", brief(&(&world.generation + lifespan)))
    };
    format!("settles {when} with {}{cycle}", counted(final_population, "cell"))
}

/// The objects that a pattern has or leaves, commonest first, each by its name if it has one.
#[must_use]
pub fn named_objects<'a>(identity: &'a Identity, rule: &Rule) -> Vec<(u64, &'a str)> {
    identity.objects().map(|objects| named(objects, rule)).unwrap_or_default()
}

fn named<'a>(counts: &'a BTreeMap<String, u64>, rule: &Rule) -> Vec<(u64, &'a str)> {
    let mut objects: Vec<_> = counts
        .iter()
        .map(|(code, &count)| (count, common_name(rule, code).unwrap_or(code)))
        .collect();
    objects.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    objects
}

fn listed(objects: &[(u64, &str)]) -> String {
    let mut kinds: Vec<_> =
        objects.iter().take(MAX_KINDS).map(|(count, name)| format!("{count} x {name}")).collect();
    if let Some(rest @ [_, ..]) = objects.get(MAX_KINDS..) {
        kinds.push(format!("{} more", rest.iter().map(|(count, _)| count).sum::<u64>()));
    }
    kinds.join(", ")
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Unobserved};
    use life_engine::Options;

    use super::*;

    #[track_caller]
    fn check(picture: &str, max_generations: u64, expected: &str) {
        let world = World::of(Pattern::drawn(picture));
        let identity = crate::identify(&world, max_generations, &Options::default(), &Unobserved);
        assert_eq!(summary(&identity.unwrap(), &world), expected);
    }

    #[test]
    fn an_older_world_is_told_in_its_own_generations() {
        let world = World { generation: 100u8.into(), ..World::default() };
        let dies = Identity::Dies { lifespan: 30 };
        assert_eq!(summary(&dies, &world), "dies out at generation 130, after 30 more");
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
        check(
            ".## ##. .#.",
            99,
            "unknown: not proved to recur, settle, die or grow steadily within 99 generations",
        );
        check(
            ".## ##. .#.",
            9999,
            "settles after 1103 generations with 116 cells: 8 x block, 6 x glider, 4 x blinker, 4 x beehive, 1 x boat, 1 x ship, 1 more",
        );
        let gun = Identity::LinearGrowth(Growth { period: 46, least: 9, most: 12 }, None);
        assert_eq!(
            summary(&gun, &World::default()),
            "linear growth, period 46, 9 to 12 cells a period (judged by the population alone)"
        );
    }
}
