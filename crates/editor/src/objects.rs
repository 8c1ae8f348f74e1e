//! Finding the object at a cell, and saying in a few words what cells are.

use life_analysis::{Emitter, Identity, Motion, Periodic, Recurrence, describe, identify};
use life_domain::{Bounds, Coordinates, Observer, Pattern, Position, Rule, Topology, World};
use life_engine::Options;
use life_objects::{Cells, clusters};

use crate::CommandResult;
use crate::pending_edit::PendingEdit;

/// An object lies within this many cells of the pointer, and has no more cells than that.
const RADIUS: u8 = 64;
const MAX_CELLS: usize = 1000;

/// Cells this far apart are tried as one object. Some oscillators fall apart for a few phases.
const GAPS: [i64; 3] = [2, 4, 8];

/// The gaps grow with a rule's reach, up to this.
const MAX_REACH: i64 = 8;

const MAX_GENERATIONS: u64 = 1024;
const MAX_KINDS: usize = 4;

pub const UNSETTLED: &str = "cells that are still changing";

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Object {
    pub bounds: Bounds,
    pub description: String,
}

/// Cells that are still changing get no name, which would only be in the way of whoever draws them.
pub fn object_at(
    world: &World,
    cell: &Position,
    options: &Options,
    observer: &dyn Observer,
) -> Option<Object> {
    let (bounds, description) = cells_at(world, cell, options, observer)?;
    Some(Object { bounds, description: description? })
}

/// The smallest group of cells at or beside `cell` that is something by itself, or else the nearest.
fn cells_at(
    world: &World,
    cell: &Position,
    options: &Options,
    observer: &dyn Observer,
) -> Option<(Bounds, Option<String>)> {
    let around = world.pattern.cropped(&Bounds::between(cell, cell).grown(&RADIUS.into()));
    let world =
        World { pattern: around, topology: Topology::Plane, ..world.clone() }.without_marks();
    let live = Cells::listed(&world.pattern, cell)?;
    let reach = i64::try_from(world.rule.reach()).ok()?.min(MAX_REACH);
    let mut groups: Vec<_> = GAPS.into_iter().map_while(|gap| group(&live, gap * reach)).collect();
    groups.dedup();
    let cells_of = |group: &Pattern| world.pattern.intersection(&group.translated(cell));
    let known = groups.iter().map(cells_of).find_map(|cells| {
        match identify(&world.with_pattern(cells.clone()), MAX_GENERATIONS, options, observer)
            .ok()?
        {
            Identity::Periodic(periodic) => Some((cells, Some(in_full(&periodic, &world.rule)))),
            growth @ Identity::LinearGrowth(..) => {
                Some((cells, Some(remains(&growth, &world.rule))))
            }
            _ => None,
        }
    });
    let changing = || groups.first().map(|group| (cells_of(group), None));
    let (cells, description) = known.or_else(changing).filter(|_| !observer.is_cancelled())?;
    Some((cells.bounds()?, description))
}

/// The cells that are reached from the origin's neighbourhood, unless they are too many or go on
/// out of sight.
fn group(live: &Cells, gap: i64) -> Option<Pattern> {
    let distance = |at: &Coordinates| at.x.abs().max(at.y.abs());
    let first = live.iter().filter(|at| distance(at) <= 1).min_by_key(|at| distance(at))?;
    let found = clusters::near(live, gap).into_iter().find(|it| it.index_of(*first).is_some())?;
    let is_in_sight = found.iter().all(|at| distance(at) + gap <= RADIUS.into());
    (is_in_sight && found.len() <= MAX_CELLS).then(|| found.iter().copied().collect())
}

fn in_full(Periodic { motion, name, .. }: &Periodic, rule: &Rule) -> String {
    let kind = match motion.recurrence() {
        Recurrence::StillLife => "still life".into(),
        recurrence => format!("{}, {}", recurrence.kind(), pace(*motion, rule)),
    };
    name.map_or(kind.clone(), |name| format!("{name}: {kind}"))
}

