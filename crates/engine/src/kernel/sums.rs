//! Counts of the cells side by side in a row, with a vector for each binary digit.

use fearless_simd::prelude::*;

use super::gate::gate;

/// A count from 0 to 3.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V> Sum<V> {
    #[inline(always)]
    pub fn of<S: Simd>(a: V, b: V, c: V) -> Self
    where
        V: SimdInt<S>,
    {
        Self { ones: gate!(a, b, c => a ^ b ^ c), twos: gate!(a, b, c => a & b | (a ^ b) & c) }
    }
}

/// A row's cells, with the sums of their two side neighbours and of all three.
#[derive(Clone, Copy)]
pub struct Sums<V> {
    pub alive: V,
    pub sides: Sum<V>,
    pub all: Sum<V>,
}

impl<V> Sums<V> {
    #[inline(always)]
    pub fn of<S: Simd>(west: V, alive: V, east: V) -> Self
    where
        V: SimdInt<S>,
    {
        let sides = Sum { ones: west ^ east, twos: west & east };
        Self { alive, sides, all: Sum::of(west, east, alive) }
    }

    #[inline(always)]
    pub fn moved(self, by: impl Fn(V) -> V) -> Self {
        let Self { alive, sides, all } = self;
        let sides = Sum { ones: by(sides.ones), twos: by(sides.twos) };
        Self { alive: by(alive), sides, all: Sum { ones: by(all.ones), twos: by(all.twos) } }
    }
}
