//! A square of 32x32 cells that steps inside registers.
//!
//! Lane l of quarter i is row 4l + i, so the rows above and below are whole quarters, and only the
//! first and the last need their lanes moved. Each generation spoils one more cell at every edge.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x8, u32x16};

use super::gate::is_one_instruction;
use super::{Circuit, Logic};

/// The even quarters, 0 and 2, and then the odd ones. With AVX-512 each half is a register.
pub type Square<S> = [u32x16<S>; 2];

/// Advances `count` squares, each of which is asked for and handed back by its number.
#[inline(always)]
pub fn advance_each<S: Simd>(
    (simd, logic): (S, &impl Logic),
    (generations, odd): (usize, bool),
    count: usize,
    load: impl Fn(usize) -> Square<S>,
    mut store: impl FnMut(usize, Square<S>),
) {
    let parities = || (0..generations).map(|done| odd ^ (done % 2 == 1));
    if const { is_one_instruction::<S>() } {
        // Each operation on a square waits for the one before, so two squares take turns.
        let mut circuit = logic.wire::<S, u32x16<S>>(simd);
        for first in (0..count).step_by(2) {
            let second = (first + 1).min(count - 1);
            let (mut one, mut other) = (load(first), load(second));
            for odd in parities() {
                one = step_halves(&mut circuit, one, odd);
                other = step_halves(&mut circuit, other, odd);
            }
            store(first, one);
            store(second, other);
        }
    } else {
        let mut circuit = logic.wire::<S, u32x8<S>>(simd);
        for index in 0..count {
            let mut square = load(index);
            for odd in parities() {
                square = step_quarters(&mut circuit, square, odd);
            }
            store(index, square);
        }
    }
}

#[inline(always)]
fn step_quarters<S: Simd, C: Circuit<u32x8<S>>>(
    circuit: &mut C,
    [even, uneven]: Square<S>,
    odd: bool,
) -> Square<S> {
    let ((a, c), (b, d)) = (even.split(), uneven.split());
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
    [a.combine(c), b.combine(d)]
}

#[inline(always)]
fn step_halves<S: Simd, C: Circuit<u32x16<S>>>(
    circuit: &mut C,
    [even, uneven]: Square<S>,
    odd: bool,
) -> Square<S> {
    let (upper, lower) = (row(circuit, even), row(circuit, uneven));
    let above = C::moved(
        lower,
        #[inline(always)]
        |lanes| lanes.swizzle_dyn(u8x64::load_array(lanes.simd, ROWS_ABOVE)),
    );
    let below = C::moved(
        upper,
        #[inline(always)]
        |lanes| lanes.swizzle_dyn(u8x64::load_array(lanes.simd, ROWS_BELOW)),
    );
    circuit.pair([above, upper, lower, below], odd)
}

/// The lanes of the odd half that lie above those of the even half, and the reverse below.
const ROWS_ABOVE: [u8; 64] = bytes_of([8, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7]);
const ROWS_BELOW: [u8; 64] = bytes_of([8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 7]);

const fn bytes_of(lanes: [u8; 16]) -> [u8; 64] {
    let (mut bytes, mut index) = ([0; 64], 0u8);
    while index < 64 {
        bytes[index as usize] = 4 * lanes[index as usize / 4] + index % 4;
        index += 1;
    }
    bytes
}

#[inline(always)]
fn row<S: Simd, V: SimdInt<S>, C: Circuit<V>>(circuit: &C, cells: V) -> C::Row {
    circuit.row(cells << 1, cells, cells >> 1)
}
