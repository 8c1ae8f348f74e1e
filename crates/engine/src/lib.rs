//! Universes that are fast.
//!
//! One vector `kernel` knows the rule, for most rules through a `circuit` and code `generated` from
//! it. Three engines feed it: `dense` every cell, `tiles` the active ones, and `hashlife` those that
//! it has not seen before. `seams` bends the plane into a bounded grid. `engines` lists them, the
//! `chooser` moves a pattern between them, and `universe` drives whichever was chosen.
//!
//! Rule tables and rules with a wider neighbourhood are kept at a byte a cell. Their
//! `state_kernel` is fed by `byte_tiles` and by the same `hashlife`.

#![expect(
    clippy::inline_always,
    reason = "vector code must be inlined into the entry point that enables its instructions"
)]

mod bits;
mod boards;
mod byte_tiles;
mod chooser;
#[cfg(target_arch = "x86_64")]
mod circuit;
mod context;
mod cycles;
mod dense;
mod engines;
#[cfg_attr(not(target_arch = "x86_64"), path = "generated/absent.rs")]
mod generated;
mod hashlife;
mod kernel;
mod offer;
mod options;
mod prefetch;
mod seams;
mod simulation;
mod state_kernel;
mod stepper;
mod strips;
mod surface;
#[cfg(test)]
mod tests;
mod thresholds;
mod tiles;
mod universe;
mod vectors;
mod whole_board;

pub use boards::BoardStepper;
pub use byte_tiles::SmallByteUniverse;
pub use options::{Engine, Options};
pub use simulation::Simulation;
pub use strips::{Extent, StripStepper};
pub use tiles::{Cluster, Front, Outline, SmallUniverse, Trace};
pub use universe::universe;
