//! Any rule at all, read from its table with byte shuffles.
//!
//! Each bit of a byte takes its turn at having the whole byte. The row above and the cell itself
//! index four tables of 16 bytes, the cells at its sides choose among the four, and the row below
//! picks one bit of the byte that results.

use fearless_simd::prelude::*;
use life_domain::Rule;

use super::{Circuit, Logic, filled};

type Table = [u8; 16];

pub struct Lookup {
    /// For each parity, what is added by nothing, by the east cell, the west cell, and both.
    terms: [[Table; 4]; 2],
}

impl Lookup {
    pub fn new(phases: &[Rule; 2]) -> Self {
        let terms = |rule: &Rule| {
            let outcomes = |index: usize, sides: usize| {
                let middle = (sides & 2) << 1 | index >> 3 << 1 | sides & 1;
                let lives = |below: usize| rule.lives((index & 7) << 6 | middle << 3 | below);
                (0..8).fold(0, |byte, below| byte | u8::from(lives(below)) << below)
            };
            [0, 1, 2, 3].map(|term| {
                let cases = (0..4).filter(move |sides| sides & !term == 0);
                std::array::from_fn(|index| {
                    cases.clone().fold(0, |sum, sides| sum ^ outcomes(index, sides))
                })
            })
        };
        Self { terms: phases.each_ref().map(terms) }
    }
}

/// By three cells side by side: one bit for them, and a mask for each outer one.
const ONE_BIT: Table = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const IF_EAST: Table = [0, 255, 0, 255, 0, 255, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0];
const IF_WEST: Table = [0, 0, 0, 0, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0];

impl Logic for Lookup {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Circuit<V> {
        Shuffler { simd, terms: &self.terms }
    }
}

struct Shuffler<'a, S> {
    simd: S,
    terms: &'a [[Table; 4]; 2],
}

impl<S: Simd, V: SimdInt<S>> Circuit<V> for Shuffler<'_, S> {
    /// Vector n has, in each nibble, the three cells around bit n of that nibble.
    type Row = [V; 4];

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> [V; 4] {
        let (odd_bits, even_bits) =
            (filled::<S, V>(self.simd, 0xaa), filled::<S, V>(self.simd, 0x55));
        let (pair, third) = (filled::<S, V>(self.simd, 0x33), filled::<S, V>(self.simd, 0x44));
        let even = east & even_bits | centre << 1 & odd_bits;
        let odd = east >> 1 & even_bits | centre & odd_bits;
        [
            even & pair | west << 2 & third,
            odd & pair | west << 1 & third,
            even >> 2 & pair | west & third,
            odd >> 2 & pair | west >> 1 & third,
        ]
    }

    #[inline(always)]
    fn pair(&mut self, rows: [[V; 4]; 4], odd: bool) -> [V; 2] {
        let terms = &self.terms[usize::from(odd)];
        let mut next = [filled::<S, V>(self.simd, 0); 2];
        let [above, upper, lower, below] = &rows;
        for bit in 0..4 {
            let nibbles = [above[bit], upper[bit], lower[bit], below[bit]];
            for (y, next) in next.iter_mut().enumerate() {
                let (middle, below) = (nibbles[y + 1], nibbles[y + 2]);
                let index = nibbles[y] | middle << 2 & filled::<S, V>(self.simd, 0x88);
                let low =
                    self.lives(terms, index, middle, below) & filled::<S, V>(self.simd, 1 << bit);
                let high = self.lives(terms, index >> 4, middle >> 4, below >> 4)
                    & filled::<S, V>(self.simd, 16 << bit);
                *next = *next | low | high;
            }
        }
        next
    }

    #[inline(always)]
    fn moved(row: [V; 4], by: impl Fn(V) -> V) -> [V; 4] {
        [by(row[0]), by(row[1]), by(row[2]), by(row[3])]
    }
}

impl<S: Simd> Shuffler<'_, S> {
    /// A byte of ones for each cell that lives, going by the low nibbles.
    #[inline(always)]
    fn lives<V: SimdInt<S>>(&self, terms: &[Table; 4], index: V, middle: V, below: V) -> V {
        let (east, west) = (self.look_up(&IF_EAST, middle), self.look_up(&IF_WEST, middle));
        let with_west = self.look_up(&terms[2], index) ^ east & self.look_up(&terms[3], index);
        let outcomes = self.look_up(&terms[0], index)
            ^ east & self.look_up(&terms[1], index)
            ^ west & with_west;
        let chosen = self.look_up(&ONE_BIT, below);
        let lives = (outcomes & chosen).to_bytes().simd_eq(chosen.to_bytes());
        V::from_bytes(
            lives.select(
                V::ByteVector::splat(self.simd, u8::MAX),
                V::ByteVector::splat(self.simd, 0),
            ),
        )
    }

    #[inline(always)]
    fn look_up<V: SimdInt<S>>(&self, table: &Table, nibbles: V) -> V {
        let table = V::ByteVector::block_splat(SimdBase::from_slice(self.simd, table));
        V::from_bytes(
            table.swizzle_dyn_within_blocks((nibbles & filled::<S, V>(self.simd, 0x0f)).to_bytes()),
        )
    }
}
