//! The order in which a solver takes the cells of a box.
//!
//! It goes along the box, so that a guess is soon followed by all that it bears on. The front slants
//! by a quarter of a line a cell, which shows dead ends sooner than a straight or a steeper one does,
//! and it moves with a ship from one generation to the next.

use life_domain::Coordinates;

use super::PeriodicSearch;
use crate::symmetry::Symmetry;

#[derive(Clone, Copy)]
pub struct Sweep {
    /// Whether the lines across the box are rows, and not columns.
    by_rows: bool,
    is_backwards: bool,
}

impl Sweep {
    /// The lines are as short as can be. Unless it is reversed, it starts at a ship's head.
    pub fn new(search: &PeriodicSearch, is_reversed: bool) -> Self {
        let (size, movement) = (search.size, search.movement);
        let [width, height] = match search.symmetry {
            Symmetry::LeftRight => [size.width(), 2 * size.height()],
            Symmetry::TopBottom => [2 * size.width(), size.height()],
            _ => [size.width(), size.height()],
        };
        let by_rows = (height, movement.y.abs()) > (width, movement.x.abs());
        let heads_on = if by_rows { movement.y > 0 } else { movement.x > 0 };
        Self { by_rows, is_backwards: heads_on != is_reversed }
    }

    /// The mirror that keeps each line in its place.
    pub fn mirror(self) -> Symmetry {
        if self.by_rows { Symmetry::LeftRight } else { Symmetry::TopBottom }
    }

    /// Whether a movement leads away from the first line.
    pub fn starts_at_the_tail(self, movement: Coordinates) -> bool {
        let along = if self.by_rows { movement.y } else { movement.x };
        along != 0 && (along > 0) != self.is_backwards
    }

    /// The line at the end that it starts from.
    pub fn first_line(self, search: &PeriodicSearch) -> Vec<Coordinates> {
        let (width, height) = (search.size.width(), search.size.height());
        let (count, length) = if self.by_rows { (height, width) } else { (width, height) };
        let line = if self.is_backwards { count - 1 } else { 0 };
        let cell = |at| if self.by_rows { (at, line) } else { (line, at) };
        (0..length).map(cell).map(|(x, y)| Coordinates::new(x, y)).collect()
    }

    /// Every generation of every cell.
    pub fn cells(self, search: &PeriodicSearch) -> Vec<(i64, Coordinates)> {
        let period = i64::from(search.period.get());
        let parts = |at: Coordinates| if self.by_rows { (at.y, at.x) } else { (at.x, at.y) };
        // Within a line too, a ship is best begun at its head.
        let sideways = if parts(search.movement).1 > 0 { -1 } else { 1 };
        let progress = |at| {
            let (line, within) = parts(at);
            4 * if self.is_backwards { -line } else { line } + sideways * within
        };
        let generations = |at| (0..period).map(move |generation| (generation, at));
        let mut cells: Vec<_> = search.size.coordinates().flat_map(generations).collect();
        cells.sort_by_key(|&(generation, at)| {
            (progress(at) * period - progress(search.movement) * generation, sideways * parts(at).1)
        });
        cells
    }
}
