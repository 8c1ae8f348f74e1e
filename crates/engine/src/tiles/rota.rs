//! Collects the tiles that are woken, and lists each once, in memory order.
//!
//! Whether a tile is already awake cannot be predicted, so it is never asked. Each call sets the
//! tile's mark, and the marks are then read 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::map::{ABSENT, TileId};
use crate::bits::set_bits;

/// With this many tiles for each that wakes others, sorting the calls beats reading every mark.
const FEW_AMONG: usize = if cfg!(test) { 4 } else { 1024 };

const MARKS_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct Rota {
    marks: Vec<u8>,
    /// Used in place of the marks while few tiles are awake.
    calls: Option<Vec<TileId>>,
}

impl Rota {
    /// Starts a list, to which about `wakers` of all the `tiles` will add.
    pub fn open(&mut self, wakers: usize, tiles: usize) {
        self.calls = (wakers < tiles / FEW_AMONG).then(Vec::new);
    }

    pub fn make_room(&mut self, tiles: usize) {
        self.marks.resize(tiles.next_multiple_of(MARKS_AT_ONCE), 0);
    }

    #[inline(always)]
    pub fn call<const N: usize>(&mut self, ids: [TileId; N]) {
        if let Some(calls) = &mut self.calls {
            calls.extend(ids.into_iter().filter(|&id| id != ABSENT));
        } else {
            let marks = &mut self.marks[..];
            for id in ids {
                marks[id as usize] = u8::MAX;
            }
        }
    }

    /// Replaces `awake` with the tiles that were called.
    #[expect(clippy::cast_possible_truncation, reason = "there are fewer than 2^31 tiles")]
    pub fn close(&mut self, awake: &mut Vec<TileId>) {
        if let Some(calls) = self.calls.take() {
            *awake = calls;
            awake.sort_unstable();
            return awake.dedup();
        }
        awake.clear();
        for (index, marks) in self.marks.as_chunks_mut::<MARKS_AT_ONCE>().0.iter_mut().enumerate() {
            let marks = std::mem::replace(marks, [0; MARKS_AT_ONCE]);
            let unmarked = dispatch!(Level::baseline(), simd => {
                u8x64::load_array(simd, marks).simd_eq(0).to_bitmask()
            });
            let called = !unmarked & !u64::from(index == 0);
            awake.extend(set_bits(called).map(|bit| (index * MARKS_AT_ONCE + bit) as TileId));
        }
    }
}
