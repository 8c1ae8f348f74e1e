//! The range of the population between a chart's points, which an oscillation would slip through.

use std::ops::RangeInclusive;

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
    last: Option<(u64, RangeInclusive<u64>)>,
}

impl RangeFinder {
    pub fn new(points: u64, options: Options) -> Self {
        Self { options, share: WORK / points.max(1), debt: 0, last: None }
    }

    /// The range from a world to the next point, which is `step` generations on.
    pub fn range(
        &mut self,
        world: &World,
        step: u64,
        observer: &dyn Observer,
    ) -> Result<Option<RangeInclusive<u64>>, Halt> {
        self.debt = self.debt.saturating_sub(self.share);
        let population = u64::try_from(world.pattern.population()).unwrap_or(u64::MAX);
        if self.debt == 0 && step > 1 && population < WORK / 4 {
            let cost = population + WORK_PER_COUNT * (1 + world.pattern.distinct_blocks() / 4);
            let counts = (self.share / cost).max(STRETCH).min(WORK / cost).min(step - 1);
            self.debt = (counts + 2) * cost;
            self.last = match self.follow(world, population, counts, observer) {
                Ok(range) => Some((population, range)),
                Err(Halt::Cancelled) => return Err(Halt::Cancelled),
                // The chart can do without.
                Err(_) => None,
            };
        }
        // A range serves for as long as the points stay level, which is when they hide the most.
        self.last.take_if(|(level, _)| *level != population || step <= 1);
        Ok(self.last.clone().map(|(_, range)| range))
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
