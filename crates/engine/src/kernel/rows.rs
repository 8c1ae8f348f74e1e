//! Rows of groups, in which a cell's neighbours are the same bit of the groups around its own.
//!
//! The first and the last group of a row are only read. Rows are stepped in pairs, so there must
//! be a row to read after an odd last one, besides the rows above and below.

use fearless_simd::prelude::*;

use super::logic::{Job, Logic, Wired};
use crate::vectors::{Group, WORDS};

pub struct Rows<'a> {
    pub from: &'a [Group],
    pub to: &'a mut [Group],
    pub stride: usize,
}

impl Job for Rows<'_> {
    /// It walks down each column of vectors, so that a row's sums stay in registers for the two rows
    /// after it.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        let Self { from, to, stride } = self;
        let circuit = &mut logic.wire::<S, S::u64s>(simd);
        let (first, rest) = from.split_at(2 * stride);
        let (pairs, last) = to.split_at_mut(to.len() - to.len() % (2 * stride));
        let (rest, after) = rest.split_at(pairs.len());
        for group in 1..stride - 1 {
            for word in (0..WORDS).step_by(S::u64s::LEN) {
                let column = Column { simd, stride, group, word };
                let mut above = column.load(circuit, first);
                for (from, to) in
                    rest.chunks_exact(2 * stride).zip(pairs.chunks_exact_mut(2 * stride))
                {
                    let below = column.load(circuit, from);
                    let next = circuit.pair([above[0], above[1], below[0], below[1]]);
                    column.store(next[0], to);
                    column.store(next[1], &mut to[stride..]);
                    above = below;
                }
                if !last.is_empty() {
                    let below = column.load(circuit, after);
                    column.store(circuit.pair([above[0], above[1], below[0], below[1]])[0], last);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Column<S> {
    simd: S,
    stride: usize,
    group: usize,
    word: usize,
}

impl<S: Simd> Column<S> {
    /// This column of the first two of `rows`.
    #[inline(always)]
    fn load<C: Wired<S::u64s>>(self, circuit: &C, rows: &[Group]) -> [C::Row; 2] {
        [self.load_row(circuit, rows), self.load_row(circuit, &rows[self.stride..])]
    }

    #[inline(always)]
    fn load_row<C: Wired<S::u64s>>(self, circuit: &C, row: &[Group]) -> C::Row {
        let groups = &row[self.group - 1..][..3];
        circuit.row(self.vector(&groups[0]), self.vector(&groups[1]), self.vector(&groups[2]))
    }

    #[inline(always)]
    fn vector(self, group: &Group) -> S::u64s {
        S::u64s::from_slice(self.simd, &group.0[self.word..][..S::u64s::LEN])
    }

    #[inline(always)]
    fn store(self, cells: S::u64s, row: &mut [Group]) {
        cells.store_slice(&mut row[self.group].0[self.word..][..S::u64s::LEN]);
    }
}
