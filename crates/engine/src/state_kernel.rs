//! The rule on cells of a byte each, for more states than two or a wider neighbourhood.
//!
//! `sums` steps the range rules. Any other rule is asked about a neighbourhood once, and `memo`
//! remembers the answer.

mod canvas;
mod memo;
mod sums;

use std::sync::OnceLock;

use fearless_simd::Level;
use life_domain::{Phase, Rect, Rule};

pub use canvas::{Canvas, MAX_WIDTH};
pub use memo::Memo;
use sums::RangeSum;

pub struct StateKernel {
    level: Level,
    /// One of either kind for each phase of the rule.
    sums: Vec<RangeSum>,
    /// Each is made on first use, as it is large.
    memos: Vec<(Rule, OnceLock<Memo>)>,
    reach: usize,
    states: usize,
    is_triangular: bool,
}

impl StateKernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let halves = if let Rule::Alternating(rule) = rule {
            rule.halves()
        } else {
            std::slice::from_ref(rule)
        };
        let ranges = || {
            halves.iter().filter_map(|it| if let Rule::Range(it) = it { Some(&**it) } else { None })
        };
        let (sums, memos) = if ranges().any(|it| it.nearest_rule().is_none_or(|base| base.lives(0)))
        {
            (ranges().flat_map(RangeSum::phases_of).collect(), Vec::new())
        } else {
            (Vec::new(), halves.iter().map(|it| (it.clone(), OnceLock::new())).collect())
        };
        let (reach, states, is_triangular) = (rule.reach(), rule.states(), rule.is_triangular());
        Self { level, sums, memos, reach, states, is_triangular }
    }

    pub fn memo(&self, phase: Phase) -> &Memo {
        let (rule, memo) = &self.memos[phase.index()];
        memo.get_or_init(|| Memo::new(rule))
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
        2 + self.sums.iter().map(RangeSum::bytes_per_cell).max().unwrap_or(0)
    }

    /// Makes the canvas a dead rectangle.
    pub fn clear(&self, canvas: &mut Canvas, frame: Rect) {
        let stride = self.sums.first().map_or(MAX_WIDTH, |sum| sum.stride_for(frame.columns()));
        canvas.clear(frame, stride);
    }

    /// Each generation spoils as many cells at every edge of the canvas as the rule reaches.
    /// Nothing is born outside `open`.
    pub fn advance(&self, canvas: &mut Canvas, generations: usize, open: Rect, phase: Phase) {
        let open = open.within(canvas.frame);
        if self.memos.len() == 1 {
            return self.memo(phase).advance(self.level, canvas, generations, open);
        }
        for done in 0..generations {
            let phase = phase.after(done);
            if let Some(sum) = self.sums.get(phase.index()) {
                sum.step(self.level, canvas, done + 1, phase);
                canvas.keep_only(open);
            } else {
                self.memo(phase).advance(self.level, canvas, 1, open);
            }
        }
    }
}
