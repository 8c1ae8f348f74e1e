//! Any B/S rule, as a polynomial over XOR and AND in the binary digits of the neighbour count.
//!
//! Each coefficient depends on the cell, so it is one of four vectors: nothing, the dead cells,
//! the live cells, or all. The rule only decides which of the four is loaded.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use life_domain::rule::Counts;

use super::gate::gate;
use super::sums::{Sum, Sums};
use super::{Circuit, Logic, filled};

/// For each product of digits: bit 0 if it applies to the dead, and bit 1 if to the live.
type Coefficients = [u8; 9];

/// `LONELY` is whether anything lives with fewer than two neighbours. In most rules nothing
/// does, which saves two terms.
pub struct Totalistic<const LONELY: bool> {
    /// For each parity.
    phases: [Coefficients; 2],
}

impl<const LONELY: bool> Totalistic<LONELY> {
    pub fn new(phases: [Counts; 2]) -> Self {
        Self { phases: phases.map(coefficients) }
    }
}

pub fn spares_the_lonely(Counts { birth, survival }: Counts) -> bool {
    (birth | survival) & 0b11 != 0
}

fn coefficients(Counts { birth, survival }: Counts) -> Coefficients {
    let outcome = |count: usize| {
        u8::from(birth >> count & 1 == 1) | u8::from(survival >> count & 1 == 1) << 1
    };
    std::array::from_fn(|term| {
        (0..=term).filter(|count| count & !term == 0).fold(0, |sum, count| sum ^ outcome(count))
    })
}

impl<const LONELY: bool> Logic for Totalistic<LONELY> {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Circuit<V> {
        let (none, all) = (filled::<S, V>(simd, 0), filled::<S, V>(simd, u8::MAX));
        Polynomial::<S, V, LONELY> {
            phases: self.phases,
            choices: [none, none, none, all],
            simd: PhantomData,
        }
    }
}

struct Polynomial<S, V, const LONELY: bool> {
    phases: [Coefficients; 2],
    choices: [V; 4],
    simd: PhantomData<S>,
}

impl<S: Simd, V: SimdInt<S>, const LONELY: bool> Circuit<V> for Polynomial<S, V, LONELY> {
    type Row = Sums<V>;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::of(west, centre, east)
    }

    #[inline(always)]
    fn pair(&mut self, [above, upper, lower, below]: [Sums<V>; 4], odd: bool) -> [V; 2] {
        [self.next(above.all, upper, lower.all, odd), self.next(upper.all, lower, below.all, odd)]
    }

    #[inline(always)]
    fn moved(row: Sums<V>, by: impl Fn(V) -> V) -> Sums<V> {
        row.moved(by)
    }
}

impl<S: Simd, V: SimdInt<S>, const LONELY: bool> Polynomial<S, V, LONELY> {
    #[inline(always)]
    fn next(&mut self, above: Sum<V>, own: Sums<V>, below: Sum<V>, odd: bool) -> V {
        let Sum { ones, twos: carry } = Sum::of(above.ones, below.ones, own.sides.ones);
        let Sum { ones: odd_twos, twos: paired } = Sum::of(above.twos, below.twos, own.sides.twos);
        let (twos, fours) = (odd_twos ^ carry, plus_product(paired, odd_twos, carry));
        let eights = gate!(paired, odd_twos, carry => paired & (odd_twos & carry));
        (self.choices[1], self.choices[2]) = (own.alive ^ self.choices[3], own.alive);
        let term =
            |index: usize| self.choices[usize::from(self.phases[usize::from(odd)][index] % 4)];
        let lower = twos & plus_product(term(2), ones, term(3));
        let upper = plus_product(term(6), ones, term(7));
        let upper = plus_product(plus_product(term(4), ones, term(5)), twos, upper);
        let sum = plus_product(plus_product(lower, fours, upper), eights, term(8));
        if LONELY { sum ^ plus_product(term(0), ones, term(1)) } else { sum }
    }
}

#[inline(always)]
fn plus_product<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> V {
    gate!(a, b, c => a ^ b & c)
}
