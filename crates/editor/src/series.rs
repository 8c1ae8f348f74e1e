//! The population over a run, at the generations that were on show.

use life_domain::World;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Point;

/// Beyond this they are thinned to half as many, evenly over the span.
const MAX_SAMPLES: usize = 1200;

/// Generations and their populations, in order.
#[derive(Default)]
pub struct Series(Vec<(BigUint, BigUint)>);

impl Series {
    /// The first and the last generation.
    #[must_use]
    pub fn span(&self) -> Option<(&BigUint, &BigUint)> {
        Some((&self.0.first()?.0, &self.0.last()?.0))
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

    pub(crate) fn forget_from(&mut self, first: &BigUint) {
        self.0.retain(|(generation, _)| generation < first);
    }

    /// A generation that is already there stays as it is.
    pub(crate) fn record(&mut self, world: &World) {
        if let Err(place) = self.0.binary_search_by(|(it, _)| it.cmp(&world.generation)) {
            self.0.insert(place, (world.generation.clone(), world.pattern.population()));
        }
        if self.0.len() > MAX_SAMPLES {
            self.thin();
        }
    }

    /// Keeps both ends, and the highest sample of each stretch between them.
    fn thin(&mut self) {
        let [first, between @ .., last] = &self.0[..] else { return };
        let width = (&last.0 - &first.0) / (MAX_SAMPLES / 2) + 1u8;
        let stretches = between.chunk_by(|one, next| &one.0 / &width == &next.0 / &width);
        let highest = stretches.filter_map(|stretch| stretch.iter().max_by_key(|sample| &sample.1));
        self.0 = [first].into_iter().chain(highest).chain([last]).cloned().collect();
    }
}

pub fn share(part: &BigUint, whole: &BigUint) -> f32 {
    let excess = whole.bits().saturating_sub(32);
    let leading = |count: &BigUint| (count >> excess).to_f32().unwrap_or_default();
    leading(part) / leading(whole).max(1.0)
}
