//! An object's apgcode, chosen from its phases one at a time.

use life_domain::rule::{NEIGHBOURHOODS, Neighbourhood};
use life_domain::{Coordinates, TwoStateRule};
use life_formats::apgcode::{self, Limits, Orientation};

use super::track::Track;

/// The shape that cells are taken to have, which decides the ways to turn an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
}

impl Lattice {
    #[must_use]
    pub fn of(neighbourhood: Neighbourhood) -> Self {
        if neighbourhood == Neighbourhood::Hexagonal { Self::Hexagonal } else { Self::Square }
    }

    /// Those under which the rule is the same: in any other, an object would be another one.
    pub(crate) fn orientations(self, rule: &TwoStateRule) -> Vec<Orientation> {
        let (mut all, ignored): (Vec<_>, _) = match self {
            Self::Square => (Orientation::all().collect(), 0),
            Self::Hexagonal => (
                Orientation::hexagonal().collect(),
                Neighbourhood::Moore.mask() & !Neighbourhood::Hexagonal.mask(),
            ),
        };
        if self == Self::Hexagonal || rule.counts().is_none() {
            all.retain(|&orientation| {
                let mut indices = (0..NEIGHBOURHOODS).filter(|index| index & ignored == 0);
                indices.all(|index| rule.lives(turned(index, orientation)) == rule.lives(index))
            });
        }
        all
    }
}

/// The index of a neighbourhood in another orientation.
pub fn turned(index: usize, orientation: Orientation) -> usize {
    let cells = Coordinates::default().neighbourhood().zip((0..9).rev());
    let alive = cells.filter(|(_, bit)| index >> bit & 1 == 1).map(|(at, _)| orientation.apply(at));
    alive.map(|at| 1usize << (4 - 3 * at.y - at.x)).sum()
}

/// Names objects under one rule.
pub struct Namer {
    orientations: Vec<Orientation>,
    strobes: bool,
    limits: Limits,
}

impl Namer {
    pub fn new(rule: &TwoStateRule, lattice: Lattice, limits: Limits) -> Self {
        Self { orientations: lattice.orientations(rule), strobes: rule.strobes(), limits }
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
