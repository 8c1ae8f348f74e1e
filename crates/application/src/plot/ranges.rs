//! The range of the population between a chart's points, which an oscillation would slip through.

use std::ops::RangeInclusive;

use life_domain::picture::Stretch;
use life_domain::{Halt, Observer, World};
use life_engine::{Options, Simulation};

/// Cells times generations, for a whole chart.
const WORK: u64 = 1 << 27;

/// What counting a generation costs beside its cells, and for each different block of them.
const WORK_PER_COUNT: u64 = 1 << 10;

/// Where not every generation can be counted, stretches this long show the usual periods whole.
const STRETCH: u64 = 256;

/// Counts the generations after each point, as far as its share of the work allows.
pub struct RangeFinder {
    options: Options,
    share: u64,
    /// Work that was done ahead of the shares. Points are passed over until it is made up.
    debt: u64,
}

impl RangeFinder {
    pub fn new(points: u64, options: Options) -> Self {
        Self { options, share: WORK / points.max(1), debt: 0 }
    }

    /// Counts on from a world towards the next point, which is `step` generations on.
    pub fn stretch(
        &mut self,
        world: &World,
        step: u64,
        observer: &dyn Observer,
    ) -> Result<Option<Stretch>, Halt> {
        self.debt = self.debt.saturating_sub(self.share);
        let population = u64::try_from(world.pattern.population()).unwrap_or(u64::MAX);
        if self.debt > 0 || step <= 1 || population >= WORK / 4 {
            return Ok(None);
        }
        let cost = population + WORK_PER_COUNT * (1 + world.pattern.distinct_blocks() / 4);
        let generations = (self.share / cost).max(STRETCH).min(WORK / cost).min(step - 1);
        self.debt = (generations + 2) * cost;
        match self.follow(world, population, generations, observer) {
            Err(Halt::Cancelled) => Err(Halt::Cancelled),
            // The chart can do without.
            range => Ok(range.ok().map(|range| Stretch { generations, range })),
        }
    }

    fn follow(
        &self,
        world: &World,
        population: u64,
        generations: u64,
        observer: &dyn Observer,
    ) -> Result<RangeInclusive<u64>, Halt> {
        let mut simulation = Simulation::new(world.clone(), self.options);
        let (mut least, mut most) = (population, population);
        for _ in 0..generations {
            simulation.advance(&1u8.into(), observer)?;
            let now = u64::try_from(simulation.world().pattern.population()).unwrap_or(u64::MAX);
            (least, most) = (least.min(now), most.max(now));
        }
        Ok(least..=most)
    }
}
