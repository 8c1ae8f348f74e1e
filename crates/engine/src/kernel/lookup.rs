//! Any rule at all without AVX-512, read from its table with byte shuffles.
//!
//! Each bit of a byte takes its turn at having the whole byte. Two rows step together, and the six
//! cells that both see choose a byte of outcomes for each: four of them index tables of 16 bytes,
//! and the other two choose among the tables. The row beyond then picks one bit of that byte.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use life_domain::TwoStateRule;

use super::logic::{Logic, Wired, filled};

type Table = [u8; 16];

/// By the lower row's west and east cells. The index is its centre cell and the upper row.
type Tables = [Table; 4];

pub struct Lookup {
    /// The outcomes of the upper row and of the lower.
    rows: [Tables; 2],
}

impl Lookup {
    pub fn new(rule: &TwoStateRule) -> Self {
        let upper = tables(|upper, lower, above| rule.lives(above << 6 | upper << 3 | lower));
        let lower = tables(|upper, lower, below| rule.lives(upper << 6 | lower << 3 | below));
        Self { rows: [upper, lower] }
    }
}

fn tables(lives: impl Fn(usize, usize, usize) -> bool) -> Tables {
    std::array::from_fn(|sides| {
        std::array::from_fn(|index| {
            let (upper, lower) = (index & 7, (sides & 2) << 1 | index >> 3 << 1 | sides & 1);
            (0..8).fold(0, |byte, beyond| byte | u8::from(lives(upper, lower, beyond)) << beyond)
        })
    })
}

/// A bit for each state of three cells, whatever the fourth bit of the index.
const ONE_BIT: Table = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

impl Logic for Lookup {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Wired<V> {
        Shuffler { simd, rows: &self.rows }
    }
}

struct Shuffler<'a, S> {
    simd: S,
    rows: &'a [Tables; 2],
}

impl<S: Simd, V: SimdInt<S>> Wired<V> for Shuffler<'_, S> {
    type Row = [V; 3];

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> [V; 3] {
        [west, centre, east]
    }

    #[inline(always)]
    fn pair(&mut self, [above, upper, lower, below]: [[V; 3]; 4]) -> [V; 2] {
        let [west, centre, east] = lower;
        let cells = Cells {
            shared: self.nibbles(self.exchange(upper[0], centre, 1), upper),
            sides: [west, east],
            beyond: [
                self.nibbles([above[0], above[0] >> 1], above),
                self.nibbles([below[0], below[0] >> 1], below),
            ],
        };
        // Written out, because a loop would be left rolled, with every shift and mask a variable.
        let mut next = [filled::<S, V>(self.simd, 0); 2];
        self.decide(0, &cells, &mut next);
        self.decide(4, &cells, &mut next);
        self.decide(2, &cells, &mut next);
        self.decide(6, &cells, &mut next);
        self.decide(1, &cells, &mut next);
        self.decide(5, &cells, &mut next);
        self.decide(3, &cells, &mut next);
        self.decide(7, &cells, &mut next);
        next
    }

    #[inline(always)]
    fn moved([west, centre, east]: [V; 3], by: impl Fn(V) -> V) -> [V; 3] {
        [by(west), by(centre), by(east)]
    }
}

/// The neighbourhoods of two rows, as indices.
struct Cells<V> {
    shared: [V; 4],
    sides: [V; 2],
    beyond: [[V; 4]; 2],
}

impl<S: Simd> Shuffler<'_, S> {
    /// Sets one bit of each byte of both rows where the cell lives.
    #[inline(always)]
    fn decide<V: SimdInt<S>>(&self, bit: u32, cells: &Cells<V>, next: &mut [V; 2]) {
        let ([west, east], index) = (cells.sides, self.nibble(&cells.shared, bit));
        let sides = [west << (7 - bit), east << (7 - bit)];
        let (alive, dead) =
            (V::ByteVector::splat(self.simd, 1 << bit), V::ByteVector::splat(self.simd, 0));
        for (row, next) in next.iter_mut().enumerate() {
            let outcomes = V::from_bytes(self.outcomes(&self.rows[row], index, sides));
            let chosen = self.look_up(&ONE_BIT, self.nibble(&cells.beyond[row], bit));
            let lives = (outcomes & V::from_bytes(chosen)).to_bytes().simd_eq(chosen);
            *next |= V::from_bytes(lives.select(alive, dead));
        }
    }

    /// Vector n has, in each nibble, the four cells that belong to bit n of that nibble. `high` is
    /// the upper two, already exchanged.
    #[inline(always)]
    fn nibbles<V: SimdInt<S>>(&self, high: [V; 2], [_, centre, east]: [V; 3]) -> [V; 4] {
        let low = self.exchange(east, centre, 1);
        let (even, odd) = (self.exchange(low[0], high[0], 2), self.exchange(low[1], high[1], 2));
        [even[0], odd[0], even[1], odd[1]]
    }

    /// One round of a transposition: the even groups of `width` bits from both, and the odd ones.
    #[inline(always)]
    fn exchange<V: SimdInt<S>>(&self, low: V, high: V, width: u32) -> [V; 2] {
        let even_groups = filled::<S, V>(self.simd, if width == 1 { 0x55 } else { 0x33 });
        let difference = (low >> width ^ high) & even_groups;
        [low ^ difference << width, high ^ difference]
    }

    /// The nibble that belongs to a bit of each byte.
    #[inline(always)]
    fn nibble<V: SimdInt<S>>(&self, nibbles: &[V; 4], bit: u32) -> V::ByteVector {
        (nibbles[bit as usize % 4] >> (bit & 4) & filled::<S, V>(self.simd, 0x0f)).to_bytes()
    }

    /// The side cells are the top bit of each byte.
    #[inline(always)]
    fn outcomes<V: SimdInt<S>>(
        &self,
        tables: &Tables,
        index: V::ByteVector,
        [west, east]: [V; 2],
    ) -> V::ByteVector {
        let top_bit = V::ByteVector::splat(self.simd, 0x80);
        let (west, east) = (west.to_bytes().simd_ge(top_bit), east.to_bytes().simd_ge(top_bit));
        west.select(
            east.select(self.look_up(&tables[3], index), self.look_up(&tables[2], index)),
            east.select(self.look_up(&tables[1], index), self.look_up(&tables[0], index)),
        )
    }

    #[inline(always)]
    fn look_up<B: SimdBase<S, Element = u8, ByteVector = B>>(&self, table: &Table, index: B) -> B {
        if const { cfg!(target_arch = "x86_64") && B::LEN == 16 } {
            return B::from_slice(self.simd, &look_up_without_avx2(table, index.as_slice()));
        }
        B::block_splat(SimdBase::from_slice(self.simd, table)).swizzle_dyn_within_blocks(index)
    }
}

/// SSE2 has no byte shuffle, though nearly every CPU that is left to it has one.
#[inline(never)]
fn look_up_without_avx2(table: &Table, index: &[u8]) -> Table {
    dispatch!(Level::new(), simd => {
        *u8x16::load_array(simd, *table).swizzle_dyn(u8x16::from_slice(simd, index))
    })
}
