//! How the dense engine stores a row.
//!
//! A row is n groups of 512 bits, and bit p of group j is column p·n + j. So the neighbours of a
//! group's cells are the same bits of the groups on either side, and every load is aligned. One
//! more group at each end holds the group from the other end, moved by a bit.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use life_domain::block::transpose;
use life_domain::{Block, Row};

/// One cache line, and the widest vector.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Group(pub [u64; WORDS]);

pub const WORDS: usize = 8;
pub const GROUP_CELLS: usize = 64 * WORDS;

#[derive(Clone, Copy)]
pub struct Layout {
    columns: usize,
    groups: usize,
    /// Where the last column is.
    last: Place,
}

#[derive(Clone, Copy)]
struct Place {
    group: usize,
    bit: usize,
}

impl Place {
    fn of(column: usize, groups: usize) -> Self {
        Self { group: 1 + column % groups, bit: column / groups }
    }

    #[inline(always)]
    fn get(self, row: &[Group]) -> bool {
        row[self.group].0[self.bit / 64 % WORDS] >> (self.bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn set(self, row: &mut [Group], alive: bool) {
        let word = &mut row[self.group].0[self.bit / 64 % WORDS];
        *word = *word & !(1 << (self.bit % 64)) | u64::from(alive) << (self.bit % 64);
    }
}

impl Layout {
    pub fn new(columns: usize) -> Self {
        let groups = columns.div_ceil(GROUP_CELLS);
        Self { columns, groups, last: Place::of(columns - 1, groups) }
    }

    /// The groups from one row to the next.
    #[inline(always)]
    pub fn stride(self) -> usize {
        self.groups + 2
    }

    /// The columns that are computed. Those past the grid's own hold nothing of meaning.
    #[inline(always)]
    pub fn padded(self) -> usize {
        self.groups * GROUP_CELLS
    }

    pub fn get(self, row: &[Group], column: usize) -> bool {
        Place::of(column, self.groups).get(row)
    }

    pub fn set(self, row: &mut [Group], column: usize, alive: bool) {
        Place::of(column, self.groups).set(row, alive);
    }

    /// The bits that are the grid's own columns, in each group but the two at the ends.
    pub fn real_cells(self) -> Vec<Group> {
        let group = |first_column: usize| {
            let bits = self.columns.saturating_sub(first_column).div_ceil(self.groups);
            Group(std::array::from_fn(|word| match bits.saturating_sub(64 * word) {
                64.. => u64::MAX,
                fewer => (1 << fewer) - 1,
            }))
        };
        (0..self.groups).map(group).collect()
    }

    /// From the first to the last column that has a live cell in such groups.
    pub fn live_columns(self, groups: &[Group]) -> Option<Range<usize>> {
        let words = groups.iter().enumerate().flat_map(|(first_column, group)| {
            let live = group.0.into_iter().enumerate().filter(|&(_, cells)| cells != 0);
            live.map(move |(word, cells)| {
                let column = |bit: u32| (64 * word + bit as usize) * self.groups + first_column;
                column(cells.trailing_zeros())..column(cells.ilog2()) + 1
            })
        });
        words.reduce(|all, more| all.start.min(more.start)..all.end.max(more.end))
    }

    /// The same as [`Self::stitch`] for each of some rows. Without padding it needs no single bits.
    #[inline(always)]
    pub fn stitch_rows<S: Simd>(self, simd: S, rows: &mut [Group], wraps: bool) {
        let rows = rows.chunks_exact_mut(self.stride());
        if self.columns < self.padded() {
            for row in rows {
                self.stitch(simd, row, wraps);
            }
            return;
        }
        let wrapped = u64x8::splat(simd, if wraps { u64::MAX } else { 0 });
        for row in rows {
            let [west_end, groups @ .., east_end] = row else { continue };
            let (Some(first), Some(last)) = (groups.first(), groups.last()) else { continue };
            let (first, last) = (u64x8::load_array(simd, first.0), u64x8::load_array(simd, last.0));
            west_end.0 = *(last << 1 | (last & wrapped).slide::<7>(last) >> 63);
            east_end.0 = *(first >> 1 | first.slide::<1>(first & wrapped) << 63);
        }
    }

    /// Completes a row whose ends either meet or face dead cells.
    #[inline(always)]
    pub fn stitch<S: Simd>(self, simd: S, row: &mut [Group], wraps: bool) {
        self.stitch_to(simd, row, [wraps && self.last.get(row), wraps && row[1].0[0] & 1 == 1]);
    }

    /// Completes a row with the cells that lie just outside it.
    #[inline(always)]
    pub fn stitch_to<S: Simd>(self, simd: S, row: &mut [Group], [west, east]: [bool; 2]) {
        let (first, last) =
            (u64x8::load_array(simd, row[1].0), u64x8::load_array(simd, row[self.groups].0));
        let (before, after) =
            (u64x8::splat(simd, u64::from(west) << 63), u64x8::splat(simd, east.into()));
        row[0].0 = *(last << 1 | before.slide::<7>(last) >> 63);
        row[self.groups + 1].0 = *(first >> 1 | first.slide::<1>(after) << 63);
        if self.columns < self.padded() {
            // The last column finds its neighbour in the next group, be that the end group.
            let bit = self.last.bit;
            Place { group: self.last.group + 1, bit }.set(row, east);
        }
    }

    /// Interleaves a row of plain words.
    pub fn pack(self, words: &[u64], row: &mut [Group]) {
        let word_at = |index: usize| words.get(index).copied().unwrap_or(0);
        for square in self.squares() {
            let mut block: Block = [0; 64];
            for (word, offset) in square.words() {
                for (bit, cells) in block.iter_mut().enumerate() {
                    let column = (64 * word + bit) * self.groups + square.first_group;
                    let pair = u128::from(word_at(column / 64 + 1)) << 64
                        | u128::from(word_at(column / 64));
                    *cells |= (low_word(pair >> (column % 64)) & square.mask()) << offset;
                }
            }
            transpose(&mut block);
            for (word, offset) in square.words() {
                for (group, &cells) in
                    row[1 + square.first_group..][..square.groups].iter_mut().zip(&block[offset..])
                {
                    group.0[word] = cells;
                }
            }
        }
    }

    /// The reverse of `pack`, into a dead row.
    pub fn unpack(self, row: &[Group], into: &mut Row) {
        let mut words = vec![0; self.padded() / 64 + 1];
        for square in self.squares() {
            let mut block: Block = [0; 64];
            for (word, offset) in square.words() {
                for (cells, group) in
                    block[offset..].iter_mut().zip(&row[1 + square.first_group..][..square.groups])
                {
                    *cells = group.0[word];
                }
            }
            if block == [0; 64] {
                continue;
            }
            transpose(&mut block);
            for (word, offset) in square.words() {
                for (bit, cells) in block.iter().enumerate() {
                    let column = (64 * word + bit) * self.groups + square.first_group;
                    let pair = u128::from(cells >> offset & square.mask()) << (column % 64);
                    words[column / 64] |= low_word(pair);
                    words[column / 64 + 1] |= low_word(pair >> 64);
                }
            }
        }
        for (x, word) in (0..).step_by(64).zip(words) {
            into.add_word(x, word);
        }
    }

    /// The squares that hold real columns.
    fn squares(self) -> impl Iterator<Item = Square> {
        let (words, side_by_side) =
            (self.columns.div_ceil(64 * self.groups), (64 / self.groups).max(1));
        (0..words).step_by(side_by_side).flat_map(move |first_word| {
            (0..self.groups).step_by(64).map(move |first_group| Square {
                first_word,
                words: side_by_side.min(words - first_word),
                first_group,
                groups: (self.groups - first_group).min(64),
            })
        })
    }
}

/// Up to 64 words of a row: the same few words of some groups. Interleaving transposes them.
#[derive(Clone, Copy)]
struct Square {
    first_word: usize,
    words: usize,
    first_group: usize,
    groups: usize,
}

impl Square {
    /// Each word, with the row of the square at which its groups start.
    fn words(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.words).map(move |index| (self.first_word + index, index * self.groups))
    }

    fn mask(self) -> u64 {
        u64::MAX >> (64 - self.groups)
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the high word is not wanted")]
fn low_word(pair: u128) -> u64 {
    pair as u64
}
