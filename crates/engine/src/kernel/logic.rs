//! What the compiled forms of a rule have in common.

use fearless_simd::prelude::*;

/// A rule, ready to be wired for any vector.
pub trait Logic {
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Wired<V>;
}

/// A rule on one type of vector.
pub trait Wired<V> {
    /// What a row contributes to itself and to the rows above and below.
    type Row: Copy;

    /// Each bit of `west` and `east` is the neighbour of that bit of `centre`.
    fn row(&self, west: V, centre: V, east: V) -> Self::Row;

    /// The next generation of the middle two of four rows.
    fn pair(&mut self, rows: [Self::Row; 4]) -> [V; 2];

    /// The row with its lanes moved, which is cheaper than making it from moved cells.
    fn moved(row: Self::Row, by: impl Fn(V) -> V) -> Self::Row;
}

/// A loop over cells, written once for any logic. All that it calls must be inlined.
pub trait Job {
    fn run<S: Simd>(self, simd: S, logic: &impl Logic);
}

/// A vector whose every byte is `byte`.
#[inline(always)]
pub fn filled<S: Simd, V: SimdInt<S>>(simd: S, byte: u8) -> V {
    V::from_bytes(V::ByteVector::splat(simd, byte))
}
