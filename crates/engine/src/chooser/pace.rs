//! What the run has cost so far, outside trials, and what the caller asks for. Times are in seconds.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::offer::roughly;
use crate::stepper::{Activity, at_most};

pub fn as_float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e100)
}

#[derive(Default)]
pub struct Pace {
    spent: f64,
    /// The running engine's seconds and generations, both fading with each slice.
    recent: (f64, f64),
    /// What a generation had cost before the last slice.
    earlier_cost: Option<f64>,
    /// That at the last two reviews, the earlier first.
    activities: [Option<Activity>; 2],
    least_slowness: Option<f64>,
    /// The generations of all completed requests, of the last of them, and of the one in hand.
    completed: usize,
    last_request: usize,
    served: usize,
}

impl Pace {
    pub fn spent(&self) -> f64 {
        self.spent
    }

    /// Whether no generation has been done.
    pub fn is_new(&self) -> bool {
        self.completed == 0 && self.served == 0 && self.spent == 0.0
    }

    pub fn record(&mut self, seconds: f64, generations: f64) {
        let kept = if generations > 0.0 { 0.75 } else { 1.0 };
        if generations > 0.0 {
            self.earlier_cost = self.recent_cost();
        }
        self.recent = (self.recent.0 * kept + seconds, self.recent.1 * kept + generations);
        self.spent += seconds;
    }

    pub fn add_time(&mut self, seconds: f64) {
        self.spent += seconds;
    }

    pub fn forget_engine(&mut self) {
        (self.recent, self.earlier_cost) = ((0.0, 0.0), None);
    }

    /// What a generation has lately taken. One slow slice is not believed, as the system may have
    /// run another program in it.
    pub fn cost(&self) -> Option<f64> {
        self.recent_cost().map(|cost| self.earlier_cost.map_or(cost, |it| cost.min(2.0 * it)))
    }

    fn recent_cost(&self) -> Option<f64> {
        (self.recent.1 > 0.0).then(|| self.recent.0 / self.recent.1)
    }

    /// How many times as much is changing as two reviews ago, or one if there were no more. A
    /// replicator's front comes and goes, so the area that it fills counts too, if that is `growing`.
    pub fn trend(&mut self, now: Activity, growing: f64) -> Option<f64> {
        let [earlier, later] = self.activities;
        self.activities = [later, Some(now)];
        let before = earlier.or(later)?;
        let filled = Some(now.occupied / before.occupied.max(1.0)).filter(|&it| it >= growing);
        Some((now.changing / before.changing.max(1.0)).max(filled.unwrap_or(0.0)))
    }

    /// The best that any engine has done against its own estimate, counting this `slowness`.
    pub fn machine_slowness(&mut self, slowness: Option<f64>) -> f64 {
        self.least_slowness = self.least_slowness.into_iter().chain(slowness).reduce(f64::min);
        self.least_slowness.unwrap_or(1.0)
    }

    pub fn serve(&mut self, generations: usize, ends_request: bool) {
        self.served = self.served.saturating_add(generations);
        if ends_request {
            self.last_request = std::mem::take(&mut self.served);
            self.completed = self.completed.saturating_add(self.last_request);
        }
    }

    /// The length of the request of which `most` generations are left, or of a longer one before it.
    pub fn request(&self, most: &BigUint) -> usize {
        self.served.saturating_add(at_most(most, usize::MAX)).max(self.last_request)
    }

    /// How many times as dear as now some generations will be, if the cost grows with the age.
    pub fn rise_over(&self, generations: f64) -> f64 {
        1.0 + generations / (2.0 * roughly(self.completed.saturating_add(self.served).max(1)))
    }

    /// A caller that keeps asking for more, to report or to draw, is expected to go on doing so.
    pub fn generations_to_come(&self, most: &BigUint) -> f64 {
        as_float(most) + 16.0 * roughly(self.completed - self.last_request)
    }
}
