//! The rule on rows that have been laid one above another, three columns at a time.
//!
//! A laid row has its free cells from bit [`MARGIN`], moved by the strip's slope, and has the
//! nearest cell of its mirror image beside them. A window is three cells of it, as a number.

use std::ops::Range;

use life_domain::TwoStateRule;

use super::strip::{Edge, Row, Strip};

pub const MARGIN: usize = 4;

/// A bit for each of the eight windows.
pub type Windows = u8;

/// The windows whose middle cell lives.
pub const MIDDLE_LIVES: Windows = 0b1100_1100;

/// Some cells of a row whose values are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fixed {
    pub cells: Row,
    pub alive: Row,
}

impl Fixed {
    pub fn whole(row: Row) -> Self {
        Self { cells: Row::MAX, alive: row }
    }

    #[inline]
    pub fn allows(self, row: Row) -> bool {
        row & self.cells == self.alive
    }
}

#[inline]
pub fn window(laid: Row, column: usize) -> usize {
    (laid >> (column - 1) & 7) as usize
}

pub struct Stencil {
    strip: Strip,
    /// For a window above and one in the middle, those below with which the middle cell lives.
    lives: [[Windows; 8]; 8],
    /// For some cells of a window and their values, the windows that agree.
    agreeing: [[Windows; 8]; 8],
}

impl Stencil {
    pub fn new(strip: Strip, rule: &TwoStateRule) -> Self {
        let table = |holds: &dyn Fn(usize, usize, usize) -> bool| {
            let windows = |a, b| (0..8).fold(0, |all, c| all | Windows::from(holds(a, b, c)) << c);
            std::array::from_fn(|a| std::array::from_fn(|b| windows(a, b)))
        };
        // The rule's index has the leftmost cell of a row in the highest bit.
        let read = |window: usize| window.reverse_bits() >> (usize::BITS - 3);
        Self {
            strip,
            lives: table(&|a, b, c| rule.lives(read(a) << 6 | read(b) << 3 | read(c))),
            agreeing: table(&|cells, alive, window| window & cells == alive),
        }
    }

    /// The columns in which the rule must hold, when rows lie up to `rows` from the middle one.
    pub fn columns(&self, rows: usize) -> Range<usize> {
        let slope = if self.strip.speed.is_orthogonal() { 0 } else { rows };
        let first = match self.strip.edge {
            Edge::Odd | Edge::Even => MARGIN,
            Edge::Dead | Edge::Gutter => MARGIN - 1 - slope,
        };
        first..MARGIN + self.strip.columns + slope + 1
    }

    /// The row, with its first free cell in the column `start`.
    #[inline]
    pub fn lay(&self, row: Row, start: usize) -> Row {
        let image = match self.strip.edge {
            Edge::Dead => 0,
            Edge::Odd => (row >> 1 & 1) << 1,
            Edge::Even => (row & 1) << 1,
            Edge::Gutter => row & 1,
        };
        row << start | image << (MARGIN - 2)
    }

    /// All that is fixed in a laid row, which includes the dead cells outside the strip.
    #[inline]
    pub fn lay_fixed(&self, fixed: Fixed, start: usize) -> Fixed {
        let free = self.lay(self.strip.full_row() & !fixed.cells, start);
        Fixed { cells: !free, alive: self.lay(fixed.alive, start) }
    }

    /// The windows that a laid row may have.
    #[inline]
    pub fn windows(&self, laid: Fixed, column: usize) -> Windows {
        let mirrored = match (self.strip.edge, column) {
            (Edge::Even, MARGIN) => 0b1001_1001,
            (Edge::Odd, MARGIN) => 0b1010_0101,
            (Edge::Gutter, _) if column == MARGIN - 1 => 0b1010_0101,
            _ => Windows::MAX,
        };
        mirrored & self.agreeing[window(laid.cells, column)][window(laid.alive, column)]
    }

    /// The windows below two laid rows with which the cell in a column lives.
    #[inline]
    pub fn lives(&self, above: Row, middle: Row, column: usize) -> Windows {
        self.lives[window(above, column)][window(middle, column)]
    }

    /// The windows below two laid rows with which a column becomes that of `result`.
    #[inline]
    pub fn giving(&self, above: Row, middle: Row, result: Row, column: usize) -> Windows {
        let lives = self.lives(above, middle, column);
        if result >> column & 1 == 1 { lives } else { !lives }
    }
}
