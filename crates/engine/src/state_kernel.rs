//! The rule on cells of a byte each, for more states than two or a wider neighbourhood.
//!
//! `sums` steps the range rules. Any other rule is asked about a neighbourhood once, and `memo`
//! remembers the answer.

mod canvas;
mod memo;
mod sums;

use std::sync::OnceLock;

use fearless_simd::Level;
use life_domain::{Phase, Rule};

use crate::rect::Rect;
pub use canvas::{Canvas, MAX_WIDTH};
pub use memo::Memo;
use sums::RangeSum;

pub struct StateKernel {
    level: Level,
    /// For a range rule, one for each of its phases.
    sums: Vec<RangeSum>,
    rule: Rule,
    /// Made on first use, as it is large and a range rule needs none.
    memo: OnceLock<Memo>,
    reach: usize,
    states: usize,
    is_triangular: bool,
}

impl StateKernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let sums = match rule {
            Rule::Range(rule) if rule.nearest_rule().is_none_or(|base| base.lives(0)) => {
                RangeSum::phases_of(rule)
            }
            _ => Vec::new(),
        };
        let (reach, states, is_triangular) = (rule.reach(), rule.states(), rule.is_triangular());
        let (rule, memo) = (rule.clone(), OnceLock::new());
        Self { level, sums, rule, memo, reach, states, is_triangular }
    }

    pub fn memo(&self) -> &Memo {
        self.memo.get_or_init(|| Memo::new(&self.rule))
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether it sums a range.
    pub fn is_far_reaching(&self) -> bool {
        !self.sums.is_empty()
    }

    /// Whether a cell's parity matters, which a copy across a torus may not keep.
    pub fn is_triangular(&self) -> bool {
        self.is_triangular
    }

    /// The cells that can be stepped in about a millisecond.
    pub fn cells_per_millisecond(&self) -> usize {
        self.sums.first().map_or(1 << 21, |sum| (1 << 26) / sum.operations_per_cell())
    }

    /// The memory that a canvas takes for each cell.
    pub fn bytes_per_cell(&self) -> usize {
        2 + self.sums.first().map_or(0, RangeSum::bytes_per_cell)
    }

    /// Makes the canvas a dead rectangle.
    pub fn clear(&self, canvas: &mut Canvas, frame: Rect) {
        let stride = self.sums.first().map_or(MAX_WIDTH, |sum| sum.stride_for(frame.width()));
        canvas.clear(frame, stride);
    }

    /// Each generation spoils as many cells at every edge of the canvas as the rule reaches.
    /// Nothing is born outside `open`.
    pub fn advance(&self, canvas: &mut Canvas, generations: usize, open: Rect, phase: Phase) {
        let open = open.within(canvas.frame);
        if !self.is_far_reaching() {
            return self.memo().advance(self.level, canvas, generations, open);
        }
        for done in 0..generations {
            self.sums[phase.after(done).index()].step(self.level, canvas, done + 1);
            canvas.keep_only(open);
        }
    }
}
