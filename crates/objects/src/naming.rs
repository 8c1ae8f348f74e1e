//! An object's apgcode, chosen from its phases one at a time.

use life_domain::{Cell, Coordinates, Lattice, Orientation, Phase, Rule};
use life_formats::apgcode::{self, Limits};

use crate::track::Track;

/// A code holds neither marks nor the way that a triangle points.
#[must_use]
pub fn has_apgcodes(rule: &Rule) -> bool {
    !rule.has_marks() && !rule.needs_a_grid() && rule.lattice().is_uniform()
}

/// Names objects under one rule.
pub struct Namer {
    rule: Rule,
    orientations: Vec<Orientation>,
    limits: Limits,
}

impl Namer {
    /// A namer, if the rule has apgcodes.
    #[must_use]
    pub fn new(rule: &Rule, limits: Limits) -> Option<Self> {
        has_apgcodes(rule).then(|| Self {
            rule: rule.clone(),
            orientations: rule.orientations(),
            limits,
        })
    }

    /// Replaces `best` if these cells have a better code. A code has no generation, so only cells in
    /// the rule's first phase count.
    pub fn consider(
        &self,
        cells: impl Iterator<Item = (Coordinates, Cell)>,
        phase: Phase,
        best: &mut Option<String>,
    ) {
        if phase.index() == 0 {
            let own = apgcode::shortest(cells, &self.rule, &self.orientations, self.limits);
            let codes = best.take().into_iter().chain(own);
            *best = codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        }
    }

    /// The orientation in which Catagolue sees which cells touch. It takes hexagons for squares, so
    /// there it matters, and is that of the code.
    pub(crate) fn view_of(&self, track: &Track) -> Orientation {
        let rank = |&to: &Orientation| {
            let phases = track.phases().iter().enumerate();
            let phases = phases.filter(|&(time, _)| track.start().after(time).index() == 0);
            let codes = phases.filter_map(|(_, phase)| {
                apgcode::shortest(phase.with_states(), &self.rule, &[to], self.limits)
            });
            Some((codes.map(|code| (code.len(), code)).min()?, to))
        };
        let views = self.orientations.iter().filter(|_| self.rule.lattice() == Lattice::Hexagonal);
        let best = views.filter_map(rank).min_by(|one, other| one.0.cmp(&other.0));
        best.map_or(Orientation::AS_IT_IS, |(_, to)| to)
    }

    #[must_use]
    pub fn code_of(&self, track: &Track) -> String {
        let mut best = None;
        for (time, phase) in track.phases().iter().enumerate() {
            self.consider(phase.with_states(), track.start().after(time), &mut best);
        }
        let population = track.phases()[0].len().into();
        apgcode::code(track.period() as u64, track.moves(), &population, best.as_deref())
    }
}
