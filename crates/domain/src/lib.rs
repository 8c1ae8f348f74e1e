//! The words of Life. Nothing here does I/O.
//!
//! [`next_generation()`] states the game on a [`Grid`] of [`Row`]s of [`Cell`]s, and every
//! engine is held to it. A [`Pattern`] holds cells of any extent, a [`World`] adds the rule, the
//! surface and the generation, and a [`Universe`] is a world that can advance.
//!
//! Everywhere x grows rightwards, y grows downwards, and the lowest bit of a word is its
//! leftmost cell.

pub mod block;
pub mod cell;
pub mod coordinates;
mod digits;
pub mod document;
pub mod drawings;
pub mod grid;
pub mod lattice;
pub mod limits;
pub mod next_generation;
pub mod orientation;
pub mod overlap;
pub mod pattern;
pub mod picture;
pub mod printable;
pub mod rect;
pub mod row;
pub mod rule;
pub mod states;
#[cfg(test)]
mod tests;
pub mod topology;
pub mod transform;
pub mod universe;
pub mod viewport;
pub mod world;

pub use block::Block;
pub use cell::Cell;
pub use coordinates::{Axis, Bounds, Columns, Coordinates, Position, Rows, Size, SizeError};
pub use digits::brief;
pub use document::{Document, Metadata};
pub use grid::Grid;
pub use lattice::Lattice;
pub use limits::TooLarge;
pub use next_generation::next_generation;
pub use orientation::Orientation;
pub use overlap::overlap;
pub use pattern::{Node, Pattern, PatternBuilder};
pub use rect::Rect;
pub use row::Row;
pub use rule::{Phase, Rule, TwoStateRule};
pub use states::States;
pub use topology::{Edges, Topology};
pub use universe::{Halt, Observer, Summary, Universe, Unobserved};
pub use viewport::{Densities, Viewport};
pub use world::{DoesNotFit, World};
