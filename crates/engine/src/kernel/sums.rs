//! Counts of the cells side by side in a row, with a vector for each binary digit.

use fearless_simd::prelude::*;

use super::ternary::gate;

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

/// A row's cells, and the sum of each with its two side neighbours.
#[derive(Clone, Copy)]
pub struct Sums<V> {
    pub alive: V,
    pub both_sides: V,
    pub all: Sum<V>,
}

impl<V> Sums<V> {
    #[inline(always)]
    pub fn of<S: Simd>(west: V, alive: V, east: V) -> Self
    where
        V: SimdInt<S>,
    {
        Self { alive, both_sides: west & east, all: Sum::of(west, east, alive) }
    }

    #[inline(always)]
    pub fn moved(self, by: impl Fn(V) -> V) -> Self {
        let Self { alive, both_sides, all } = self;
        let all = Sum { ones: by(all.ones), twos: by(all.twos) };
        Self { alive: by(alive), both_sides: by(both_sides), all }
    }
}
