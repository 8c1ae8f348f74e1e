//! Collects the tiles that are woken, and lists each once, in memory order.
//!
//! Whether a tile is already awake cannot be predicted, so it is never asked. Waking a tile sets
//! its mark, and the marks are then read 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::tile::{ABSENT, TileId};
use crate::bits::set_bits;

const MARKS_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct WakeSet {
    marks: Vec<u8>,
    /// Used in place of the marks while few tiles are awake.
    listed: Option<Vec<TileId>>,
    tiles_per_waker: usize,
}

impl WakeSet {
    pub fn new(tiles_per_waker: usize) -> Self {
        Self { marks: Vec::new(), listed: None, tiles_per_waker }
    }

    /// Starts a list, to which about `wakers` of all the `tiles` will add.
    #[inline(always)]
    pub fn open(&mut self, wakers: usize, tiles: usize) {
        self.listed = ((wakers + 1) * self.tiles_per_waker <= tiles).then(Vec::new);
    }

    /// Starts a list that `other` can take over.
    pub fn open_like(&mut self, other: &Self) {
        self.listed = other.listed.is_some().then(Vec::new);
        self.make_room(other.marks.len());
    }

    pub fn make_room(&mut self, tiles: usize) {
        self.marks.resize(tiles.next_multiple_of(MARKS_AT_ONCE), 0);
    }

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, ids: [TileId; N]) {
        if let Some(listed) = &mut self.listed {
            listed.extend(ids.into_iter().filter(|&id| id != ABSENT));
        } else {
            let marks = &mut self.marks[..];
            for id in ids {
                marks[id as usize] = u8::MAX;
            }
        }
    }

    /// Takes over the tiles of a set that was opened alike.
    #[inline(always)]
    pub fn take_from(&mut self, other: &mut Self) {
        if let Some(listed) = &mut self.listed {
            listed.extend(other.listed.take().into_iter().flatten());
        } else {
            for (mark, other) in self.marks.iter_mut().zip(&mut other.marks) {
                *mark |= std::mem::take(other);
            }
        }
    }

    /// Replaces `awake` with the tiles that were added.
    #[expect(clippy::cast_possible_truncation, reason = "there are fewer than 2^31 tiles")]
    #[inline(always)]
    pub fn close(&mut self, simd: impl Simd, awake: &mut Vec<TileId>) {
        if let Some(listed) = self.listed.take() {
            *awake = listed;
            awake.sort_unstable();
            return awake.dedup();
        }
        awake.clear();
        for (index, marks) in self.marks.as_chunks_mut::<MARKS_AT_ONCE>().0.iter_mut().enumerate() {
            let marks = std::mem::replace(marks, [0; MARKS_AT_ONCE]);
            let unmarked = u8x64::load_array(simd, marks).simd_eq(0).to_bitmask();
            for bit in set_bits(!unmarked & !u64::from(index == 0)) {
                awake.push((index * MARKS_AT_ONCE + bit) as TileId);
            }
        }
    }
}

/// The same for a map of few tiles, as bits that stay in registers.
#[derive(Default)]
pub struct FewTiles {
    /// The low word and the high one, for each direction.
    neighbours: [[u64; 8]; 2],
    own: u128,
}

impl FewTiles {
    /// Tiles with a higher number are lost.
    pub const HIGHEST: usize = 127;

    #[inline(always)]
    pub fn add(&mut self, [neighbours @ .., own]: [TileId; 9]) {
        for (words, first) in self.neighbours.iter_mut().zip([0, 64]) {
            for (word, id) in words.iter_mut().zip(neighbours) {
                let bit = u64::from(id) ^ first;
                *word |= if bit < 64 { 1 << bit } else { 0 };
            }
        }
        self.own |= 1u128.wrapping_shl(own);
    }

    /// Replaces `awake` with the tiles that were added.
    #[expect(clippy::cast_possible_truncation, reason = "both words of `own` are used")]
    #[inline(always)]
    pub fn list(self, awake: &mut Vec<TileId>) {
        let [low, high] = &self.neighbours;
        let low = low.iter().fold(self.own as u64, |all, word| all | word) & !(1 << ABSENT);
        let high = high.iter().fold((self.own >> 64) as u64, |all, word| all | word);
        awake.clear();
        set_bits(low).for_each(|bit| awake.push(bit as TileId));
        set_bits(high).for_each(|bit| awake.push(64 + bit as TileId));
    }
}
