//! Between the bands and a pattern, a few rows at a time, so that no third copy of the cells is held.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use life_domain::{Columns, Edges, Halt, Node, Pattern, Position, Rows, Size};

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
                let (grid, into) = (grid.map_err(|_| Halt::OutOfMemory)?, band.rows_mut(rows));
                for (rows, into) in
                    grid.rows().chunks(64).zip(into.chunks_mut(64 * layout.stride()))
                {
                    layout.pack(rows, into);
                }
                for row in into.chunks_exact_mut(layout.stride()) {
                    dispatch!(Level::baseline(), simd => layout.stitch(simd, row, wraps));
                }
                Ok(())
            });
        });
        parts.into_iter().try_for_each(|(_, outcome)| outcome)
    }

    /// The cells, with the top-left one at `corner`.
    pub(super) fn pattern_at(&self, corner: &Position) -> Pattern {
        self.pattern_of(0..self.size.rows()).translated(corner)
    }

    /// The cells of some rows, with the top-left one at the origin.
    pub(super) fn pattern_of(&self, rows: Range<usize>) -> Pattern {
        let mut leaves = Vec::new();
        for (row, top) in (0..).zip(rows.clone().step_by(64)) {
            let rows: Vec<_> = (top..rows.end).take(64).map(|y| self.row(y)).collect();
            self.layout.unpack(&rows, |index, block| {
                leaves.push(((index.cast_signed() as i64, row), Node::leaf(block)));
            });
        }
        Pattern::from_leaves(leaves)
    }
}

fn pieces(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(ROWS_AT_ONCE).map(move |top| top..rows.end.min(top + ROWS_AT_ONCE))
}

fn size_of_rows(whole: Size, rows: &Range<usize>) -> Size {
    Size::new(Rows(rows.len() as u64), Columns(whole.columns() as u64)).expect("a part of a size")
}
