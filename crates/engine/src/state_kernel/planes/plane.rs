//! One bit of every cell of a canvas, laid out for the two-state kernel.
//!
//! A row is two words, west and east. Even and odd rows lie apart, so that the lanes of a vector are
//! pairs of rows, and the rows above and below are loads that start one word earlier or later.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};

use crate::kernel::{Circuit, Job, Logic};
use crate::rect::Rect;
use crate::state_kernel::canvas::{Canvas, MARGIN, MAX_WIDTH};

/// The words of the widest vector. A column has as many to spare before its first row.
const LANES: usize = 8;

/// The words for one side of the even rows, or of the odd ones.
const COLUMN: usize = MAX_WIDTH / 2 + LANES;

#[derive(Clone)]
#[repr(align(64))]
pub struct Plane([u64; 4 * COLUMN + LANES]);

/// How much of a plane is in use. The rest holds anything, which only spoils the edges.
#[derive(Clone, Copy)]
pub struct Extent {
    rows: usize,
    sides: usize,
}

#[inline(always)]
fn place(y: usize, side: usize) -> usize {
    LANES + (2 * side + y % 2) * COLUMN + y / 2
}

impl Extent {
    pub fn of(frame: Rect) -> Self {
        Self { rows: frame.height(), sides: frame.width().div_ceil(64) }
    }

    /// Gives the place of each vector.
    #[inline(always)]
    pub fn for_each_vector(self, mut give: impl FnMut(usize)) {
        for column in 0..2 * self.sides {
            for vector in 0..self.rows.div_ceil(2 * LANES) {
                give(LANES + column * COLUMN + vector * LANES);
            }
        }
    }
}

impl Plane {
    pub const DEAD: Self = Self([0; _]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, place: usize) -> u64x8<S> {
        u64x8::from_slice(simd, &self.0[place..place + LANES])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: usize, cells: u64x8<S>) {
        cells.store_slice(&mut self.0[place..place + LANES]);
    }

    /// Becomes the cells of a frame that lie in a part of it.
    pub fn cover(&mut self, part: Rect, frame: Rect) {
        if part == frame {
            return self.0.fill(u64::MAX);
        }
        self.0.fill(0);
        let (columns, rows) = part.indices_in(frame);
        for side in 0..2 {
            let from = |column: usize| match column.saturating_sub(64 * side) {
                64.. => 0,
                bit => u64::MAX << bit,
            };
            let word = from(columns.start) & !from(columns.end);
            rows.clone().for_each(|y| self.0[place(y, side)] = word);
        }
    }
}

/// Parts the states of a canvas into their binary digits, the lowest first.
#[inline(always)]
pub fn split<S: Simd, const DIGITS: usize>(simd: S, canvas: &Canvas, into: &mut [Plane; DIGITS]) {
    let Extent { rows, sides } = Extent::of(canvas.frame);
    let all = &canvas.cells[MARGIN..].as_chunks::<64>().0[..2 * rows];
    for side in 0..sides {
        for (y, row) in all.as_chunks::<2>().0.iter().enumerate() {
            let states = u8x64::load_array_ref(simd, &row[side]);
            for (digit, plane) in into.iter_mut().enumerate() {
                plane.0[place(y, side)] = !(states & (1 << digit)).simd_eq(0).to_bitmask();
            }
        }
    }
}

/// The reverse, without some rows at the top and the bottom.
#[inline(always)]
pub fn join<S: Simd, const DIGITS: usize>(
    simd: S,
    planes: &[Plane; DIGITS],
    canvas: &mut Canvas,
    spoiled: usize,
) {
    let Extent { rows, sides } = Extent::of(canvas.frame);
    let all = &mut canvas.cells[MARGIN..].as_chunks_mut::<64>().0[..2 * (rows - spoiled)];
    for side in 0..sides {
        for (y, row) in all.as_chunks_mut::<2>().0.iter_mut().enumerate().skip(spoiled) {
            let mut states = u8x64::splat(simd, 0);
            for (digit, plane) in planes.iter().enumerate() {
                let has_digit = mask8x64::from_bitmask(simd, plane.0[place(y, side)]);
                states = has_digit.select(states + (1 << digit), states);
            }
            states.store_slice(&mut row[side]);
        }
    }
}

/// One generation of a two-state rule.
pub struct Step<'a> {
    pub from: &'a Plane,
    pub to: &'a mut Plane,
    pub extent: Extent,
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        let Self { from, to, extent } = self;
        let mut circuit = logic.wire::<S, S::u64s>(simd);
        for side in 0..extent.sides.min(2) {
            for pair in (0..extent.rows.div_ceil(2).min(MAX_WIDTH / 2)).step_by(S::u64s::LEN) {
                let rows = [
                    row(simd, &circuit, from, side, COLUMN + LANES + pair - 1),
                    row(simd, &circuit, from, side, LANES + pair),
                    row(simd, &circuit, from, side, COLUMN + LANES + pair),
                    row(simd, &circuit, from, side, LANES + pair + 1),
                ];
                let [even, odd] = circuit.pair(rows, false);
                even.store_slice(&mut to.0[place(0, side) + pair..][..S::u64s::LEN]);
                odd.store_slice(&mut to.0[place(1, side) + pair..][..S::u64s::LEN]);
            }
        }
    }
}

/// One side of the rows whose west words start at `at`. At the canvas's edge it sees the other.
#[inline(always)]
fn row<S: Simd, C: Circuit<S::u64s>>(
    simd: S,
    circuit: &C,
    plane: &Plane,
    side: usize,
    at: usize,
) -> C::Row {
    let own = S::u64s::from_slice(simd, &plane.0[at + 2 * side * COLUMN..][..S::u64s::LEN]);
    let other = S::u64s::from_slice(simd, &plane.0[at + 2 * (1 - side) * COLUMN..][..S::u64s::LEN]);
    circuit.row(own << 1 | other >> 63, own, own >> 1 | other << 63)
}
