//! B3/S23, in 17 operations a vector, or 8 where any gate of three inputs is one operation.
//!
//! A cell lives if the nine cells around it, itself included, number three, or four with itself.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::logic::{Logic, Wired};
use super::sums::{Sum, Sums};
use super::ternary::{gate, is_one_instruction};

pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, _: S) -> impl Wired<V> {
        Gates::<S>(PhantomData)
    }
}

struct Gates<S>(PhantomData<S>);

impl<S: Simd, V: SimdInt<S>> Wired<V> for Gates<S> {
    type Row = Sums<V>;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::of(west, centre, east)
    }

    #[inline(always)]
    fn pair(&mut self, [above, upper, lower, below]: [Sums<V>; 4]) -> [V; 2] {
        if const { is_one_instruction::<S>() } {
            let middle = TwoRows::of(upper.all, lower.all);
            [middle.next(upper.alive, above.all), middle.next(lower.alive, below.all)]
        } else {
            [next(upper, lower, above), next(lower, upper, below)]
        }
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
    let (odd, mixed_ones) = (a ^ b ^ c, (a ^ b) | (a ^ c));
    let odd_twos = own.all.twos ^ partner.all.twos ^ outer.all.twos;
    // A 7 or an 8 has a two in both other rows, or else three ones and a full row of its own.
    let crowded = partner.all.twos & outer.all.twos | own.both_sides & !odd_twos;
    // Three or four is one or two ones with one two, three ones with no two, or no one with two
    // twos. That leaves `mixed_ones` equal to `odd_twos`, and so do only 0, 7 and 8.
    (odd | own.alive) & !((mixed_ones ^ odd_twos) | crowded)
}

/// The count of the six cells that both rows of a pair see. A SAT solver found these gates and
/// those of `next`, and the tests try them on every neighbourhood.
#[derive(Clone, Copy)]
struct TwoRows<V> {
    odd_or_six: V,
    two_or_three: V,
    /// Unless the count is two or three.
    four_or_more: V,
}

impl<V> TwoRows<V> {
    #[inline(always)]
    fn of<S: Simd>(upper: Sum<V>, lower: Sum<V>) -> Self
    where
        V: SimdInt<S>,
    {
        let (a, b, both_twos) = (upper.ones, lower.ones, upper.twos & lower.twos);
        let carries = gate!(a, b, both_twos => a & b | both_twos);
        let odd_or_six = gate!(a, b, both_twos => (a ^ b) | a & both_twos);
        let (a, b) = (upper.twos, lower.twos);
        let two_or_three = gate!(a, b, carries => (a ^ b ^ carries) & !(a & b));
        Self { odd_or_six, two_or_three, four_or_more: carries }
    }

    #[inline(always)]
    fn next<S: Simd>(self, alive: V, Sum { ones, twos }: Sum<V>) -> V
    where
        V: SimdInt<S>,
    {
        let Self { odd_or_six, two_or_three, four_or_more } = self;
        let odd = gate!(odd_or_six, ones, alive => (odd_or_six ^ ones) | ones & alive);
        // The outcome after a two or three. After any other count, it marks wrong totals.
        let near = gate!(twos, alive, odd => !twos & odd | twos & alive & !odd);
        let far = gate!(four_or_more, alive, odd => !four_or_more & odd | alive & !odd);
        gate!(two_or_three, near, far => two_or_three & near | !two_or_three & !near & far)
    }
}
