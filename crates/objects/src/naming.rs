//! An object's apgcode, chosen from its phases one at a time.

use life_domain::{Coordinates, Orientation, Phase, TwoStateRule};
use life_formats::apgcode::{self, Limits};

use crate::track::Track;

/// Names objects under one rule.
pub struct Namer {
    orientations: Vec<Orientation>,
    limits: Limits,
}

impl Namer {
    #[must_use]
    pub fn new(rule: &TwoStateRule, limits: Limits) -> Self {
        Self { orientations: rule.orientations(), limits }
    }

    /// Replaces `best` if these cells have a better code. A code has no generation, so only cells in
    /// the rule's first phase count.
    pub fn consider(&self, cells: &[Coordinates], phase: Phase, best: &mut Option<String>) {
        if phase.index() == 0 {
            let codes = best.take().into_iter().chain(apgcode::shortest(
                cells,
                &self.orientations,
                self.limits,
            ));
            *best = codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        }
    }

    #[must_use]
    pub fn code_of(&self, track: &Track) -> String {
        let mut best = None;
        for (time, phase) in track.phases().iter().enumerate() {
            self.consider(phase, track.start().after(time), &mut best);
        }
        let population = track.phases()[0].len().into();
        apgcode::code(track.period() as u64, track.moves(), &population, best.as_deref())
    }
}
