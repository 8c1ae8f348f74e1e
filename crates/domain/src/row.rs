//! One line of a grid, a bit a cell.

use crate::Cell;

/// Cells packed 64 to a word. The bits past the last cell are always zero.
#[derive(Clone, Debug)]
pub struct Row {
    words: Box<[u64]>,
    /// Each live cell's state less one. It is empty until a state above 1 is set.
    higher: Box<[u8]>,
    columns: usize,
}

impl Row {
    #[must_use]
    pub fn dead(columns: usize) -> Self {
        Self { words: vec![0; columns.div_ceil(64)].into(), higher: Box::default(), columns }
    }

    /// The cell in column `x`. Past the end, cells are dead.
    #[must_use]
    pub fn cell(&self, x: usize) -> Cell {
        let alive = self.words.get(x / 64).is_some_and(|word| word >> (x % 64) & 1 == 1);
        Cell(u8::from(alive) + self.higher.get(x).unwrap_or(&0))
    }

    /// Sets the cell in column `x`, if there is one.
    pub fn set(&mut self, x: usize, cell: Cell) {
        if x < self.columns {
            let word = &mut self.words[x / 64];
            *word = *word & !(1 << (x % 64)) | u64::from(cell.is_alive()) << (x % 64);
            if cell > Cell::ALIVE && self.higher.is_empty() {
                self.higher = vec![0; self.columns].into();
            }
            if let Some(higher) = self.higher.get_mut(x) {
                *higher = cell.0.saturating_sub(1);
            }
        }
    }

    /// Brings to life the cells of `word`, whose lowest bit lies in column `x`. Those that fall
    /// off either end are dropped.
    pub fn add_word(&mut self, x: i64, word: u64) {
        for (index, bits) in split_at_word_border(x, word) {
            if let Some(index) = usize::try_from(index).ok().filter(|&i| i < self.words.len()) {
                let spare = (64 * (index + 1)).saturating_sub(self.columns);
                self.words[index] |= bits & u64::MAX >> spare;
            }
        }
    }

    #[must_use]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.columns).map(|x| self.cell(x))
    }

    /// The cells in a state above 1, each with its column.
    pub fn higher_cells(&self) -> impl Iterator<Item = (i64, Cell)> {
        (0..).zip(&self.higher).filter(|&(_, &higher)| higher > 0).map(|(x, it)| (x, Cell(it + 1)))
    }

    #[must_use]
    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        (self.columns, &self.words) == (other.columns, &other.words)
            && self.higher_cells().eq(other.higher_cells())
    }
}

impl Eq for Row {}

/// The two aligned words, each with its index, that hold the 64 cells from column `x` on.
pub(crate) fn split_at_word_border(x: i64, word: u64) -> [(i64, u64); 2] {
    let (index, shift) = (x >> 6, x & 63);
    [(index, word << shift), (index + 1, word >> 1 >> (63 - shift))]
}
