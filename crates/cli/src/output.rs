//! Results in words, or as JSON.

pub mod identity;
pub mod json;
pub mod objects;
pub mod report;

use life_domain::Bounds;

/// Who reads a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Words,
    /// One object a line.
    Json,
}

/// `3x3 at (1, -2)`.
fn bounds_in_words(Bounds { corner, width, height }: &Bounds) -> String {
    format!("{width}x{height} at ({}, {})", corner.x, corner.y)
}
