//! The rule on cells of a byte each, for more states than two or a wider neighbourhood.
//!
//! `planes` steps Generations and History with the two-state kernel, and `sums` the range rules. Any
//! other rule is asked about a neighbourhood once, and `memo` remembers the answer.

mod canvas;
mod memo;
mod planes;
mod sums;

use fearless_simd::Level;
use life_domain::Rule;
use life_domain::rule::Marks;

use crate::rect::Rect;
pub use canvas::{Canvas, MAX_WIDTH};
pub use memo::Memo;
use planes::PlaneRule;
use sums::RangeSum;

pub struct StateKernel {
    level: Level,
    form: Form,
    memo: Memo,
    reach: usize,
    states: usize,
    strobes: bool,
    is_triangular: bool,
}

enum Form {
    Planes(PlaneRule),
    Memo,
    /// For each parity of the generation.
    Sums(Box<[RangeSum; 2]>),
}

impl StateKernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let states = rule.states();
        let form = match rule {
            Rule::Generations(rule) => {
                Form::Planes(PlaneRule::generations(rule.base(), states, level))
            }
            Rule::Marked(rule) if rule.marks() == Marks::History => {
                Form::Planes(PlaneRule::history(rule.base(), level))
            }
            Rule::Range(rule) => match rule.nearest_rule().filter(|base| !base.lives(0)) {
                Some(base) => Form::Planes(PlaneRule::generations(&base, states, level)),
                None => Form::Sums(Box::new(RangeSum::phases_of(rule))),
            },
            _ => Form::Memo,
        };
        let (reach, strobes, is_triangular) = (rule.reach(), rule.strobes(), rule.is_triangular());
        Self { level, form, memo: Memo::new(rule), reach, states, strobes, is_triangular }
    }

    pub fn memo(&self) -> &Memo {
        &self.memo
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    pub fn states(&self) -> usize {
        self.states
    }

    pub fn strobes(&self) -> bool {
        self.strobes
    }

    /// Whether it sums a range.
    pub fn is_far_reaching(&self) -> bool {
        matches!(self.form, Form::Sums(_))
    }

    /// Whether it looks each cell up by itself.
    pub fn is_table(&self) -> bool {
        matches!(self.form, Form::Memo)
    }

    /// Whether a cell's parity matters, which a copy across a torus may not keep.
    pub fn is_triangular(&self) -> bool {
        self.is_triangular
    }

    /// The cells that can be stepped in about a millisecond.
    pub fn cells_per_millisecond(&self) -> usize {
        match &self.form {
            Form::Planes(_) => 1 << 25,
            Form::Memo => 1 << 21,
            Form::Sums(phases) => (1 << 26) / phases[0].operations_per_cell(),
        }
    }

    /// The memory that a canvas takes for each cell.
    pub fn bytes_per_cell(&self) -> usize {
        2 + if let Form::Sums(phases) = &self.form { phases[0].bytes_per_cell() } else { 0 }
    }

    /// Makes the canvas a dead rectangle.
    pub fn clear(&self, canvas: &mut Canvas, frame: Rect) {
        let stride =
            if self.is_far_reaching() { sums::stride_for(frame.width()) } else { MAX_WIDTH };
        canvas.clear(frame, stride);
    }

    /// Each generation spoils as many cells at every edge of the canvas as the rule reaches.
    /// Nothing is born outside `open`.
    pub fn advance(&self, canvas: &mut Canvas, generations: usize, open: Rect, odd: bool) {
        let open = open.within(canvas.frame);
        match &self.form {
            Form::Planes(rule) => rule.advance(canvas, generations, open),
            Form::Memo => self.memo.advance(self.level, canvas, generations, open),
            Form::Sums(phases) => {
                for done in 0..generations {
                    phases[(usize::from(odd) + done) % 2].step(self.level, canvas, done + 1);
                    canvas.keep_only(open);
                }
            }
        }
    }
}
