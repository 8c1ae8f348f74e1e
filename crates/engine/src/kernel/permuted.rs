//! Any rule at all with AVX-512, where one instruction looks up a table of 64 bytes.
//!
//! Each bit of a byte takes its turn at having the whole byte. The six cells that both rows of a
//! pair see choose a byte of outcomes for each, and the row beyond picks one bit of that byte.

use fearless_simd::prelude::*;
use life_domain::TwoStateRule;

use super::logic::{Logic, Wired, filled};
use super::ternary::gate;

/// The outcomes of the upper row and of the lower.
pub struct Permuted([[u8; 64]; 2]);

impl Permuted {
    pub fn new(rule: &TwoStateRule) -> Self {
        let table = |index_of: fn(usize, usize) -> usize| {
            let bit = |both, beyond| u8::from(rule.lives(index_of(both, beyond))) << beyond;
            std::array::from_fn(|both| (0..8).map(|beyond| bit(both, beyond)).sum())
        };
        Self([table(|both, above| above << 6 | both), table(|both, below| both << 3 | below)])
    }
}

impl Logic for Permuted {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Wired<V> {
        const ONE_BIT: [[u8; 8]; 8] = [[1, 2, 4, 8, 16, 32, 64, 128]; 8];
        Tables::<S, V> {
            simd,
            outcomes: [
                V::ByteVector::from_slice(simd, &self.0[0]),
                V::ByteVector::from_slice(simd, &self.0[1]),
            ],
            one_bit: V::ByteVector::from_slice(simd, ONE_BIT.as_flattened()),
        }
    }
}

/// A lookup ignores the top two bits of each index.
struct Tables<S: Simd, V: SimdInt<S>> {
    simd: S,
    outcomes: [V::ByteVector; 2],
    one_bit: V::ByteVector,
}

impl<S: Simd, V: SimdInt<S>> Tables<S, V> {
    /// The bits of `mask` in each byte from one vector, and the rest from another.
    #[inline(always)]
    fn blend(&self, mask: u8, chosen: V, rest: V) -> V {
        let mask = filled::<S, V>(self.simd, mask);
        gate!(mask, chosen, rest => mask & chosen | !mask & rest)
    }

    /// Sets one bit of each byte of a row where the cell lives.
    #[inline(always)]
    fn decide(&self, (row, bit): (usize, usize), both: V, beyond: V, next: &mut V::ByteVector) {
        let outcomes = V::from_bytes(self.outcomes[row].swizzle_dyn(both.to_bytes()));
        let chosen = V::from_bytes(self.one_bit.swizzle_dyn(beyond.to_bytes()));
        let dies = (outcomes & chosen).to_bytes().simd_eq(0);
        *next = dies.select(*next, *next + V::ByteVector::splat(self.simd, 1 << bit));
    }
}

impl<S: Simd, V: SimdInt<S>> Wired<V> for Tables<S, V> {
    /// Vector n has, in each nibble, the three cells that belong to bit n of that nibble.
    type Row = [V; 4];

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> [V; 4] {
        let (even, odd) =
            (self.blend(0x55, east, centre << 1), self.blend(0x55, east >> 1, centre));
        [
            self.blend(0x33, even, west << 2),
            self.blend(0x33, odd, west << 1),
            self.blend(0x33, even >> 2, west),
            self.blend(0x33, odd >> 2, west >> 1),
        ]
    }

    #[inline(always)]
    fn pair(&mut self, [above, upper, lower, below]: [[V; 4]; 4]) -> [V; 2] {
        let [mut first, mut second] = [V::ByteVector::splat(self.simd, 0); 2];
        for bit in 0..4 {
            let both = self.blend(0b111, lower[bit], upper[bit] << 3);
            self.decide((0, bit), both, above[bit], &mut first);
            self.decide((1, bit), both, below[bit], &mut second);
            let both = self.blend(0b111, lower[bit] >> 4, upper[bit] >> 1);
            self.decide((0, bit + 4), both, above[bit] >> 4, &mut first);
            self.decide((1, bit + 4), both, below[bit] >> 4, &mut second);
        }
        [V::from_bytes(first), V::from_bytes(second)]
    }

    #[inline(always)]
    fn moved([a, b, c, d]: [V; 4], by: impl Fn(V) -> V) -> [V; 4] {
        [by(a), by(b), by(c), by(d)]
    }
}
