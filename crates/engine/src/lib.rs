//! Universes that are fast.
//!
//! One vector `kernel` knows the rule. Three engines feed it: `dense` every cell, `tiles` the
//! active ones, and `hashlife` those that it has not seen before. `auto` moves a pattern between
//! them, `seams` bends the plane into a bounded grid, and `universe` drives whichever was chosen.
//!
//! Rules with more states or a wider neighbourhood are kept at a byte a cell. Their
//! `state_kernel` is fed by `byte_tiles` and by the same `hashlife`.

#![expect(
    clippy::inline_always,
    reason = "vector code must be inlined into the entry point that enables its instructions"
)]

mod auto;
mod bits;
mod byte_tiles;
mod context;
mod cycles;
mod dense;
mod hashlife;
mod kernel;
mod options;
mod prefetch;
mod rect;
mod seams;
mod simulation;
mod state_kernel;
mod stepper;
mod surface;
#[cfg(test)]
mod tests;
mod thresholds;
mod tiles;
mod universe;

pub use options::{Engine, Options};
pub use simulation::Simulation;
pub use tiles::{Cluster, Front, Outline, SmallUniverse, Trace};
pub use universe::universe;
