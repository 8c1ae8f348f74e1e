//! Laying one grid on another.

use crate::{Coordinates, Grid, Size, TooLarge};

/// Lays `front` on `back` with its top-left cell at `corner`. A cell is alive if it is alive in
/// either, and what overhangs `back` is left out.
#[must_use]
pub fn overlap(mut back: Grid, front: &Grid, corner: Coordinates) -> Grid {
    for (at, cell) in front.higher_cells() {
        if !back.cell(corner + at).is_alive() {
            back.set(corner + at, cell);
        }
    }
    for (at, word) in front.words() {
        back.add_word(corner + at, word);
    }
    back
}

impl Grid {
    /// This grid in the middle of a larger one, with an odd spare cell to the right or below.
    /// A side of `size` that is shorter than this grid's cuts it evenly.
    ///
    /// # Errors
    /// When the larger grid does not fit in memory.
    pub fn expanded_from_centre(&self, size: Size) -> Result<Self, TooLarge> {
        let corner = Coordinates::new(
            (size.width() - self.size().width()).div_euclid(2),
            (size.height() - self.size().height()).div_euclid(2),
        );
        Ok(overlap(Self::dead(size)?, self, corner))
    }
}
