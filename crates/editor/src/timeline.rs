//! The run so far. It outlasts going back, until an edit takes the world another way.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::series::Series;
use crate::snapshots::EditLog;
use crate::{CommandResult, Editor};

/// A key moves along the timeline by one part in this many.
const PARTS: u8 = 20;

const PRECISION: u16 = 10_000;

pub struct Timeline {
    /// The edits that the series was counted with.
    pub edit_log: EditLog,
    pub series: Series,
}

impl Editor {
    /// To be called whenever the present has changed.
    pub(crate) fn extend_timeline(&mut self) {
        let (present, timeline) = (&self.present, &mut self.timeline);
        let (generation, start) = (present.snapshot.generation(), present.edit_log.start());
        if timeline.edit_log.last_edit().revision != present.edit_log.last_edit().revision {
            if start.revision == timeline.edit_log.start().revision {
                let parting = timeline.edit_log.parting_from(&present.edit_log);
                timeline.series.forget_from(parting.unwrap_or(generation));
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
        let (first, last) = self.timeline.series.span().unwrap_or((now, now));
        (first.clone(), last.clone())
    }
}
