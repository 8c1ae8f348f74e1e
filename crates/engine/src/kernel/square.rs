//! A square of 32x32 cells that steps inside registers.
//!
//! Lane l of quarter i is row 4l + i, so the rows above and below are whole quarters, and only the
//! first and the last need their lanes moved. Each generation spoils one more cell at every edge.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u32x16};

use super::gate::is_one_instruction;
use super::{Circuit, Logic};

/// The even quarters, 0 and 2, and then the odd ones. With AVX-512 each half is a register.
pub type Square<S> = [u32x16<S>; 2];

/// Advances `count` squares, each of which is asked for and handed back by its number. `look` also
/// gets each one before each step, with the steps that it has had.
#[inline(always)]
pub fn advance_each<S: Simd>(
    (simd, logic): (S, &impl Logic),
    (generations, odd): (usize, bool),
    count: usize,
    load: impl Fn(usize) -> Square<S>,
    mut look: impl FnMut(usize, usize, Square<S>),
    mut store: impl FnMut(usize, Square<S>),
) {
    let parities = || (0..generations).map(|done| (done, odd ^ (done % 2 == 1)));
    if const { is_one_instruction::<S>() } {
        // A register holds the same quarter of two squares.
        let mut circuit = logic.wire::<S, u32x16<S>>(simd);
        for first in (0..count).step_by(2) {
            let second = (first + 1).min(count - 1);
            let mut both = together(load(first), load(second));
            for (done, odd) in parities() {
                let [one, other] = apart(both);
                look(first, done, one);
                look(second, done, other);
                both = step(&mut circuit, both, odd);
            }
            let [one, other] = apart(both);
            store(first, one);
            store(second, other);
        }
    } else {
        let mut circuit = logic.wire::<S, u32x8<S>>(simd);
        for index in 0..count {
            let mut square = quarters(load(index));
            for (done, odd) in parities() {
                look(index, done, whole(square));
                square = step(&mut circuit, square, odd);
            }
            store(index, whole(square));
        }
    }
}

#[inline(always)]
fn together<S: Simd>(one: Square<S>, other: Square<S>) -> [u32x16<S>; 4] {
    let ([a, b, c, d], other) = (quarters(one), quarters(other));
    [a.combine(other[0]), b.combine(other[1]), c.combine(other[2]), d.combine(other[3])]
}

#[inline(always)]
fn apart<S: Simd>(both: [u32x16<S>; 4]) -> [Square<S>; 2] {
    let [a, b, c, d] = [both[0].split(), both[1].split(), both[2].split(), both[3].split()];
    [whole([a.0, b.0, c.0, d.0]), whole([a.1, b.1, c.1, d.1])]
}

#[inline(always)]
fn quarters<S: Simd>([even, uneven]: Square<S>) -> [u32x8<S>; 4] {
    let ((a, c), (b, d)) = (even.split(), uneven.split());
    [a, b, c, d]
}

#[inline(always)]
fn whole<S: Simd>([a, b, c, d]: [u32x8<S>; 4]) -> Square<S> {
    [a.combine(c), b.combine(d)]
}

#[inline(always)]
fn step<S: Simd, V: SimdInt<S, Element = u32>, C: Circuit<V>>(
    circuit: &mut C,
    [a, b, c, d]: [V; 4],
    odd: bool,
) -> [V; 4] {
    let (a, b, c, d) = (row(circuit, a), row(circuit, b), row(circuit, c), row(circuit, d));
    let above = C::moved(
        d,
        #[inline(always)]
        |lanes| lanes.shift_elements_right::<1>(0),
    );
    let below = C::moved(
        a,
        #[inline(always)]
        |lanes| lanes.shift_elements_left::<1>(0),
    );
    let ([a, b], [c, d]) =
        (circuit.pair([above, a, b, c], odd), circuit.pair([b, c, d, below], odd));
    [a, b, c, d]
}

#[inline(always)]
fn row<S: Simd, V: SimdInt<S>, C: Circuit<V>>(circuit: &C, cells: V) -> C::Row {
    circuit.row(cells << 1, cells, cells >> 1)
}
