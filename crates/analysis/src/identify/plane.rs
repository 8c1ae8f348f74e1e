//! Patterns on the plane, where parts may leave and growth may never end.

use std::collections::BTreeMap;
use std::sync::Arc;

use life_domain::{Halt, Pattern, Position, World};
use num_integer::Integer;

use super::linear::GrowthFinder;
use super::recurrence::{RecurrenceSearch, describe};
use super::runner::Runner;
use super::trend::Trend;
use super::{Identity, Settled};
use crate::objects::{Object, Separator};

const FIRST_LOOK: u64 = 256;

/// Cells times generations that one look at clusters may take.
const MAX_WORK: usize = 1 << 26;

/// Blocks of 64x64, all different, at which a growing pattern is given up as chaos.
const MAX_VARIETY: u64 = 1 << 13;

pub fn identify(runner: &Runner, world: &World, max_generations: u64) -> Result<Identity, Halt> {
    let mut search = RecurrenceSearch::new(runner, world)?;
    let mut separator = world.rule.as_two_state().map(Separator::new);
    let mut finder = GrowthFinder::new(runner, max_generations);
    let mut trend = Trend::new(&world.pattern);
    let mut age = FIRST_LOOK.min(max_generations);
    loop {
        if let Some(motion) = search.until(age)? {
            return Ok(Identity::Periodic(describe(runner, world, motion)?));
        }
        runner.observer.reached(&age.into());
        let Some(bounds) = search.now.pattern.bounds() else {
            return death(runner, world, search.age());
        };
        let examined = WorldAtAge { runner, start: world, age, origin: bounds.corner };
        // Faster than linear growth is neither of the things looked for, and is dear to look at.
        trend.add(&search.now.pattern);
        let is_surging = age < max_generations && trend.is_surging();
        if !is_surging
            && let Some(separator) = &mut separator
            && let Some(objects) = examined.objects(separator, &search.now, age)
        {
            let settled = examined.settled(separator, &objects)?;
            // It may be one oscillator or fleet, with a period that is yet to come round.
            let period = common_period(&objects).filter(|&period| period <= max_generations);
            if let Some(period) = period.filter(|_| settled.lifespan == 0)
                && let Some(motion) = search.until(period)?
            {
                return Ok(Identity::Periodic(describe(runner, world, motion)?));
            }
            return Ok(Identity::Settles(settled));
        }
        if runner.may_grow
            && !is_surging
            && let Some(growth) =
                finder.growth(&search.now, &examined.origin, age, trend.is_steady())?
        {
            return Ok(Identity::LinearGrowth(growth));
        }
        if age == max_generations && runner.lacks_memory_for(&search.now) {
            return Err(Halt::OutOfMemory);
        }
        if age == max_generations || is_exploding(world, &search.now) {
            return Ok(Identity::Unknown { generations: age });
        }
        age = age.saturating_mul(2).min(max_generations);
    }
}

/// The end of a world that is empty by some age.
pub fn death(runner: &Runner, world: &World, age: u64) -> Result<Identity, Halt> {
    let (lifespan, _) = runner.first_age(world, age, |_, world| Ok(world.pattern.is_empty()))?;
    Ok(Identity::Dies { lifespan })
}

/// Whether the disorder has grown so large that no engine could follow it much further.
pub fn is_exploding(start: &World, now: &World) -> bool {
    now.pattern.population() > (1u32 << 20).into()
        && now.pattern.distinct_blocks() > MAX_VARIETY.max(4 * start.pattern.distinct_blocks())
}

pub fn count(codes: &[Arc<str>], ash: &mut BTreeMap<String, u64>) {
    for code in codes {
        *ash.entry(code.to_string()).or_default() += 1;
    }
}

/// When all the objects are back together, if they have one velocity.
fn common_period(objects: &[Object]) -> Option<u64> {
    let first = &objects.first()?.species.track;
    objects.iter().map(|object| &object.species.track).try_fold(1u64, |period, track| {
        let own = track.period() as u64;
        (period / period.gcd(&own)).checked_mul(own).filter(|_| track.keeps_pace_with(first))
    })
}

/// The world at one of the ages at which it is examined.
struct WorldAtAge<'a> {
    runner: &'a Runner<'a>,
    start: &'a World,
    age: u64,
    origin: Position,
}

impl WorldAtAge<'_> {
    /// The objects of a world, if it has settled. The older it is, the longer the periods tried.
    fn objects(&self, separator: &mut Separator, world: &World, age: u64) -> Option<Vec<Object>> {
        let mut universe = self.runner.universe(world, &self.origin)?;
        let age = usize::try_from(age).unwrap_or(usize::MAX);
        let span = (age / 8).min(MAX_WORK / universe.population()).clamp(4, 1024);
        separator.settled(&mut universe, span, age)
    }

    /// The lifespan is the age from which the world is just these objects, each run backwards.
    fn settled(&self, separator: &mut Separator, objects: &[Object]) -> Result<Settled, Halt> {
        let is_only_objects = |age: u64, world: &World| {
            let ago = i64::try_from(self.age - age).unwrap_or(i64::MAX);
            let cells = objects.iter().flat_map(|object| object.cells_after(-ago));
            cells.collect::<Pattern>().translated(&self.origin) == world.pattern
        };
        let (mut lifespan, mut last) =
            self.runner
                .first_age(self.start, self.age, |age, world| Ok(is_only_objects(age, world)))?;
        // Objects can meet and come out as they went in, so the time until they part is checked.
        let (first, mut run) = (lifespan, self.runner.run(&last)?);
        for age in first..self.age {
            let world = run.at(age - first)?;
            if !is_only_objects(age, &world) {
                (lifespan, last) = (age + 1, run.at(age + 1 - first)?);
            } else if (age - first + 1).is_power_of_two()
                && self.objects(separator, &world, self.age).is_some()
            {
                break;
            }
        }
        let mut ash = BTreeMap::new();
        for object in objects {
            count(separator.codes(object), &mut ash);
        }
        Ok(Settled {
            lifespan,
            final_population: last.pattern.population(),
            ash: Some(ash),
            period: None,
        })
    }
}
