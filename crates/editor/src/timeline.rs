//! The run so far, with its edits. It outlasts going back, until the world takes another way.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::series::share;
use crate::snapshots::EditLog;
use crate::{CommandResult, Editor, Series};

/// A key moves along the timeline by one part in this many.
const PARTS: u8 = 20;

const PRECISION: u16 = 10_000;

pub struct Timeline {
    pub edit_log: EditLog,
    pub series: Series,
}

impl Editor {
    #[must_use]
    pub fn series(&self) -> &Series {
        &self.timeline.series
    }

    /// Where the present lies in the series' span, from 0 to 1.
    #[must_use]
    pub fn place_in_run(&self) -> f32 {
        let (first, last) = self.span();
        share(&((&self.world().generation).max(&first) - &first), &(last - &first))
    }

    /// To be called whenever the present has changed.
    pub(crate) fn extend_timeline(&mut self) {
        let (present, timeline) = (&self.present, &mut self.timeline);
        let (generation, start) = (present.snapshot.generation(), present.edit_log.start());
        let origin = timeline.edit_log.origin_of(generation);
        if origin.is_none_or(|origin| origin.revision != present.snapshot.revision) {
            if start.revision == timeline.edit_log.start().revision {
                let parting = timeline.edit_log.parting_from(&present.edit_log);
                timeline.series.forget_from(parting.unwrap_or(generation).min(generation));
            } else {
                timeline.series = Series::default();
            }
            timeline.series.record(&start.world);
            timeline.edit_log = present.edit_log.clone();
        }
        timeline.series.record(&present.snapshot.world);
    }

    pub(crate) fn seek(&mut self, place: f32) -> CommandResult {
        let (first, last) = self.span();
        let parts = (place.clamp(0.0, 1.0) * f32::from(PRECISION)).round().to_u16().unwrap_or(0);
        self.go_along_timeline(((last - &first) * parts + PRECISION / 2) / PRECISION + first)
    }

    pub(crate) fn seek_by_a_part(&mut self, is_forwards: bool) -> CommandResult {
        let ((first, last), now) = (self.span(), self.step_base());
        let part = ((&last - &first) / PARTS).max(1u8.into());
        let goal = if is_forwards { now + part } else { now.max(part.clone()) - part };
        self.go_along_timeline(goal.clamp(first, last))
    }

    fn span(&self) -> (BigUint, BigUint) {
        let now = &self.world().generation;
        let (first, last) = self.series().span().unwrap_or((now, now));
        (first.clone(), last.clone())
    }
}
