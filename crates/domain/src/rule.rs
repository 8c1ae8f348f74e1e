//! Two-state rules of the nearest neighbours.

mod families;
mod hensel;
mod map;
mod names;
mod neighbourhood;
mod notation;
mod spec;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

pub use spec::{RuleError, RuleSpec, is_history};

use crate::Cell;
use notation::Notation;

/// The bit of a neighbourhood's index that is the cell itself.
pub const CENTRE: usize = 0b000_010_000;

/// How many different 3x3 neighbourhoods there are.
pub const NEIGHBOURHOODS: usize = 512;

/// The next state of a cell for each 3x3 neighbourhood.
///
/// A neighbourhood's index holds its cells in reading order, from the highest bit down:
/// NW N NE W C E SW S SE. Two rules are equal when their tables are, however they were written.
#[derive(Clone, Debug)]
pub struct Rule {
    table: [u64; NEIGHBOURHOODS / 64],
    notation: Notation,
}

/// The neighbour counts of a B/S rule: bit n stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    /// Conway's B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
}

impl Rule {
    /// Conway's B3/S23.
    #[must_use]
    pub fn life() -> Self {
        Self::totalistic(Counts::LIFE)
    }

    /// The rule that only counts a cell's eight neighbours.
    #[must_use]
    pub fn totalistic(counts: Counts) -> Self {
        Self::from_fn(|index| {
            let wanted = if index & CENTRE == 0 { counts.birth } else { counts.survival };
            wanted >> (index & !CENTRE).count_ones() & 1 == 1
        })
    }

    /// The rule under which the neighbourhood with each index gives a live cell if `lives` says so.
    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let mut table = [0; NEIGHBOURHOODS / 64];
        for index in (0..NEIGHBOURHOODS).filter(|&index| lives(index)) {
            table[index / 64] |= 1 << (index % 64);
        }
        Self { table, notation: Notation::default() }
    }

    /// Whether the neighbourhood with this index gives a live cell.
    #[must_use]
    pub fn lives(&self, index: usize) -> bool {
        self.table[index / 64] >> (index % 64) & 1 == 1
    }

    /// What becomes of the middle one of nine cells, given in reading order.
    pub fn next_cell(&self, neighbourhood: impl Iterator<Item = Cell>) -> Cell {
        let index = neighbourhood.fold(0, |index, cell| index << 1 | usize::from(cell.is_alive()));
        Cell::from(self.lives(index))
    }

    /// The birth and survival counts, if the count of the eight neighbours is all that matters.
    #[must_use]
    pub fn counts(&self) -> Option<Counts> {
        let counts_for = |centre: usize| {
            (0..=8).fold(0, |counts, n| {
                let ring = (1 << n) - 1;
                counts | u16::from(self.lives((ring & 0xf0) << 1 | centre | ring & 0x0f)) << n
            })
        };
        let counts = Counts { birth: counts_for(0), survival: counts_for(CENTRE) };
        (Self::totalistic(counts).table == self.table).then_some(counts)
    }

    /// Whether the empty background flashes: on in odd generations, off in even ones.
    #[must_use]
    pub fn strobes(&self) -> bool {
        self.lives(0) && !self.lives(NEIGHBOURHOODS - 1)
    }

    /// The rules that the stored cells follow, from an even generation and from an odd one.
    ///
    /// Under a B0 rule the infinite background comes alive, so what is stored, shown and counted
    /// is the cells that differ from it. Neither rule returned gives birth out of nothing, and
    /// without B0 both are this one.
    #[must_use]
    pub fn stored_phases(&self) -> [Self; 2] {
        let flipped = |index: usize| index ^ (NEIGHBOURHOODS - 1);
        if self.strobes() {
            [
                Self::from_fn(|index| !self.lives(index)),
                Self::from_fn(|index| self.lives(flipped(index))),
            ]
        } else if self.lives(0) {
            let reversed = Self::from_fn(|index| !self.lives(flipped(index)));
            [reversed.clone(), reversed]
        } else {
            [self.clone(), self.clone()]
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}
