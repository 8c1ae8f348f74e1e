//! The objects among cells that may not all have settled.

use life_domain::Phase;

use super::Separator;
use crate::{Cells, Object, clusters};

/// Short enough that the ships of a stream are not yet in each other's tracks.
const SHIP_SPAN: usize = 8;

/// What is left alone for this long counts as an object, even if it is hit later.
const QUIET_SPAN: usize = 64;

/// What the longest look at clusters may take: see [`crate::Sandbox::work`].
const MAX_WORK: usize = 1 << 25;

#[derive(Default)]
pub struct Survey {
    pub objects: Vec<Object>,
    /// The clusters that do not recur.
    pub restless: Vec<Cells>,
}

impl Separator {
    /// Takes whole oscillators of periods up to `max_period` first, so that their catalysts and
    /// the gliders in their loops are not counted by themselves.
    pub fn survey(&mut self, cells: Cells, phase: Phase, max_period: usize) -> Survey {
        let mut survey = Survey { objects: Vec::new(), restless: vec![cells] };
        if max_period > QUIET_SPAN {
            let span = self.affordable_span(&survey.restless[0], phase, max_period);
            self.take(&mut survey, phase, span, |_| true);
        }
        self.take(&mut survey, phase, SHIP_SPAN, |object| object.species.track.moves());
        self.take(&mut survey, phase, QUIET_SPAN, |_| true);
        survey
    }

    /// The same without the search for long periods.
    pub fn quick_survey(&mut self, cells: Cells, phase: Phase) -> Survey {
        self.survey(cells, phase, QUIET_SPAN)
    }

    fn affordable_span(&mut self, cells: &Cells, phase: Phase, most: usize) -> usize {
        self.universe.load(cells, phase);
        let mut span = SHIP_SPAN;
        while span < most && span.saturating_mul(self.universe.work()) < MAX_WORK {
            self.universe.advance(span / 2);
            span *= 2;
        }
        span
    }

    /// Makes objects of the restless cells that are alone and recur within `span` generations.
    fn take(
        &mut self,
        survey: &mut Survey,
        phase: Phase,
        span: usize,
        wanted: fn(&Object) -> bool,
    ) {
        let restless = std::mem::take(&mut survey.restless);
        let cells: Cells = restless.iter().flat_map(Cells::with_states).collect();
        self.universe.load(&cells, phase);
        for cluster in clusters::of(self.universe.trace(span), self.reach) {
            match self.object(cluster.clone(), phase, span).filter(wanted) {
                Some(object) => survey.objects.push(object),
                None => survey.restless.push(cluster),
            }
        }
    }
}
