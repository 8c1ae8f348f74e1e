//! Patterns on the plane, where parts may leave and growth may never end.

use life_domain::{Halt, Pattern, Position, World};
use num_integer::Integer;

use super::linear::GrowthFinder;
use super::periodic::describe;
use super::recurrence::RecurrenceSearch;
use super::trend::{Trend, is_exploding};
use super::{Identity, Settled, emitter, finite, quadratic};
use crate::runner::Runner;
use life_objects::Motion;
use life_objects::{Object, Separator, has_apgcodes};

const FIRST_LOOK: u64 = 256;

/// Most ash has no longer period, and is far cheaper to take apart on that guess.
const COMMON_PERIODS: usize = 32;

/// What one look at clusters may take: see [`life_objects::Sandbox::work`].
const MAX_WORK: usize = 1 << 26;

/// Looking for growth is most of the work on chaos, and can be left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    Anything,
    /// An end that has been seen by this age.
    EndBy(u64),
}

pub fn identify(
    runner: &Runner,
    world: &World,
    max_generations: u64,
    sought: Sought,
    so_far: &mut Identity,
) -> Result<Identity, Halt> {
    let mut search = RecurrenceSearch::new(runner, world)?;
    let mut separator = Separator::for_rule(&world.rule);
    let mut finder = GrowthFinder::new(runner, max_generations);
    let mut trend = Trend::new(&world.pattern);
    let seen_by = if let Sought::EndBy(age) = sought { age } else { 0 };
    let mut age = FIRST_LOOK.max(seen_by).min(max_generations);
    loop {
        if let Some(motion) = search.until(age)? {
            return periodic(runner, world, motion);
        }
        runner.observer.reached(&age.into());
        let Some(bounds) = search.now.pattern.bounds() else {
            return Ok(Identity::Dies { lifespan: runner.death(world, search.age())? });
        };
        let examined = WorldAtAge { runner, start: world, age, origin: bounds.corner };
        // What grows faster than a line has not settled, and is dear to look at.
        trend.add(&search.now.pattern);
        let is_surging = age < max_generations && trend.is_surging();
        if is_surging {
        } else if let Some(separator) = &mut separator {
            if let Some(objects) = examined.objects(separator, &search.now, age) {
                let settled = examined.settled(separator, &objects)?;
                // It may be one oscillator or fleet, with a period that is yet to come round.
                let period = common_period(&objects).filter(|&period| period <= max_generations);
                if let Some(period) = period.filter(|_| settled.lifespan == 0)
                    && let Some(motion) = search.until(period)?
                {
                    return Ok(Identity::Periodic(describe(runner, world, motion, settled.ash)?));
                }
                return Ok(Identity::Settles(settled));
            }
        } else if let Some(settled) = finite::cycle(runner, world, &search.now, age)? {
            return Ok(Identity::Settles(settled));
        }
        if sought == Sought::Anything {
            if trend.is_gaining_pace()
                && quadratic::holds(runner, &search.now, age, max_generations)?
            {
                return Ok(Identity::QuadraticGrowth);
            }
            if !is_surging
                && let Some(growth) =
                    finder.growth(&search.now, &examined.origin, age, trend.is_steady())?
            {
                *so_far = Identity::LinearGrowth(growth, None);
                let emitter = emitter::find(runner, &search.now, age, growth.period)?;
                return Ok(Identity::LinearGrowth(growth, emitter));
            }
        }
        runner.check()?;
        if age == max_generations && runner.lacks_memory_for(&search.now) {
            return Err(Halt::OutOfMemory);
        }
        *so_far = Identity::Unknown { generations: age };
        if age == max_generations || is_exploding(world, &search.now) {
            return Ok(so_far.clone());
        }
        age = age.saturating_mul(2).min(max_generations);
    }
}

fn periodic(runner: &Runner, world: &World, motion: Motion) -> Result<Identity, Halt> {
    let ash = || {
        let mut separator =
            Separator::for_rule(&world.rule).filter(|_| has_apgcodes(&world.rule))?;
        let origin = world.pattern.bounds()?.corner;
        let examined = WorldAtAge { runner, start: world, age: 0, origin };
        let objects = examined.objects(&mut separator, world, motion.period.saturating_mul(8))?;
        separator.tally(&objects)
    };
    Ok(Identity::Periodic(describe(runner, world, motion, ash())?))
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
        let mut with_periods_up_to = |period: usize| {
            let mut universe = self.runner.universe(world, &self.origin)?;
            let span = (period / 8).min(MAX_WORK / universe.work()).clamp(4, 1024);
            separator.settled(&mut *universe, span, period)
        };
        let age = usize::try_from(age).unwrap_or(usize::MAX);
        let common = (age > 16 * COMMON_PERIODS).then(|| with_periods_up_to(COMMON_PERIODS));
        common.flatten().or_else(|| with_periods_up_to(age))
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
        // With more states, the period tells a circuit that runs on from one that has stopped.
        let ash = separator.tally(objects);
        let stays = objects.iter().all(|object| !object.species.track.moves());
        let period =
            common_period(objects).filter(|_| self.start.rule.as_two_state().is_none() && stays);
        Ok(Settled { lifespan, final_population: last.pattern.population(), ash, period })
    }
}
