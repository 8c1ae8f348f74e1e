//! The cells that a kernel works on.

use life_domain::Rect;

/// The widest canvas for a rule of the nearest neighbours.
pub const MAX_WIDTH: usize = 128;

/// A rectangle of cells that is being stepped, and the memory that this takes.
#[derive(Default)]
pub struct Canvas {
    pub frame: Rect,
    /// Rows are `stride` apart, from `MARGIN` on.
    pub(super) cells: Vec<u8>,
    pub(super) stride: usize,
    pub(super) spare: Vec<u8>,
    /// Room for sums of any width.
    pub(super) sums: Vec<u32>,
    /// The place among those of each term of a sum, and its weight.
    pub(super) terms: Vec<Vec<(usize, i32)>>,
}

/// Bytes before and after the cells, so that whole vectors can be read and written at their ends.
pub(super) const MARGIN: usize = 256;

impl Canvas {
    pub(super) fn clear(&mut self, frame: Rect, stride: usize) {
        (self.frame, self.stride) = (frame, stride);
        let length = stride * frame.rows() + 2 * MARGIN;
        self.cells.clear();
        self.cells.resize(length, 0);
        self.spare.resize(length, 0);
    }

    /// Each row of a rectangle inside the frame.
    pub fn rows(&self, rect: Rect) -> impl Iterator<Item = &[u8]> {
        let (columns, rows) = rect.indices_in(self.frame);
        let all = self.cells[MARGIN..].chunks_exact(self.stride);
        all.take(rows.end).skip(rows.start).map(move |row| &row[columns.clone()])
    }

    pub fn rows_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u8]> {
        let (columns, rows) = rect.indices_in(self.frame);
        let all = self.cells[MARGIN..].chunks_exact_mut(self.stride);
        all.take(rows.end).skip(rows.start).map(move |row| &mut row[columns.clone()])
    }

    /// Kills the cells of the frame that lie outside a rectangle.
    pub(super) fn keep_only(&mut self, kept: Rect) {
        let frame = self.frame;
        let outside = [
            Rect { bottom: kept.top, ..frame },
            Rect { top: kept.bottom, ..frame },
            Rect { right: kept.left, ..frame },
            Rect { left: kept.right, ..frame },
        ];
        for side in outside.into_iter().filter(|side| !side.is_empty()) {
            self.rows_mut(side).for_each(|row| row.fill(0));
        }
    }
}
