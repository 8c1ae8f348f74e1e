//! Any B/S rule, from the total of the nine cells around a cell, itself included.
//!
//! Half the total chooses one of five terms, and a term is `a ^ b & odd`, where `odd` says whether
//! the total is odd. `a` and `b` depend on the cell, so each is one of four vectors: nothing, the
//! dead cells, the live cells, or all. The rule only decides which of the four is loaded.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use life_domain::rule::Counts;

use super::logic::{Logic, Wired, filled};
use super::sums::{Sum, Sums};
use super::ternary::gate;

/// For `a` and `b` of each term: bit 0 if it applies to the dead, and bit 1 if to the live.
type Terms = [[u8; 2]; 5];

pub struct Totalistic(Terms);

impl Totalistic {
    pub fn new(counts: Counts) -> Self {
        Self(terms(counts))
    }
}

/// Each term is what must be added, by XOR, to the others that apply at its total.
fn terms(Counts { birth, survival }: Counts) -> Terms {
    let outcome = |total: usize| {
        u8::from(birth >> total & 1 == 1) | u8::from(survival << 1 >> total & 1 == 1) << 1
    };
    let term = |half: usize, others: &[usize]| {
        let sum = |odd| {
            others.iter().fold(outcome(2 * half + odd), |all, other| all ^ outcome(2 * other + odd))
        };
        [sum(0), sum(0) ^ sum(1)]
    };
    [term(0, &[]), term(1, &[0]), term(2, &[0]), term(3, &[1]), term(4, &[0])]
}

impl Logic for Totalistic {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Wired<V> {
        let (none, all) = (filled::<S, V>(simd, 0), filled::<S, V>(simd, u8::MAX));
        Chooser::<S, V> { terms: self.0, choices: [none, none, none, all], simd: PhantomData }
    }
}

struct Chooser<S, V> {
    terms: Terms,
    choices: [V; 4],
    simd: PhantomData<S>,
}

impl<S: Simd, V: SimdInt<S>> Wired<V> for Chooser<S, V> {
    type Row = Sums<V>;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::of(west, centre, east)
    }

    #[inline(always)]
    fn pair(&mut self, [above, upper, lower, below]: [Sums<V>; 4]) -> [V; 2] {
        [
            self.next([upper.all, lower.all, above.all], upper.alive),
            self.next([upper.all, lower.all, below.all], lower.alive),
        ]
    }

    #[inline(always)]
    fn moved(row: Sums<V>, by: impl Fn(V) -> V) -> Sums<V> {
        row.moved(by)
    }
}

impl<S: Simd, V: SimdInt<S>> Chooser<S, V> {
    #[inline(always)]
    fn next(&mut self, [a, b, c]: [Sum<V>; 3], alive: V) -> V {
        // The total is ones + 2·(carry + twos) + 4·fours.
        let Sum { ones, twos: carry } = Sum::of(a.ones, b.ones, c.ones);
        let Sum { ones: twos, twos: fours } = Sum::of(a.twos, b.twos, c.twos);
        (self.choices[1], self.choices[2]) = (alive ^ self.choices[3], alive);
        let (choices, terms) = (&self.choices, &self.terms);
        let (second, half_is_odd) = (term(choices, terms[2], ones), carry ^ twos);
        let if_odd =
            plus_product(term(choices, terms[1], ones), fours, term(choices, terms[3], ones));
        let if_even = gate!(fours, twos, second => (fours ^ twos) & second);
        let if_even = plus_product(if_even, fours & twos, term(choices, terms[4], ones));
        let next =
            gate!(half_is_odd, if_odd, if_even => if_even ^ half_is_odd & (if_odd ^ if_even));
        next ^ term(choices, terms[0], ones)
    }
}

#[inline(always)]
fn term<S: Simd, V: SimdInt<S>>(choices: &[V; 4], [a, b]: [u8; 2], odd: V) -> V {
    plus_product(choices[usize::from(a % 4)], odd, choices[usize::from(b % 4)])
}

#[inline(always)]
fn plus_product<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> V {
    gate!(a, b, c => a ^ b & c)
}
