//! The population of the generations that were last on show.

use std::collections::VecDeque;

use life_domain::World;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Point;

const MAX_SAMPLES: usize = 600;

/// Generations and their populations, in order.
#[derive(Default)]
pub struct Series(VecDeque<(BigUint, BigUint)>);

impl Series {
    /// The first and the last generation.
    #[must_use]
    pub fn span(&self) -> Option<(&BigUint, &BigUint)> {
        Some((&self.0.front()?.0, &self.0.back()?.0))
    }

    /// The largest population.
    #[must_use]
    pub fn peak(&self) -> BigUint {
        self.0.iter().map(|(_, population)| population).max().cloned().unwrap_or_default()
    }

    /// The curve in a unit square: x runs through the span, and y from zero to the peak.
    #[must_use]
    pub fn curve(&self) -> Vec<Point> {
        let (peak, mut curve) = (self.peak(), Vec::new());
        if let Some((first, last)) = self.span() {
            curve.extend(self.0.iter().map(|(generation, population)| {
                Point::new(share(&(generation - first), &(last - first)), share(population, &peak))
            }));
        }
        curve
    }

    /// For each stretch of the curve, whether it passes over generations that were not counted.
    pub fn skips(&self) -> impl Iterator<Item = bool> {
        self.0.iter().zip(self.0.iter().skip(1)).map(|((from, _), (to, _))| from + 1u8 < *to)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// What was recorded from this generation on is no longer the past, and goes.
    pub(crate) fn record(&mut self, world: &World) {
        self.0.truncate(self.0.partition_point(|(generation, _)| *generation < world.generation));
        if self.0.len() == MAX_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back((world.generation.clone(), world.pattern.population()));
    }
}

fn share(part: &BigUint, whole: &BigUint) -> f32 {
    let excess = whole.bits().saturating_sub(32);
    let leading = |count: &BigUint| (count >> excess).to_f32().unwrap_or_default();
    leading(part) / leading(whole).max(1.0)
}
