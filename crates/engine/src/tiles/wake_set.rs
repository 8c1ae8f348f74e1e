//! Collects the tiles that are woken, and lists each once, in memory order.
//!
//! Whether a tile is already awake cannot be predicted, so it is never asked. Waking a tile sets
//! its mark, and the marks are then read 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x8};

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
pub struct FewTiles<S: Simd> {
    /// Four words of 32 tiles, each with a lane for each direction.
    neighbours: [u32x8<S>; 4],
    own: u128,
}

impl<S: Simd> FewTiles<S> {
    /// Tiles with a higher number are lost.
    pub const HIGHEST: usize = 127;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { neighbours: [u32x8::splat(simd, 0); 4], own: 0 }
    }

    /// A tile that has changed, and those of its neighbours that a mask keeps.
    #[inline(always)]
    pub fn add(&mut self, simd: S, id: TileId, neighbours: &[TileId; 8], wanted: &[TileId; 8]) {
        let ids = u32x8::load_array_ref(simd, neighbours) & u32x8::load_array_ref(simd, wanted);
        let (bits, words) = (u32x8::splat(simd, 1) << (ids & 31), ids >> 5);
        for (word, all) in (0..).zip(&mut self.neighbours) {
            *all = words.simd_eq(word).select(*all | bits, *all);
        }
        self.own |= 1u128.wrapping_shl(id);
    }

    /// Replaces `awake` with the tiles that were added.
    #[expect(clippy::cast_possible_truncation, reason = "both words of `own` are used")]
    #[inline(always)]
    pub fn list(self, awake: &mut Vec<TileId>) {
        let word = |at: usize| self.neighbours[at].as_slice().iter().fold(0, |all, it| all | it);
        let low = u64::from(word(0)) | u64::from(word(1)) << 32 | self.own as u64;
        let high = u64::from(word(2)) | u64::from(word(3)) << 32 | (self.own >> 64) as u64;
        awake.clear();
        set_bits(low & !(1 << ABSENT)).for_each(|bit| awake.push(bit as TileId));
        set_bits(high).for_each(|bit| awake.push(64 + bit as TileId));
    }
}
