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

/// The series, to be drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Graph {
    pub first: BigUint,
    pub last: BigUint,
    /// The largest population.
    pub peak: BigUint,
    /// In a unit square: x runs from the first generation to the last, and y from zero to the peak.
    pub curve: Vec<Point>,
    /// For each stretch of the curve, whether it passes over generations that were not counted.
    pub skips: Vec<bool>,
    /// The x of the generation on show.
    pub present: f32,
}

impl Series {
    /// The first and the last generation.
    pub fn span(&self) -> Option<(&BigUint, &BigUint)> {
        Some((&self.0.first()?.0, &self.0.last()?.0))
    }

    pub fn graph(&self, now: &BigUint) -> Graph {
        let (first, last) = self.span().unwrap_or((now, now));
        let peak =
            self.0.iter().map(|(_, population)| population).max().cloned().unwrap_or_default();
        let length = last - first;
        let x = |generation: &BigUint| share(&(generation.max(first) - first), &length);
        let curve =
            self.0.iter().map(|(at, cells)| Point::new(x(at), share(cells, &peak))).collect();
        let skips = self.0.windows(2).map(|ends| &ends[0].0 + 1u8 < ends[1].0).collect();
        Graph { first: first.clone(), last: last.clone(), curve, skips, present: x(now), peak }
    }

    pub fn forget_from(&mut self, first: &BigUint) {
        self.0.retain(|(generation, _)| generation < first);
    }

    /// A generation that is already there stays as it is.
    pub fn record(&mut self, world: &World) {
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

fn share(part: &BigUint, whole: &BigUint) -> f32 {
    let excess = whole.bits().saturating_sub(32);
    let leading = |count: &BigUint| (count >> excess).to_f32().unwrap_or_default();
    leading(part) / leading(whole).max(1.0)
}