fn pace(motion: Motion, rule: &Rule) -> String {
    let Motion { period, dx, dy } = motion;
    if !motion.moves() {
        return format!("period {period}");
    }
    let parts = [(dy < 0, "north"), (dy > 0, "south"), (dx < 0, "west"), (dx > 0, "east")];
    let heading: Vec<_> = parts.iter().filter(|(holds, _)| *holds).map(|&(_, word)| word).collect();
    format!("period {period}, {}, heading {}", motion.speed(rule.lattice()), heading.join("-"))
}

/// What a pattern leaves in the end.
pub fn remains(identity: &Identity, rule: &Rule) -> String {
    let objects = describe::named_objects(identity, rule);
    match identity {
        Identity::Periodic(periodic) if objects.is_empty() => in_full(periodic, rule),
        Identity::LinearGrowth(_, Some(Emitter { kind, motion, .. })) => {
            format!("{}, {}", kind.name(), pace(*motion, rule))
        }
        Identity::LinearGrowth(growth, None) => format!("steady growth, period {}", growth.period),
        Identity::QuadraticGrowth => "quadratic growth".into(),
        Identity::Settles(settled) if objects.is_empty() => {
            format!("{} cells", settled.final_population)
        }
        Identity::Periodic(_) | Identity::Settles(_) => listed(&objects),
        Identity::Dies { .. } => "nothing".into(),
        Identity::Unknown { .. } => UNSETTLED.into(),
    }
}

fn listed(ash: &[(u64, &str)]) -> String {
    let kind = |&(count, name): &(u64, &str)| format!("{count} x {}", without_code(name));
    let mut kinds: Vec<_> = ash.iter().take(MAX_KINDS).map(kind).collect();
    if let Some(rest @ [_, ..]) = ash.get(MAX_KINDS..) {
        kinds.push(format!("{} more", rest.iter().map(|(count, _)| count).sum::<u64>()));
    }
    kinds.join(", ")
}

/// An apgcode is too long for a label, but its start tells the kind.
fn without_code(name: &str) -> String {
    match name.split_once('_').and_then(|(prefix, _)| prefix.split_at_checked(2)) {
        Some(("xs", cells)) => format!("still life of {cells} cells"),
        Some(("xp", period)) => format!("oscillator of period {period}"),
        Some(("xq", period)) => format!("spaceship of period {period}"),
        _ => name.into(),
    }
}

impl PendingEdit {
    pub fn select_object(&mut self) -> CommandResult {
        let object = cells_at(&self.world, &self.aim, &self.options, &life_domain::Unobserved);
        self.selection = Some(object.ok_or("there is no object at the pointer")?.0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use life_analysis::{EmitterKind, Settled};

    use super::*;

    fn settled(ash: &[(&str, u64)]) -> Identity {
        let ash = Some(ash.iter().map(|&(code, count)| (code.into(), count)).collect());
        Identity::Settles(Settled { lifespan: 9, final_population: 70u8.into(), ash, period: None })
    }

    #[test]
    fn what_is_left_is_told_in_a_few_words() {
        let many = [("xs4_33", 6), ("xs99_a", 5), ("xp9_b", 4), ("xq8_c", 3), ("xp2_7", 2)];
        for (identity, words) in [
            (Identity::Dies { lifespan: 3 }, "nothing"),
            (Identity::Unknown { generations: 3 }, UNSETTLED),
            (settled(&[]), "70 cells"),
            (
                settled(&many),
                "6 x block, 5 x still life of 99 cells, 4 x oscillator of period 9, \
                 3 x spaceship of period 8, 2 more",
            ),
        ] {
            assert_eq!(remains(&identity, &Rule::life()), words);
        }
    }

    #[test]
    fn a_puffer_has_its_own_period_and_heading() {
        let growth = life_analysis::Growth { period: 4, least: 1, most: 1 };
        let motion = Motion { period: 20, dx: -10, dy: 0 };
        let emitter = Emitter { kind: EmitterKind::Puffer, motion, output: [].into() };
        let words = |it| remains(&Identity::LinearGrowth(growth, it), &Rule::life());
        assert_eq!(words(Some(emitter)), "puffer, period 20, c/2 orthogonal, heading west");
        assert_eq!(words(None), "steady growth, period 4");
    }
}
