//! A strip of cells that is one word wide, with a row in each word and dead cells beside it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::logic::{Job, Logic, Wired};

/// Where the live cells of a strip are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// A bit for each column that has any.
    pub columns: u64,
    pub rows: Range<usize>,
}

pub struct Strip<'a> {
    /// It has one more row above `to`, and one more below.
    pub from: &'a [u64],
    pub to: &'a mut [u64],
    pub extent: &'a mut Extent,
}

impl Job for Strip<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        let (circuit, lanes) = (&mut logic.wire::<S, S::u64s>(simd), S::u64s::LEN);
        let (mut columns, mut top, mut bottom) = (S::u64s::splat(simd, 0), usize::MAX, 0);
        for (index, to) in self.to.chunks_exact_mut(lanes).enumerate() {
            let first = index * lanes;
            let from = &self.from[first..first + lanes + 2];
            let above = row(simd, circuit, from);
            let (own, below) = (row(simd, circuit, &from[1..]), row(simd, circuit, &from[2..]));
            let [next, _] = circuit.pair([above, own, below, below]);
            next.store_slice(to);
            columns |= next;
            let live = next.simd_ne(0).to_bitmask();
            let (start, end) = (live.trailing_zeros(), u64::BITS - live.leading_zeros());
            top = std::hint::select_unpredictable(live == 0, top, top.min(first + start as usize));
            bottom = std::hint::select_unpredictable(live == 0, bottom, first + end as usize);
        }
        let columns = columns.as_slice().iter().fold(0, |all, word| all | word);
        *self.extent = Extent { columns, rows: top.min(bottom)..bottom };
    }
}

#[inline(always)]
fn row<S: Simd, C: Wired<S::u64s>>(simd: S, circuit: &C, words: &[u64]) -> C::Row {
    let cells = S::u64s::from_slice(simd, &words[..S::u64s::LEN]);
    circuit.row(cells << 1u32, cells, cells >> 1u32)
}
