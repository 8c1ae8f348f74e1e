//! B3/S23, in 17 operations a vector, or 10 with AVX-512.
//!
//! A cell lives if the nine cells around it, itself included, number three, or four with itself.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::gate::gate;
use super::sums::Sums;
use super::{Circuit, Logic};

pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, _: S) -> impl Circuit<V> {
        Gates::<S>(PhantomData)
    }
}

struct Gates<S>(PhantomData<S>);

impl<S: Simd, V: SimdInt<S>> Circuit<V> for Gates<S> {
    type Row = Sums<V>;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::of(west, centre, east)
    }

    #[inline(always)]
    fn pair(&mut self, [above, upper, lower, below]: [Sums<V>; 4], _: bool) -> [V; 2] {
        [next(upper, lower, above), next(lower, upper, below)]
    }

    #[inline(always)]
    fn moved(row: Sums<V>, by: impl Fn(V) -> V) -> Sums<V> {
        row.moved(by)
    }
}

/// What depends only on `own` and `partner` is the same for both rows, and is computed once.
#[inline(always)]
fn next<S: Simd, V: SimdInt<S>>(own: Sums<V>, partner: Sums<V>, outer: Sums<V>) -> V {
    let (a, b, c) = (own.all.ones, partner.all.ones, outer.all.ones);
    let (odd, mixed_ones) = (gate!(a, b, c => a ^ b ^ c), gate!(a, b, c => (a ^ b) | (a ^ c)));
    let (a, b, c) = (own.all.twos, partner.all.twos, outer.all.twos);
    let odd_twos = gate!(a, b, c => a ^ b ^ c);
    // A 7 or an 8 has a two in both other rows, or else three ones and a full row of its own.
    let (both_others, both_sides) = (b & c, own.sides.twos);
    let crowded = gate!(both_others, both_sides, odd_twos => both_others | both_sides & !odd_twos);
    // Three or four is one or two ones with one two, three ones with no two, or no one with two
    // twos. That leaves `mixed_ones` equal to `odd_twos`, and so do only 0, 7 and 8.
    let doomed = gate!(mixed_ones, odd_twos, crowded => (mixed_ones ^ odd_twos) | crowded);
    let alive = own.alive;
    gate!(odd, alive, doomed => (odd | alive) & !doomed)
}
