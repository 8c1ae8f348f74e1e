//! Reading linear growth from a run of populations.

use std::iter::Peekable;

use num_bigint::BigUint;
use num_integer::Integer;

/// As far as was looked, the population ends up gaining the same every `period` generations. The
/// gain may depend on the phase, and is from `least` to `most` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    pub period: u64,
    pub least: u64,
    pub most: u64,
}

/// The populations of consecutive generations, up to a count and a budget of work.
pub struct PopulationLog {
    pub populations: Vec<i64>,
    pub work: u64,
    count: u64,
    max_work: u64,
}

impl PopulationLog {
    pub fn new(count: u64, max_work: u64) -> Self {
        Self { populations: Vec::new(), work: 0, count, max_work }
    }

    /// Adds a generation, if there is room for it.
    pub fn add(&mut self, population: i64, work: u64) -> bool {
        self.work += work;
        let has_room = (self.populations.len() as u64) < self.count && self.work <= self.max_work;
        self.populations.extend(has_room.then_some(population));
        has_room
    }

    /// Adds generations, each a population and its work, until `stops` says so of the populations.
    pub fn follow(
        &mut self,
        generations: &mut Peekable<impl Iterator<Item = (usize, usize)>>,
        stops: impl Fn(&[i64]) -> bool,
    ) {
        while !stops(&self.populations)
            && let Some(&(population, work)) = generations.peek()
            && self.add(population.cast_signed() as i64, work as u64)
        {
            generations.next();
        }
    }
}

/// The least lag for which pop(t + lag) − pop(t) has that period too, if the series shows it over
/// three lags or more.
///
/// The difference need not be constant: a gun of even period sends spaceships that swell and
/// shrink in step, so each period adds 9 cells to one generation and 12 to the next.
pub fn linear_lag(populations: &[i64]) -> Option<usize> {
    (1..=populations.len() / 3).find(|&lag| is_linear(populations, lag))
}

pub fn is_linear(populations: &[i64], lag: usize) -> bool {
    let mut triples = populations.iter().zip(&populations[lag..]).zip(&populations[2 * lag..]);
    triples.all(|((first, second), third)| second - first == third - second)
}

pub fn differences(series: &[i64], lag: usize) -> Vec<i64> {
    series.iter().zip(series.iter().skip(lag)).map(|(before, after)| after - before).collect()
}

/// A population that rises in a straight line in each phase of a period.
pub struct Lines {
    /// For each phase, the first population and what a period adds to it.
    phases: Vec<(u64, u64)>,
}

impl Lines {
    pub fn through(populations: &[i64]) -> Option<Self> {
        let lag = linear_lag(populations)?;
        let phases = populations.iter().zip(differences(&populations[..2 * lag], lag));
        let phases = phases
            .map(|(&first, rise)| (rise > 0).then(|| (first.unsigned_abs(), rise.unsigned_abs())));
        Some(Self { phases: phases.collect::<Option<_>>()? })
    }

    pub fn growth(&self) -> Growth {
        let rises = || self.phases.iter().map(|&(_, rise)| rise);
        Growth {
            period: self.phases.len() as u64,
            least: rises().min().unwrap_or(0),
            most: rises().max().unwrap_or(0),
        }
    }

    /// The population that the lines foretell, some generations after the first.
    pub fn population_after(&self, generations: u64) -> BigUint {
        let (periods, phase) = generations.div_rem(&(self.phases.len() as u64));
        let (first, rise) = self.phases[usize::try_from(phase).unwrap_or(0)];
        BigUint::from(periods) * rise + first
    }
}

#[cfg(test)]
mod tests {
    use super::{Growth, Lines};

    fn lines(population: fn(i64) -> i64) -> Option<Lines> {
        Lines::through(&(0..100).map(population).collect::<Vec<_>>())
    }

    #[test]
    fn growth_is_linear_only_if_it_is_steady_and_positive() {
        let growth = |population| lines(population).map(|lines| lines.growth());
        assert_eq!(growth(|t| t / 6 * 5 + t % 2), Some(Growth { period: 6, least: 5, most: 5 }));
        assert_eq!(growth(|t| t % 6), None);
        assert_eq!(growth(|t| t * t), None);
        assert_eq!(growth(|t| 500 - t), None);
        assert_eq!(growth(|t| t / 40), None);
    }

    #[test]
    fn each_phase_may_have_its_own_slope() {
        let lines = lines(|t| 7 + t / 6 * (9 + t % 2 * 3)).unwrap();
        assert_eq!(lines.growth(), Growth { period: 6, least: 9, most: 12 });
        assert_eq!(lines.population_after(6000), 9007u32.into());
        assert_eq!(lines.population_after(6001), 12_007u32.into());
    }
}
