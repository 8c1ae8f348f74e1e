//! Small patterns, a generation at a time: for searches that look at every step.

use life_domain::{Phase, TwoStateRule};

use crate::kernel::Kernel;
use crate::kernel::slices::Slices;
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

    /// Steps 64 patterns at once, with a word for each cell and a bit of it for each pattern. It
    /// fills a rectangle at the start of `to`, from `from`, which starts one row higher and one
    /// column further left. Up to [`Self::ROWS`] more columns and one more row may be stepped too,
    /// and both slices must have room for a row beyond those.
    pub fn step_slices(
        &self,
        (from, to): (&[u64], &mut [u64]),
        stride: usize,
        (columns, rows): (usize, usize),
        phase: Phase,
    ) {
        self.0.step_slices(Slices { from, to, stride, columns, rows }, phase);
    }
}
