//! A set of rows, with a bit for every row that there is.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOrAssign};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RowSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> RowSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn of(row: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == row / 64) << (row % 64)))
    }

    #[inline(always)]
    pub fn insert(&mut self, row: usize) {
        self.0[row / 64 % WORDS] |= 1 << (row % 64);
    }

    #[inline(always)]
    pub fn contains(&self, row: usize) -> bool {
        self.0[row / 64 % WORDS] >> (row % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The least row from `least` on.
    #[inline(always)]
    pub fn first_from(&self, least: usize) -> Option<usize> {
        let (word, bit) = (least / 64, least % 64);
        let bits = self.0.get(word)? >> bit << bit;
        let words = self.used_words() >> word >> 1 << 1 << word;
        Rows { set: self, word, bits, words }.next()
    }

    #[inline(always)]
    pub fn rows(&self) -> Rows<'_, WORDS> {
        if WORDS == 1 {
            return Rows { set: self, word: 0, bits: self.0[0], words: 0 };
        }
        Rows { set: self, word: 0, bits: 0, words: self.used_words() }
    }

    #[inline(always)]
    fn used_words(&self) -> u64 {
        let mut used = 0;
        for word in 0..WORDS {
            used |= u64::from(self.0[word] != 0) << word;
        }
        used
    }

    /// Adds the rows of another set with one more cell alive. They have none there or beyond.
    #[inline(always)]
    pub fn add_with_cell(&mut self, other: &Self, cell: usize) {
        match (1 << cell) / 64 {
            0 => self.0[0] |= other.0[0] << (1 << cell),
            words => self.0[words..].iter_mut().zip(&other.0[..words]).for_each(|(a, b)| *a |= b),
        }
    }
}

pub struct Rows<'a, const WORDS: usize> {
    set: &'a RowSet<WORDS>,
    word: usize,
    /// What is left of that word, and which later ones are not empty.
    bits: u64,
    words: u64,
}

impl<const WORDS: usize> Iterator for Rows<'_, WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits | self.words == 0 {
            return None;
        }
        // Nobody can foresee where a word ends, so that is no branch.
        let (has_ended, next) = (self.bits == 0, self.words.trailing_zeros() as usize % WORDS);
        self.word = select_unpredictable(has_ended, next, self.word);
        self.bits = select_unpredictable(has_ended, self.set.0[next], self.bits);
        self.words &= self.words.wrapping_sub(has_ended.into());
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.word * 64 + bit)
    }
}

impl<const WORDS: usize> BitAnd<&Self> for RowSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: &Self) -> Self {
        for word in 0..WORDS {
            self.0[word] &= other.0[word];
        }
        self
    }
}

impl<const WORDS: usize> BitOrAssign<&Self> for RowSet<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: &Self) {
        for word in 0..WORDS {
            self.0[word] |= other.0[word];
        }
    }
}
