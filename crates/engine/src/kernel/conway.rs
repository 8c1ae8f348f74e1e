//! B3/S23, in 17 operations a vector.
//!
//! A cell lives if the nine cells around it, itself included, number three, or four with itself.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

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
    let odd = own.all.ones ^ partner.all.ones ^ outer.all.ones;
    let mixed_ones = (own.all.ones ^ partner.all.ones) | (own.all.ones ^ outer.all.ones);
    let odd_twos = own.all.twos ^ partner.all.twos ^ outer.all.twos;
    // Three or four is one or two ones with one two, three ones with no two, or no one with two
    // twos. That leaves `mixed_ones` equal to `odd_twos`, and so do only 0, 7 and 8.
    let off_count = mixed_ones ^ odd_twos;
    // A 7 or an 8 has a two in both other rows, or else three ones and a full row of its own.
    let crowded = partner.all.twos & outer.all.twos | own.sides.twos & !odd_twos;
    (odd | own.alive) & !off_count & !crowded
}
