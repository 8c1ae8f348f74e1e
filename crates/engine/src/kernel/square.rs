//! A square of 32x32 cells that steps inside four registers.
//!
//! Lane l of vector i is row 4l + i, so the rows above and below are whole vectors, and only the
//! first and the last need their lanes moved. Each generation spoils one more cell at every edge.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::Circuit;

pub type Square<S> = [u32x8<S>; 4];

#[inline(always)]
pub fn advance<S: Simd, C: Circuit<u32x8<S>>>(
    circuit: &mut C,
    mut square: Square<S>,
    generations: usize,
    mut odd: bool,
) -> Square<S> {
    for _ in 0..generations {
        let [a, b, c, d] = square;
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
        square = [a, b, c, d];
        odd = !odd;
    }
    square
}

#[inline(always)]
fn row<S: Simd, C: Circuit<u32x8<S>>>(circuit: &C, cells: u32x8<S>) -> C::Row {
    circuit.row(cells << 1, cells, cells >> 1)
}
