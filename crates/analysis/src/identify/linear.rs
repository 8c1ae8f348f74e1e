//! Whether a world has begun to grow steadily.
//!
//! A run of populations suggests straight lines, and spot checks far ahead must then bear them out.

use life_domain::{Halt, Node, Position, World};

use crate::growth::{Growth, Lines, PopulationLog};
use crate::runner::Runner;

/// Cells times generations that any look at the population's trend may take.
const WORK: u64 = 1 << 26;

/// What all the looks at a promising trend may take beyond that, together.
const SPARE_WORK: u64 = 1 << 31;

const MAX_POPULATIONS: u64 = 1 << 16;

/// The most different blocks in a world that is followed without a universe.
const MAX_VARIETY: u64 = 1 << 10;

/// The spot checks reach this many times the budget. A sawtooth rises in a straight line until it
/// is many times as old, while true linear growth costs HashLife next to nothing.
pub const FORESIGHT: u64 = 64;

/// Without HashLife they reach this many times the world's age.
const SHORT_FORESIGHT: u64 = 16;

/// Looks at one world at several ages.
pub struct GrowthFinder<'a> {
    runner: &'a Runner<'a>,
    horizon: u64,
    spare_work: u64,
}

impl<'a> GrowthFinder<'a> {
    pub fn new(runner: &'a Runner<'a>, max_generations: u64) -> Self {
        Self { runner, horizon: max_generations.saturating_mul(FORESIGHT), spare_work: SPARE_WORK }
    }

    /// The growth from now on. The older the world is, the longer the periods tried.
    pub fn growth(
        &mut self,
        world: &World,
        origin: &Position,
        age: u64,
        is_promising: bool,
    ) -> Result<Option<Growth>, Halt> {
        let allowed = WORK + if is_promising { self.spare_work } else { 0 };
        let mut series = PopulationLog::new(age.min(MAX_POPULATIONS), allowed);
        if let Some(mut universe) = self.runner.universe(world, origin) {
            let mut generations = universe.populations_and_work().peekable();
            series.follow(&mut generations, |_| self.runner.observer.is_cancelled());
        } else if world.pattern.distinct_blocks() <= MAX_VARIETY {
            self.follow_on_hashlife(world, &mut series)?;
        }
        self.spare_work = self.spare_work.saturating_sub(series.work.saturating_sub(WORK));
        match Lines::through(&series.populations) {
            Some(lines) if self.bears_out(world, age, &lines)? => Ok(Some(lines.growth())),
            _ => Ok(None),
        }
    }

    /// For a world too large for a universe, such as a gun that has run for long. A byte of its blocks
    /// costs about as much as a cell of a universe.
    fn follow_on_hashlife(&self, world: &World, series: &mut PopulationLog) -> Result<(), Halt> {
        let Some(mut run) = self.runner.leaping(world)? else { return Ok(()) };
        let mut pattern = world.pattern.clone();
        while let Ok(population) = pattern.population().try_into()
            && series.add(population, pattern.distinct_blocks() * Node::LEAF_BYTES)
        {
            pattern = run.at(run.age() + 1)?.pattern;
        }
        Ok(())
    }

    fn bears_out(&self, world: &World, age: u64, lines: &Lines) -> Result<bool, Halt> {
        let (mut run, horizon) = match self.runner.leaping(world)? {
            Some(run) => (run, self.horizon),
            None => (self.runner.run(world)?, age.saturating_mul(SHORT_FORESIGHT)),
        };
        for later in (age.ilog2()..=horizon.ilog2()).map(|power| 1 << power) {
            if run.at(later)?.pattern.population() != lines.population_after(later) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
