//! When the steps of a run are due.

use std::mem;
use std::time::Duration;

/// Lateness up to this is made up for, so that the rate holds on a screen that cannot show every
/// step.
const MAX_ARREARS: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Pace {
    /// When the last step was due.
    last_step: Option<Duration>,
    was_held: bool,
}

pub enum Due {
    Steps(u32),
    In(Duration),
}

impl Pace {
    /// The time for which a run is held is not made up for.
    pub fn hold(&mut self) {
        self.was_held = true;
    }

    /// Counts the steps that it names as taken.
    pub fn take(&mut self, now: Duration, interval: Duration) -> Due {
        let arrears = if mem::take(&mut self.was_held) { Duration::ZERO } else { MAX_ARREARS };
        let next = self.last_step.map_or(now, |last| last + interval);
        if now < next {
            return Due::In(next.saturating_sub(now));
        }
        let (mut last, mut steps) = (next.max(now.saturating_sub(arrears)), 1);
        while last + interval <= now {
            (last, steps) = (last + interval, steps + 1);
        }
        self.last_step = Some(last);
        Due::Steps(steps)
    }
}
