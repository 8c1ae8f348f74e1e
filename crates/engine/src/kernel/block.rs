//! Life on one block of 64x64 cells that stays in registers, for as long as its cells fit.
//!
//! Lane l of vector i is row 8l + i. A young soup costs a third of what it does on tiles, since
//! nothing is gathered, stored or woken between generations.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x8};
use life_domain::{Block, Coordinates};

use super::conway::Conway;
use super::logic::{Logic, Wired};
use crate::vectors::vectorized;

/// Cells that stretch further would reach an edge again too soon.
const MAX_SPAN: u32 = 52;

/// The cells go two generations at a time, so they must lie this far inside.
const INNER_COLUMNS: u64 = u64::MAX >> 4 << 2;

/// Cells of Life with their place on the plane.
pub struct FloatingBlock {
    pub corner: Coordinates,
    pub rows: Block,
}

impl FloatingBlock {
    /// Absent unless the cells lie within 32 of the first.
    pub fn of(cells: &[Coordinates]) -> Option<Self> {
        let corner = *cells.first()? + Coordinates::new(-32, -32);
        let mut rows = [0; 64];
        for cell in cells {
            let bit = 1u64.checked_shl(u32::try_from(cell.x - corner.x).ok()?)?;
            *rows.get_mut(usize::try_from(cell.y - corner.y).ok()?)? |= bit;
        }
        Some(Self { corner, rows })
    }

    /// Goes on until the cells outgrow the block or have a period of 2, or until about `most`
    /// generations. Says how many it did, which is a multiple of four.
    pub fn advance(&mut self, level: Level, most: usize) -> usize {
        let mut done = 0;
        while done < most && self.centre() {
            let (generations, is_over) =
                vectorized!(level, simd => until_an_edge(simd, &mut self.rows, most - done));
            done += generations;
            if is_over {
                break;
            }
        }
        done
    }

    /// Moves the block so that the cells are in its middle, if they leave room to run.
    fn centre(&mut self) -> bool {
        let columns = self.rows.iter().fold(0, |all, row| all | row);
        let rows = self.rows.iter().rev().fold(0, |all, &row| all << 1 | u64::from(row != 0));
        let to_middle = |live: u64| {
            let (before, after) = (live.trailing_zeros(), live.leading_zeros());
            (live != 0 && before + after >= 64 - MAX_SPAN)
                .then(|| (after.cast_signed() - before.cast_signed()) / 2)
        };
        let Some((right, down)) = to_middle(columns).zip(to_middle(rows)) else { return false };
        self.rows.rotate_right(down.cast_unsigned() as usize % 64);
        self.rows = self.rows.map(|row| row.rotate_left(right.cast_unsigned()));
        self.corner = self.corner + Coordinates::new((-right).into(), (-down).into());
        true
    }
}

type Vectors<S> = [u64x8<S>; 8];

/// Gives the generations done, and whether the cells have come to repeat.
#[inline(always)]
fn until_an_edge<S: Simd>(simd: S, rows: &mut Block, most: usize) -> (usize, bool) {
    let mut circuit = Conway.wire::<S, u64x8<S>>(simd);
    let mut now = [u64x8::splat(simd, 0); 8];
    for (index, cells) in now.iter_mut().enumerate() {
        *cells = u64x8::load_array(simd, std::array::from_fn(|lane| rows[8 * lane + index]));
    }
    let (mut before, mut done, mut repeats) = (now, 0, false);
    while done < most && !repeats && is_inside(simd, &now) {
        before = now;
        let between = step(&mut circuit, now);
        now = step(&mut circuit, between);
        let mut changes = now[0] ^ before[0];
        for index in 1..8 {
            changes |= now[index] ^ before[index];
        }
        (done, repeats) = (done + 2, changes.simd_ne(0).to_bitmask() == 0);
    }
    for (index, cells) in if done % 4 == 0 { now } else { before }.iter().enumerate() {
        for (lane, &row) in cells.as_slice().iter().enumerate() {
            rows[8 * lane + index] = row;
        }
    }
    (done - done % 4, repeats || done < 4)
}

#[inline(always)]
fn is_inside<S: Simd>(simd: S, cells: &Vectors<S>) -> bool {
    let (top, bottom) = (cells[0] | cells[1], cells[6] | cells[7]);
    let first = u64x8::load_array(simd, [u64::MAX, 0, 0, 0, 0, 0, 0, 0]);
    let last = u64x8::load_array(simd, [0, 0, 0, 0, 0, 0, 0, u64::MAX]);
    let sides = (top | cells[2] | cells[3] | cells[4] | cells[5] | bottom) & !INNER_COLUMNS;
    (sides | top & first | bottom & last).simd_ne(0).to_bitmask() == 0
}

#[inline(always)]
fn step<S: Simd, C: Wired<u64x8<S>>>(circuit: &mut C, cells: Vectors<S>) -> Vectors<S> {
    let (first, last) = (row(circuit, cells[0]), row(circuit, cells[7]));
    let mut above = C::moved(
        last,
        #[inline(always)]
        |lanes| lanes.slide::<7>(lanes),
    );
    let below = C::moved(
        first,
        #[inline(always)]
        |lanes| lanes.slide::<1>(lanes),
    );
    let (mut next, mut upper) = (cells, first);
    for index in [0, 2, 4] {
        let (lower, after) = (row(circuit, cells[index + 1]), row(circuit, cells[index + 2]));
        [next[index], next[index + 1]] = circuit.pair([above, upper, lower, after]);
        (above, upper) = (lower, after);
    }
    [next[6], next[7]] = circuit.pair([above, upper, last, below]);
    next
}

#[inline(always)]
fn row<S: Simd, C: Wired<u64x8<S>>>(circuit: &C, cells: u64x8<S>) -> C::Row {
    circuit.row(cells << 1u32, cells, cells >> 1u32)
}
