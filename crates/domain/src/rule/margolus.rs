//! Margolus rules: the cells are taken in blocks of 2x2, and each block becomes another.
//!
//! The blocks start at even x and y in even generations, and at odd x and y in odd ones. A block's
//! number is NW 1 + NE 2 + SW 4 + SE 8.

use std::fmt;

use crate::{Cell, Coordinates, Phase};

const FULL: u8 = 15;

/// What each block becomes.
pub type BlockTable = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Margolus {
    table: BlockTable,
    /// The generations that it stands for, which say where the blocks start.
    phase: Phase,
}

impl Margolus {
    /// Nothing, if empty space would fill and stay full.
    #[must_use]
    pub fn new(table: BlockTable) -> Option<Self> {
        let rule = Self::in_phase(table, 0);
        (table[0] == 0 || rule.strobes()).then_some(rule)
    }

    fn in_phase(table: BlockTable, index: usize) -> Self {
        Self { table, phase: Phase::first(2).after(index) }
    }

    /// Whether lower-case text is meant as `m0,8,4,…` or as `ms,d0;8;4;…`.
    pub(super) fn looks_like_one(text: &str) -> bool {
        entries(text).is_some_and(|it| it.starts_with(char::is_numeric) && it.contains([',', ';']))
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let fault = "an empty block must stay empty, or else it and a full one must change places";
        Self::new(parse_table(text)?).ok_or_else(|| fault.into())
    }

    #[must_use]
    pub fn table(&self) -> BlockTable {
        self.table
    }

    pub(super) fn strobes(&self) -> bool {
        self.table[0] == FULL && self.table[usize::from(FULL)] == 0
    }

    pub(super) fn next_cell(&self, at: Coordinates, seen_at: impl Fn(Coordinates) -> Cell) -> Cell {
        let seen = self.phase.moved([at.x, at.y].map(|it| it % 2 != 0));
        let [x, y] = seen.place_in_block().map(i64::from);
        let places =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Coordinates::new(dx - x, dy - y));
        let block = places
            .iter()
            .rfold(0, |block, &it| block << 1 | usize::from(seen_at(at + it).is_alive()));
        Cell(self.table[block] >> (x + 2 * y) & 1)
    }

    /// What the stored cells follow in even and in odd generations. As under B0, those are the cells
    /// that differ from a background that flashes.
    pub(super) fn stored_phases(self) -> [Self; 2] {
        let background = if self.strobes() { FULL } else { 0 };
        let even = self.table.map(|block| block ^ background);
        let odd = std::array::from_fn(|block| self.table[block ^ usize::from(background)]);
        [Self::in_phase(even, 0), Self::in_phase(odd, 1)]
    }

    /// The rule whose even generations have the tables of this one's odd generations.
    pub(super) fn a_step_later(self) -> Self {
        let [_, odd] = self.stored_phases();
        Self { table: odd.table.map(|block| block ^ self.table[0]), ..self }
    }

    /// The table that undoes this one, if no two blocks become the same.
    pub(super) fn inverse(self) -> Option<Self> {
        let before = |block| (0..=FULL).find(|&it| self.table[usize::from(it)] == block);
        let table = (0..=FULL).map(before).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(Self::in_phase(table, 0))
    }
}

fn entries(text: &str) -> Option<&str> {
    text.strip_prefix("ms,d").or_else(|| text.strip_prefix('m'))
}

/// Reads lower-case text without spaces.
pub(super) fn parse_table(text: &str) -> Result<BlockTable, String> {
    let entry = |digits: &str| digits.parse().ok().filter(|&block| block <= FULL);
    let list =
        entries(text).and_then(|it| it.split([',', ';']).map(entry).collect::<Option<Vec<_>>>());
    list.and_then(|it| it.try_into().ok()).ok_or_else(|| "it takes 16 numbers from 0 to 15".into())
}

impl fmt::Display for Margolus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "M{}", self.table.map(|block| block.to_string()).join(","))
    }
}
