//! What an engine tells the chooser about itself, and what it is told about the cells.

use life_domain::{Bounds, Halt, Pattern};

use crate::stepper::{Activity, Stepper};

/// An engine that can run some rule on some surface.
pub trait Offer: Send {
    fn expect(&self, outlook: &Outlook) -> Cost;

    /// The engine, without any cells yet.
    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    /// For a generation, roughly. It is infinite if the cells would not fit.
    Seconds(f64),
    /// Only a trial can tell. That is worth this share of the time that the run has yet to take.
    Unknown { share: f64 },
}

/// What is known of the cells without much work.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub bounds: Bounds,
    pub activity: Activity,
    /// How many times as much is changing as at about half the time, once that is known.
    pub trend: Option<f64>,
    /// Whether they began as many copies of few different blocks.
    pub is_regular: bool,
    /// The generations that the caller asks for at a time.
    pub request: usize,
}

impl Outlook {
    /// Of cells that have not run yet, all of which are taken to change.
    pub fn of(pattern: &Pattern, request: usize) -> Self {
        let blocks = pattern.live_blocks();
        Self {
            bounds: pattern
                .bounds()
                .unwrap_or_else(|| Bounds::new(pattern.corner().clone(), 1u8, 1u8)),
            activity: Activity::of(pattern),
            trend: None,
            is_regular: blocks > 4096 && blocks > 4 * pattern.distinct_blocks(),
            request,
        }
    }

    /// From one engine to another.
    pub fn seconds_to_move(&self) -> f64 {
        2e-5 + self.activity.occupied * 1.5e-9
    }
}

#[expect(clippy::cast_precision_loss, reason = "for estimates")]
pub fn roughly(count: impl TryInto<u64>) -> f64 {
    count.try_into().map_or(f64::INFINITY, |count| count as f64)
}
