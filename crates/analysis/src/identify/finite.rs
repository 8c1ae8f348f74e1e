//! Patterns on bounded grids, where it is the whole grid that must recur.

use std::collections::BTreeMap;

use life_domain::{Bounds, Halt, Position, World};

use super::periodic::describe;
use super::recurrence::{RecurrenceSearch, motion};
use super::trend::is_exploding;
use super::{Identity, Settled};
use crate::runner::Runner;
use life_objects::{Separator, has_apgcodes};

const FIRST_LOOK: u64 = 256;

/// The longest period of an object in a grid's ash.
const MAX_OBJECT_PERIOD: usize = 256;

pub fn identify(
    runner: &Runner,
    world: &World,
    max_generations: u64,
    so_far: &mut Identity,
) -> Result<Identity, Halt> {
    let mut search = RecurrenceSearch::new(runner, world)?;
    let mut age = FIRST_LOOK.min(max_generations);
    loop {
        if let Some(motion) = search.until(age)? {
            let ash = ash(runner, world, motion.period);
            return Ok(Identity::Periodic(describe(runner, world, motion, ash)?));
        }
        runner.observer.reached(&age.into());
        if search.now.is_dead() {
            return Ok(Identity::Dies { lifespan: runner.death(world, search.age())? });
        }
        if let Some(settled) = cycle(runner, world, &search.now, age)? {
            return Ok(Identity::Settles(settled));
        }
        *so_far = Identity::Unknown { generations: age };
        if age == max_generations || is_exploding(world, &search.now) {
            return Ok(so_far.clone());
        }
        age = age.saturating_mul(2).min(max_generations);
    }
}

/// The cycle that `start` has entered by `age`, when it is `now`, if that is no longer than the age.
pub fn cycle(
    runner: &Runner,
    start: &World,
    now: &World,
    age: u64,
) -> Result<Option<Settled>, Halt> {
    let Some(cycle) = RecurrenceSearch::new(runner, now)?.until(age)? else { return Ok(None) };
    let recurs = |_, world: &World| {
        Ok(motion(world, &runner.after(world, cycle.period)?, cycle.period).is_some())
    };
    let (lifespan, last) = runner.first_age(start, age, recurs)?;
    Ok(Some(Settled {
        lifespan,
        final_population: last.pattern.population(),
        ash: ash(runner, &last, cycle.period),
        period: Some(cycle.period),
    }))
}

/// The objects on a grid, if each of them would be the same on the plane.
fn ash(runner: &Runner, world: &World, period: u64) -> Option<BTreeMap<String, u64>> {
    has_apgcodes(&world.rule).then_some(())?;
    let bounds = world.topology.extent(&world.pattern.bounds()?);
    let Bounds { width, height, corner } = &bounds;
    // On a torus an object may lie across an edge. With copies all round, each is whole once.
    let mut pattern = world.pattern.clone();
    if world.topology.repeats() {
        pattern = world.topology.repeated(&pattern, &bounds.grown(&64u8.into()));
    }
    let mut universe = runner.universe(&world.with_pattern(pattern), corner)?;
    let (mut separator, mut objects) = (Separator::for_rule(&world.rule)?, Vec::new());
    let grid = Bounds::new(Position::default(), width.clone(), height.clone());
    let span = if period <= 30 { usize::try_from(period).ok()? } else { 4 };
    for cluster in separator.clusters(&mut *universe, span) {
        if grid.contains(&Bounds::new(cluster[0].into(), 1u8, 1u8)) {
            objects.push(separator.object(cluster, world.phase(), MAX_OBJECT_PERIOD)?);
        }
    }
    separator.tally(&objects)
}
