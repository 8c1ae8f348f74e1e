//! A finite rectangle of cells.

use std::fmt::{self, Write};

use crate::limits::MAX_PACKED_BYTES;
use crate::{Cell, Columns, Coordinates, Node, Row, Rows, Size, TooLarge};

/// Rows of packed bits. Coordinates count from the top-left cell.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    rows: Vec<Row>,
}

impl Grid {
    /// # Errors
    /// When the grid would take more than [`MAX_PACKED_BYTES`].
    pub fn dead(size: Size) -> Result<Self, TooLarge> {
        if Self::bytes(size) > MAX_PACKED_BYTES {
            return Err(TooLarge::Grid {
                columns: size.columns() as u64,
                rows: size.rows() as u64,
            });
        }
        Ok(Self { size, rows: vec![Row::dead(size.columns()); size.rows()] })
    }

    /// The cells of one block of a pattern.
    pub(crate) fn of_leaf(leaf: &Node) -> Self {
        let size = Size::new(Rows(64), Columns(64)).expect("64 is a valid side");
        let mut grid = Self { size, rows: vec![Row::dead(64); 64] };
        grid.rows.iter_mut().zip(leaf.block()).for_each(|(row, &word)| row.add_word(0, word));
        if leaf.highest_state() > Cell::ALIVE {
            let states = leaf.states().into_iter().flatten();
            size.coordinates().zip(states).for_each(|(at, state)| grid.set(at, Cell(state)));
        }
        grid
    }

    /// The memory that a grid of this size takes.
    #[must_use]
    pub fn bytes(size: Size) -> u64 {
        const ROW_OVERHEAD: u64 = 64;
        size.rows() as u64 * (size.columns().div_ceil(64) as u64 * 8 + ROW_OVERHEAD)
    }

    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    #[must_use]
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The cell at a place. Outside the grid, cells are dead.
    #[must_use]
    pub fn cell(&self, at: Coordinates) -> Cell {
        match (usize::try_from(at.x), usize::try_from(at.y)) {
            (Ok(x), Ok(y)) if y < self.rows.len() => self.rows[y].cell(x),
            _ => Cell::DEAD,
        }
    }

    /// Sets the cell at a place, if the grid has one there.
    pub fn set(&mut self, at: Coordinates, cell: Cell) {
        if let (Ok(x), Some(row)) = (usize::try_from(at.x), self.row_mut(at.y)) {
            row.set(x, cell);
        }
    }

    /// Brings to life the cells of `word`, from `at` rightwards, as far as the grid has them.
    pub fn add_word(&mut self, at: Coordinates, word: u64) {
        if let Some(row) = self.row_mut(at.y) {
            row.add_word(at.x, word);
        }
    }

    /// Every word of the grid, with the place of its first cell.
    pub fn words(&self) -> impl Iterator<Item = (Coordinates, u64)> {
        (0..).zip(&self.rows).flat_map(|(y, row)| {
            (0..)
                .zip(row.words())
                .map(move |(index, &word)| (Coordinates::new(64 * index, y), word))
        })
    }

    /// The cells in a state above 1, each with its place.
    pub fn higher_cells(&self) -> impl Iterator<Item = (Coordinates, Cell)> {
        (0..).zip(&self.rows).flat_map(|(y, row)| {
            row.higher_cells().map(move |(x, cell)| (Coordinates::new(x, y), cell))
        })
    }

    #[must_use]
    pub fn population(&self) -> u64 {
        self.rows.iter().map(Row::population).sum()
    }

    fn row_mut(&mut self, y: i64) -> Option<&mut Row> {
        self.rows.get_mut(usize::try_from(y).ok()?)
    }
}

/// A line a row, with `.` for a dead cell and `#` for a live one. States from 2 are a digit or a
/// letter, and `*` once those run out.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.rows {
            let line: String = row.cells().map(symbol).collect();
            f.write_str(&line)?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

fn symbol(cell: Cell) -> char {
    match cell {
        Cell::DEAD => '.',
        Cell::ALIVE => '#',
        Cell(state) => char::from_digit(state.into(), 36).unwrap_or('*'),
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}\n{self}", self.size)
    }
}
