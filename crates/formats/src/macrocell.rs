//! Macrocell (`.mc`): a quadtree, a node a line, children first. It is never expanded.

mod expected_end;
mod layout;
mod nodes;
mod reader;
mod writer;

pub use reader::read;
pub use writer::write;
