//! A signal's value in each of the 512 neighbourhoods.

use std::ops::{BitAnd, BitXor, Not};

use life_domain::rule::NEIGHBOURHOODS;

use super::gate::Gate;

/// A bit for each index of a neighbourhood.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Truth([u64; NEIGHBOURHOODS / 64]);

impl Truth {
    pub fn from_fn(holds: impl Fn(usize) -> bool) -> Self {
        let word = |word| (0..64).map(|bit| u64::from(holds(64 * word + bit)) << bit).sum();
        Self(std::array::from_fn(word))
    }

    /// Cells are numbered in reading order.
    pub fn of_cell(cell: usize) -> Self {
        Self::from_fn(|index| index >> (8 - cell) & 1 == 1)
    }

    pub fn of_gate(gate: &Gate, signals: &[Self]) -> Self {
        let [a, b, c] = gate.inputs.map(|input| &signals[input].0);
        Self(std::array::from_fn(|word| gate.apply([a[word], b[word], c[word]])))
    }

    pub fn holds(&self, index: usize) -> bool {
        self.0[index / 64 % 8] >> (index % 64) & 1 == 1
    }

    pub fn ever(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// An index at which it holds, if there is one. The search for it starts near `start`.
    pub fn index_near(&self, start: u16) -> usize {
        let mut words = (0..8).map(|step| (usize::from(start / 64) + step) % 8);
        let word = words.find(|&word| self.0[word] != 0).unwrap_or(0);
        let bit = self.0[word].rotate_right(start.into()).trailing_zeros() + u32::from(start);
        64 * word + bit as usize % 64
    }
}

impl BitAnd for Truth {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Truth {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// Where a signal must be on, and where off. Elsewhere it is free.
#[derive(Clone, Copy)]
pub struct Need {
    pub on: Truth,
    pub off: Truth,
}

impl Need {
    pub fn exactly(truth: Truth) -> Self {
        Self { on: truth, off: !truth }
    }

    pub fn within(self, part: Truth) -> Self {
        Self { on: self.on & part, off: self.off & part }
    }

    /// The rows of a gate's table that must be on, and those that must be off, if a gate on these
    /// inputs can meet the need.
    pub fn rows_on(self, [a, b, c]: [Truth; 3]) -> Option<(u8, u8)> {
        let (mut on, mut off) = (0, 1);
        for row in 0..8 {
            let side = |input: Truth, bit: u8| if row & bit == 0 { !input } else { input };
            let part = self.within(side(a, 4) & side(b, 2) & side(c, 1));
            on |= u8::from(part.on.ever()) << row;
            off |= u8::from(part.off.ever()) << row;
            if on & off != 0 {
                return None;
            }
        }
        Some((on, off))
    }
}
