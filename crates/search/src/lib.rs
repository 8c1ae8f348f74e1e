//! Life backwards and sideways: the parents of a pattern, and the patterns that recur in a box.
//!
//! Both are stated as a `problem`: unknown cells in some generations, tied together by the rule.
//! A `race` sets several solvers on it, and the first to finish decides. `depth_first` is quickest
//! in small and narrow boxes, and `sat` learns from its dead ends. Whatever they find is run
//! forwards with the domain's own `next_generation` before anybody sees it.

mod board;
mod deductions;
mod depth_first;
mod limits;
mod meeting;
mod periodic;
mod predecessor;
mod problem;
mod race;
mod sat;
mod solver;
mod symmetry;
#[cfg(test)]
mod tests;

pub use limits::{Limits, SearchError};
pub use periodic::{Ending, PeriodicSearch};
pub use predecessor::{Ancestry, PredecessorSearch};
pub use symmetry::Symmetry;
