//! An object's apgcode, chosen from its phases one at a time.

use life_domain::{Coordinates, Orientation, TwoStateRule};
use life_formats::apgcode::{self, Limits};

use super::track::Track;

/// Names objects under one rule.
pub struct Namer {
    orientations: Vec<Orientation>,
    strobes: bool,
    limits: Limits,
}

impl Namer {
    pub fn new(rule: &TwoStateRule, limits: Limits) -> Self {
        Self { orientations: rule.orientations(), strobes: rule.strobes(), limits }
    }

    /// Replaces `best` if this phase has a better code. A code has no generation, so where the
    /// rule strobes only even phases count.
    pub fn consider(&self, phase: &[Coordinates], odd: bool, best: &mut Option<String>) {
        if !(odd && self.strobes) {
            let codes = best.take().into_iter().chain(apgcode::shortest(
                phase,
                &self.orientations,
                self.limits,
            ));
            *best = codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        }
    }

    pub fn code_of(&self, track: &Track) -> String {
        let mut best = None;
        for (time, phase) in track.phases().iter().enumerate() {
            self.consider(phase, track.starts_odd() ^ (time % 2 == 1), &mut best);
        }
        let population = track.phases()[0].len().into();
        apgcode::code(track.period() as u64, track.moves(), &population, best.as_deref())
    }
}
