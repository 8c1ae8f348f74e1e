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
    fn next(&mut self, alive: V, neighbours: Neighbours<V>, odd: bool) -> V;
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

    #[inline(always)]
    fn moved(Sums { alive, sides, all }: Sums<V>, by: impl Fn(V) -> V) -> Sums<V> {
        let sides = Sum { ones: by(sides.ones), twos: by(sides.twos) };
        Sums { alive: by(alive), sides, all: Sum { ones: by(all.ones), twos: by(all.twos) } }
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
    fn next(
        &mut self,
        alive: V,
        Neighbours { ones, twos: [a, b, c, d] }: Neighbours<V>,
        _: bool,
    ) -> V {
        // An odd number of twos is one or three, and three would touch both pairs.
        let two_or_three = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
        // The counts 2 and 3 differ only in `ones`, so this merges survival with birth.
        two_or_three & (ones | alive)
    }
}

/// Any B/S rule, as a polynomial over XOR and AND in the binary digits of the count.
///
/// Each coefficient depends on the cell, so it is one of four vectors: nothing, the dead cells,
/// the live cells, or all. The rule only decides which of the four is loaded.
pub struct Totalistic {
    /// For each parity and each product of digits: bit 0 if it applies to the dead, bit 1 the live.
    coefficients: [[u8; 9]; 2],
}

impl Totalistic {
    pub fn new(phases: [Counts; 2]) -> Self {
        let coefficients = phases.map(|Counts { birth, survival }| {
            let outcome = |count: usize| {
                u8::from(birth >> count & 1 == 1) | u8::from(survival >> count & 1 == 1) << 1
            };
            std::array::from_fn(|term| {
                (0..=term)
                    .filter(|count| count & !term == 0)
                    .fold(0, |sum, count| sum ^ outcome(count))
            })
        });
        Self { coefficients }
    }
}

impl Logic for Totalistic {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Circuit<V> {
        let (none, all) = (filled::<S, V>(simd, 0), filled::<S, V>(simd, u8::MAX));
        let polynomial = Polynomial::<S, V> {
            coefficients: &self.coefficients,
            choices: [none, none, none, all],
            simd: PhantomData,
        };
        Adder::<S, _>(PhantomData, polynomial)
    }
}

struct Polynomial<'a, S, V> {
    coefficients: &'a [[u8; 9]; 2],
    choices: [V; 4],
    simd: PhantomData<S>,
}

impl<S: Simd, V: SimdInt<S>> Verdict<V> for Polynomial<'_, S, V> {
    #[inline(always)]
    fn next(
        &mut self,
        alive: V,
        Neighbours { ones, twos: [a, b, c, d] }: Neighbours<V>,
        odd: bool,
    ) -> V {
        let twos = a ^ b ^ c ^ d;
        let fours = a & b ^ c & d ^ (a ^ b) & (c ^ d);
        let eights = a & b & (c & d);
        (self.choices[1], self.choices[2]) = (alive ^ self.choices[3], alive);
        let term = |index: usize| {
            self.choices[usize::from(self.coefficients[usize::from(odd)][index] % 4)]
        };
        let lower = term(0) ^ ones & term(1) ^ twos & (term(2) ^ ones & term(3));
        let upper = term(4) ^ ones & term(5) ^ twos & (term(6) ^ ones & term(7));
        lower ^ fours & upper ^ eights & term(8)
    }
}
