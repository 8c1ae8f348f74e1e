//! Rules that count neighbours, as binary adders with a vector for each digit.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use life_domain::rule::Counts;

use super::{Circuit, Logic, filled};

/// A count from 0 to 3.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

/// A row's cells, with the sums of their two side neighbours and of all three.
#[derive(Clone, Copy)]
pub struct Sums<V> {
    alive: V,
    sides: Sum<V>,
    all: Sum<V>,
}

/// The eight neighbours: `ones`, and two for each of `twos` that is set.
struct Neighbours<V> {
    ones: V,
    twos: [V; 4],
}

/// Decides a cell from its count.
trait Verdict<V> {
    fn next(&self, alive: V, neighbours: Neighbours<V>, odd: bool) -> V;
}

struct Adder<S, R>(PhantomData<S>, R);

impl<S: Simd, V: SimdInt<S>, R: Verdict<V>> Circuit<V> for Adder<S, R> {
    type Row = Sums<V>;

    #[inline(always)]
    fn row(&self, west: V, alive: V, east: V) -> Sums<V> {
        let sides = Sum { ones: west ^ east, twos: west & east };
        let all = Sum { ones: sides.ones ^ alive, twos: sides.twos | sides.ones & alive };
        Sums { alive, sides, all }
    }

    #[inline(always)]
    fn pair(&mut self, [above, upper, lower, below]: [Sums<V>; 4], odd: bool) -> [V; 2] {
        [
            self.1.next(upper.alive, add(above.all, upper.sides, lower.all), odd),
            self.1.next(lower.alive, add(upper.all, lower.sides, below.all), odd),
        ]
    }
}

#[inline(always)]
fn add<S: Simd, V: SimdInt<S>>(above: Sum<V>, sides: Sum<V>, below: Sum<V>) -> Neighbours<V> {
    let outer = above.ones ^ below.ones;
    let carry = above.ones & below.ones | outer & sides.ones;
    Neighbours { ones: outer ^ sides.ones, twos: [above.twos, below.twos, sides.twos, carry] }
}

/// B3/S23, in 19 operations a vector.
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, _: S) -> impl Circuit<V> {
        Adder::<S, _>(PhantomData, ConwayVerdict::<S>(PhantomData))
    }
}

struct ConwayVerdict<S>(PhantomData<S>);

impl<S: Simd, V: SimdInt<S>> Verdict<V> for ConwayVerdict<S> {
    #[inline(always)]
    fn next(&self, alive: V, Neighbours { ones, twos: [a, b, c, d] }: Neighbours<V>, _: bool) -> V {
        // An odd number of twos is one or three, and three would touch both pairs.
        let two_or_three = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
        // The counts 2 and 3 differ only in `ones`, so this merges survival with birth.
        two_or_three & (ones | alive)
    }
}

/// Any B/S rule, as a polynomial over XOR and AND in the cell and the digits of its count.
pub struct Totalistic {
    /// For each parity, a mask for each product of the bits eights, fours, twos, ones, alive.
    coefficients: [[u8; TERMS]; 2],
}

/// Nine counts, dead and alive. Eight is the only count with the top bit.
const TERMS: usize = 18;

impl Totalistic {
    pub fn new(phases: [Counts; 2]) -> Self {
        Self {
            coefficients: phases.map(|Counts { birth, survival }| {
                let lives = |case: usize| [birth, survival][case % 2] >> (case / 2) & 1 == 1;
                std::array::from_fn(|term| {
                    let factors = (0..=term).filter(|&case| case & !term == 0 && lives(case));
                    if factors.count() % 2 == 1 { u8::MAX } else { 0 }
                })
            }),
        }
    }
}

impl Logic for Totalistic {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Circuit<V> {
        let mut masks = [[filled::<S, V>(simd, 0); TERMS]; 2];
        for (mask, &byte) in
            masks.as_flattened_mut().iter_mut().zip(self.coefficients.as_flattened())
        {
            *mask = filled(simd, byte);
        }
        Adder::<S, _>(PhantomData, Polynomial::<S, V>(PhantomData, masks))
    }
}

struct Polynomial<S, V>(PhantomData<S>, [[V; TERMS]; 2]);

impl<S: Simd, V: SimdInt<S>> Verdict<V> for Polynomial<S, V> {
    #[inline(always)]
    fn next(
        &self,
        alive: V,
        Neighbours { ones, twos: [a, b, c, d] }: Neighbours<V>,
        odd: bool,
    ) -> V {
        let twos = a ^ b ^ c ^ d;
        let fours = a & b ^ c & d ^ (a ^ b) & (c ^ d);
        let eights = a & b & (c & d);
        let masks = &self.1[usize::from(odd)];
        // The constant term is left out: no stored rule gives birth out of nothing.
        let lowest = masks[1] & alive ^ ones & (masks[2] ^ masks[3] & alive);
        let upper =
            low_terms(&masks[8..], alive, ones) ^ twos & low_terms(&masks[12..], alive, ones);
        lowest
            ^ twos & low_terms(&masks[4..], alive, ones)
            ^ fours & upper
            ^ eights & (masks[16] ^ masks[17] & alive)
    }
}

#[inline(always)]
fn low_terms<S: Simd, V: SimdInt<S>>(masks: &[V], alive: V, ones: V) -> V {
    masks[0] ^ masks[1] & alive ^ ones & (masks[2] ^ masks[3] & alive)
}
