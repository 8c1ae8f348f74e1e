//! Patterns on bounded grids, where it is the whole grid that must recur.

use std::collections::BTreeMap;

use life_domain::{Bounds, Halt, Position, World};

use super::recurrence::{RecurrenceSearch, describe, motion};
use super::runner::Runner;
use super::{Identity, Settled, plane};
use crate::objects::Separator;

const FIRST_LOOK: u64 = 256;

/// The longest period of an object in a grid's ash.
const MAX_OBJECT_PERIOD: usize = 256;

pub fn identify(runner: &Runner, world: &World, max_generations: u64) -> Result<Identity, Halt> {
    let mut search = RecurrenceSearch::new(runner, world)?;
    let mut age = FIRST_LOOK.min(max_generations);
    loop {
        if let Some(motion) = search.until(age)? {
            return Ok(Identity::Periodic(describe(runner, world, motion)?));
        }
        runner.observer.reached(&age.into());
        if search.now.pattern.is_empty() {
            return plane::death(runner, world, search.age());
        }
        if let Some(cycle) = RecurrenceSearch::new(runner, &search.now)?.until(age)? {
            let recurs = |_, world: &World| {
                Ok(motion(world, &runner.after(world, cycle.period)?, cycle.period).is_some())
            };
            let (lifespan, last) = runner.first_age(world, age, recurs)?;
            let (final_population, ash) =
                (last.pattern.population(), ash(runner, &last, cycle.period));
            return Ok(Identity::Settles(Settled {
                lifespan,
                final_population,
                ash,
                period: Some(cycle.period),
            }));
        }
        if age == max_generations || plane::is_exploding(world, &search.now) {
            return Ok(Identity::Unknown { generations: age });
        }
        age = age.saturating_mul(2).min(max_generations);
    }
}

/// The objects on a grid, if each of them would be the same on the plane.
fn ash(runner: &Runner, world: &World, period: u64) -> Option<BTreeMap<String, u64>> {
    let bounds = world.topology.extent(&world.pattern.bounds()?);
    let Bounds { width, height, corner } = &bounds;
    // On a torus an object may lie across an edge. With copies all round, each is whole once.
    let mut pattern = world.pattern.clone();
    if world.topology.repeats() {
        pattern = world.topology.repeated(&pattern).cropped(&bounds.grown(&64u8.into()));
    }
    let mut universe = runner.universe(&world.with_pattern(pattern), corner)?;
    let (mut separator, mut ash) = (Separator::new(world.rule.as_two_state()?), BTreeMap::new());
    let grid = Bounds::new(Position::default(), width.clone(), height.clone());
    let span = if period <= 30 { usize::try_from(period).ok()? } else { 4 };
    for cluster in separator.clusters(&mut universe, span) {
        if grid.contains(&Bounds::new(cluster[0].into(), 1u8, 1u8)) {
            let object = separator.object(cluster, world.generation.bit(0), MAX_OBJECT_PERIOD)?;
            plane::count(separator.codes(&object), &mut ash);
        }
    }
    Some(ash)
}
