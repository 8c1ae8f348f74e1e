//! How the dense engine stores a row.
//!
//! A row is n groups of 512 bits, and bit p of group j is column p·n + j. So the neighbours of a
//! group's cells are the same bits of the groups on either side, and every load is aligned. One
//! more group at each end holds the group from the other end, moved by a bit.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use life_domain::block::transpose;
use life_domain::{Block, Node};

use crate::vectors::{Group, WORDS};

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
        // Without wrapping, the lane that comes round is dead.
        let (mut west, mut east) = ([u64::MAX; WORDS], [u64::MAX; WORDS]);
        if !wraps {
            (west[0], east[WORDS - 1]) = (0, 0);
        }
        let (west, east) = (u64x8::load_array(simd, west), u64x8::load_array(simd, east));
        for row in rows {
            let [west_end, groups @ .., east_end] = row else { continue };
            let (Some(first), Some(last)) = (groups.first(), groups.last()) else { continue };
            let (first, last) = (u64x8::load_array(simd, first.0), u64x8::load_array(simd, last.0));
            west_end.0 = *(last << 1 | (last.slide::<7>(last) & west) >> 63);
            east_end.0 = *(first >> 1 | (first.slide::<1>(first) & east) << 63);
        }
    }

    /// Completes a row whose ends either meet or face dead cells.
    #[inline(always)]
    fn stitch<S: Simd>(self, simd: S, row: &mut [Group], wraps: bool) {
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

    /// Interleaves one plane of a row of blocks. Transposed, each column is a word, which is easy to move.
    pub fn pack(self, leaves: &[Node], plane: usize, into: &mut [Group]) {
        let mut columns = vec![[0; 64]; self.groups];
        for word in 0..self.real_words() {
            for (index, block) in (word * self.groups..).zip(&mut columns) {
                *block = transposed(
                    leaves.get(index).unwrap_or(&Node::Empty).plane(plane).iter().copied(),
                );
            }
            for group in 0..self.groups {
                let block = transposed(self.columns_of(group).map(|it| columns.as_flattened()[it]));
                for (row, cells) in into.chunks_exact_mut(self.stride()).zip(block) {
                    row[1 + group].0[word] = cells;
                }
            }
        }
    }

    /// The reverse of `pack`. `take` gets each block that has a live cell, and its place from the left.
    pub fn unpack(self, rows: &[&[Group]], mut take: impl FnMut(usize, &Block)) {
        let mut columns = vec![[0; 64]; self.groups];
        for word in 0..self.real_words() {
            let all = columns.as_flattened_mut();
            for group in 0..self.groups {
                let block = transposed(rows.iter().map(|row| row[1 + group].0[word]));
                self.columns_of(group).zip(block).for_each(|(column, cells)| all[column] = cells);
            }
            if let Some(padding) = all.get_mut(self.columns - word * 64 * self.groups..) {
                padding.fill(0);
            }
            for (index, block) in (word * self.groups..).zip(&mut columns) {
                if *block != [0; 64] {
                    transpose(block);
                    take(index, block);
                }
            }
        }
    }

    /// The words of a group that hold real columns.
    fn real_words(self) -> usize {
        self.columns.div_ceil(64 * self.groups)
    }

    /// The columns in a group's first word.
    fn columns_of(self, group: usize) -> impl Iterator<Item = usize> {
        (0..64).map(move |bit| bit * self.groups + group)
    }
}

fn transposed(words: impl Iterator<Item = u64>) -> Block {
    let mut block = [0; 64];
    block.iter_mut().zip(words).for_each(|(to, word)| *to = word);
    if block != [0; 64] {
        transpose(&mut block);
    }
    block
}
