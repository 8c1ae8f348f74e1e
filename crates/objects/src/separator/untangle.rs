//! Objects that are about to meet, which no look at their future can tell apart.

use life_domain::Phase;

use super::{Separator, Survey};
use crate::{Cells, Object, clusters};

const MAX_PERIOD: usize = 32;

/// A larger lump is chaos, and trying each of its pieces would be slow.
const MAX_LUMP: usize = 1 << 14;

impl Separator {
    /// Takes the pieces that would recur alone, whatever is about to hit them. Pieces that are near
    /// each other are tried together first, then one by one, and then together again, which finds a
    /// ship with loose sparks once its neighbour is gone.
    pub fn untangle(&mut self, cells: Cells, phase: Phase) -> Survey {
        let mut survey = Survey { objects: Vec::new(), restless: vec![cells] };
        for gap in [self.reach.cells, self.reach.cells / 2, self.reach.cells] {
            let restless = std::mem::take(&mut survey.restless);
            let cells: Cells = restless.iter().flat_map(Cells::with_states).collect();
            for piece in clusters::near(&cells, gap) {
                match self.object(piece.clone(), phase, MAX_PERIOD) {
                    Some(object) => survey.objects.push(object),
                    None => survey.restless.push(piece),
                }
            }
        }
        survey
    }

    /// The survey, with those lumps taken apart that are only ships and what they are about to hit.
    pub fn with_approaching(&mut self, mut survey: Survey, phase: Phase) -> Survey {
        survey.restless.retain(|lump| {
            self.approaching(lump, phase).map(|objects| survey.objects.extend(objects)).is_none()
        });
        survey
    }

    /// Pieces of chaos can look like objects, but those have seldom come there in peace.
    fn approaching(&mut self, lump: &Cells, phase: Phase) -> Option<Vec<Object>> {
        let Survey { objects, restless } =
            (lump.len() <= MAX_LUMP).then(|| self.untangle(lump.clone(), phase))?;
        if !restless.is_empty() || !objects.iter().any(|it| it.species.track.moves()) {
            return None;
        }
        let mut earlier: Vec<_> = objects.iter().flat_map(|it| it.cells_after(-1)).collect();
        earlier.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        earlier.dedup_by_key(|&mut (at, _)| at);
        self.universe.load(&earlier.into_iter().collect(), phase.previous());
        self.universe.advance(1);
        (self.universe.cells() == *lump).then_some(objects)
    }
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Position, Rule};

    use super::*;

    /// The populations of the objects, and how many lumps are left.
    fn listed(picture: &str) -> (Vec<usize>, usize) {
        let (rule, origin) = (Rule::life(), Position::default());
        let cells = Cells::listed(&Pattern::drawn(picture), &origin).unwrap();
        let mut separator = Separator::new(&rule);
        let survey = separator.quick_survey(cells, rule.first_phase());
        let Survey { objects, restless } = separator.with_approaching(survey, rule.first_phase());
        (objects.iter().map(|it| it.cells_after(0).count()).collect(), restless.len())
    }

    #[test]
    fn a_glider_is_listed_until_it_hits() {
        assert_eq!(listed(".#.... ..#... ###... ...... ....## ....##"), (vec![5, 4], 0));
        assert_eq!(listed(".#... ..#.. ###.. ...## ...##"), (vec![], 1));
    }
}
