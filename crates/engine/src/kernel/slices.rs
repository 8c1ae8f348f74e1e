//! 64 patterns at once, with a word for each cell and a bit of it for each pattern.

use fearless_simd::prelude::*;

use super::logic::{Job, Logic, Wired};

pub struct Slices<'a> {
    /// It starts one row higher than `to`, and one column further left.
    pub from: &'a [u64],
    pub to: &'a mut [u64],
    pub stride: usize,
    pub columns: usize,
    pub rows: usize,
}

impl Job for Slices<'_> {
    /// As with [rows](super::rows), it walks down each column of vectors.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        let Self { from, to, stride, columns, rows } = self;
        let (circuit, lanes) = (&mut logic.wire::<S, S::u64s>(simd), S::u64s::LEN);
        let length = rows.next_multiple_of(2) * stride;
        for column in (0..columns).step_by(lanes) {
            let (first, rest) = from[column..].split_at(2 * stride);
            let mut above = [row(simd, circuit, first), row(simd, circuit, &first[stride..])];
            let pairs = rest[..length].chunks_exact(2 * stride);
            for (from, to) in pairs.zip(to[column..][..length].chunks_exact_mut(2 * stride)) {
                let below = [row(simd, circuit, from), row(simd, circuit, &from[stride..])];
                let [upper, lower] = circuit.pair([above[0], above[1], below[0], below[1]]);
                upper.store_slice(&mut to[..lanes]);
                lower.store_slice(&mut to[stride..][..lanes]);
                above = below;
            }
        }
    }
}

#[inline(always)]
fn row<S: Simd, C: Wired<S::u64s>>(simd: S, circuit: &C, words: &[u64]) -> C::Row {
    let (words, lanes) = (&words[..S::u64s::LEN + 2], S::u64s::LEN);
    circuit.row(
        S::u64s::from_slice(simd, &words[..lanes]),
        S::u64s::from_slice(simd, &words[1..=lanes]),
        S::u64s::from_slice(simd, &words[2..]),
    )
}
