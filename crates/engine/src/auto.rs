//! Choosing the engine, and choosing again as the pattern changes.

mod engines;
mod estimate;
mod grid;
mod plane;
mod schedule;
mod trial;

pub use grid::GridChooser;
pub use plane::PlaneChooser;
