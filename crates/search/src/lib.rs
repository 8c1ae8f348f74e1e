//! Life backwards and sideways: the parents of a pattern, the patterns that recur in a box, and
//! `ships` of any length, which has a method of its own.
//!
//! The first two are stated as a `problem`: unknown cells in some generations, tied together by the rule.
//! A `race` sets several solvers on it, and the first to finish decides. `depth_first` is quickest
//! in small and narrow boxes, and `sat` in roomy ones. Whatever they find is run
//! forwards with the domain's own `next_generation` before anybody sees it.

mod board;
mod cycle;
mod deductions;
mod depth_first;
mod limits;
mod meeting;
mod periodic;
mod predecessor;
mod problem;
mod race;
mod sat;
mod ships;
mod solver;
mod symmetry;
#[cfg(test)]
mod tests;

pub use limits::{Limits, SearchError};
pub use periodic::{Conclusion, Ending, PeriodicSearch, Template, TemplateError};
pub use predecessor::{Ancestry, PredecessorSearch};
pub use ships::{
    Hunt, Share, ShipSearch, ShipSymmetry, Speed, SpeedError, Status, Step, UnusableState,
};
pub use symmetry::Symmetry;
