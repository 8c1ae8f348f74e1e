//! An object's apgcode, chosen from its phases one at a time.

use life_domain::rule::NEIGHBOURHOODS;
use life_domain::{Coordinates, TwoStateRule};
use life_formats::apgcode::{self, Limits, Orientation};

use super::track::Track;

/// Names objects under one rule.
pub struct Namer {
    /// Those under which the rule is the same: in any other, the object would be another one.
    orientations: Vec<Orientation>,
    strobes: bool,
    limits: Limits,
}

impl Namer {
    pub fn new(rule: &TwoStateRule, limits: Limits) -> Self {
        let preserves = |orientation: &Orientation| {
            (0..NEIGHBOURHOODS).all(|index| {
                let cells = Coordinates::default().neighbourhood().zip((0..9).rev());
                let alive = cells
                    .filter(|(_, bit)| index >> bit & 1 == 1)
                    .map(|(cell, _)| orientation.apply(cell));
                rule.lives(alive.map(|cell| 1usize << (4 - 3 * cell.y - cell.x)).sum())
                    == rule.lives(index)
            })
        };
        let orientations = if rule.counts().is_some() {
            Orientation::all().collect()
        } else {
            Orientation::all().filter(preserves).collect()
        };
        Self { orientations, strobes: rule.strobes(), limits }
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
