//! One small pattern at a time, a generation at a time: for searches that look at every step.

use life_domain::{Phase, TwoStateRule};

use crate::kernel::Kernel;
pub use crate::kernel::strip::Extent;
use crate::vectors::{WORDS, best_level};

/// Steps strips of cells that are 64 wide. A word is a row, and its lowest bit is the leftmost.
pub struct StripStepper(Kernel);

impl StripStepper {
    /// Rows are stepped this many at once.
    pub const ROWS: usize = WORDS;

    #[must_use]
    pub fn new(rule: &TwoStateRule) -> Self {
        Self(Kernel::new(rule, best_level(), usize::MAX))
    }

    /// Fills `to`, which has a multiple of [`Self::ROWS`] rows, with the generation after `from`.
    /// That starts a row higher, and ends a row lower.
    #[inline]
    pub fn step(&self, from: &[u64], to: &mut [u64], phase: Phase) -> Extent {
        self.0.step_strip(from, to, phase)
    }
}
