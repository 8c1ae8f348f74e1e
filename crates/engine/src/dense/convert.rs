//! Between the bands and a pattern, a few rows at a time, so that no third copy of the cells is held.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use life_domain::{Columns, Edges, Grid, Halt, Node, Pattern, Position, Rows, Size};

use super::Dense;

/// A whole number of blocks.
const ROWS_AT_ONCE: usize = 256;

impl Dense {
    /// Replaces the cells with those of a pattern, from `corner` on.
    pub(super) fn load_at(&mut self, pattern: &Pattern, corner: &Position) -> Result<(), Halt> {
        let (layout, size, wraps) = (self.layout, self.size, self.edges == Edges::Torus);
        let mut parts: Vec<_> = self.bands.iter_mut().map(|band| (band, Ok(()))).collect();
        self.context.for_each(&mut parts, |(band, outcome)| {
            *outcome = pieces(band.rows()).try_for_each(|rows| {
                let corner = corner + &Position::new(0, rows.start);
                let grid = pattern.to_grid(&corner, size_of_rows(size, &rows));
                for (y, cells) in rows.zip(grid.map_err(|_| Halt::OutOfMemory)?.rows()) {
                    let row = band.row_mut(y.cast_signed());
                    layout.pack(cells.words(), row);
                    dispatch!(Level::baseline(), simd => layout.stitch(simd, row, wraps));
                }
                Ok(())
            });
        });
        parts.into_iter().try_for_each(|(_, outcome)| outcome)
    }

    /// The cells, with the top-left one at `corner`.
    pub(super) fn pattern_at(&self, corner: &Position) -> Pattern {
        let leaves = pieces(0..self.size.rows()).flat_map(|rows| {
            let top = rows.start.cast_signed() as i64 / 64;
            let leaves = self.grid_of(rows).leaves().collect::<Vec<(_, Node)>>();
            leaves.into_iter().map(move |((column, row), leaf)| ((column, top + row), leaf))
        });
        Pattern::from_leaves(leaves.collect()).translated(corner)
    }

    /// Some rows, of which there is at least one.
    pub(super) fn grid_of(&self, rows: Range<usize>) -> Grid {
        let mut grid = Grid::dead(size_of_rows(self.size, &rows)).expect("the whole grid fits");
        let share = rows.len().div_ceil(self.bands.len());
        let mut parts: Vec<_> =
            rows.step_by(share).zip(grid.rows_mut().chunks_mut(share)).collect();
        self.context.for_each(&mut parts, |(top, rows)| {
            for (y, row) in (*top..).zip(rows.iter_mut()) {
                self.layout.unpack(self.row(y), row);
            }
        });
        grid
    }
}

fn pieces(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(ROWS_AT_ONCE).map(move |top| top..rows.end.min(top + ROWS_AT_ONCE))
}

fn size_of_rows(whole: Size, rows: &Range<usize>) -> Size {
    Size::new(Rows(rows.len() as u64), Columns(whole.columns() as u64)).expect("a part of a size")
}
