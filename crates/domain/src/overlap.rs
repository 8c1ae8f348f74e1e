//! Laying one grid on another.

use crate::{Coordinates, Grid};

/// Lays `front` on `back` with its top-left cell at `corner`. A cell is alive if it is alive in
/// either, and what overhangs `back` is left out.
#[must_use]
pub fn overlap(mut back: Grid, front: &Grid, corner: Coordinates) -> Grid {
    for (at, word) in front.words() {
        back.add_word(corner + at, word);
    }
    back
}
