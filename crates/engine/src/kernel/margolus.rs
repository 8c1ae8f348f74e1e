//! One phase of a Margolus rule. Every cell picks out the four of its block, and those pick its next
//! state from the table, through a tree of selections.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x16};
use life_domain::Phase;
use life_domain::rule::Margolus;

use super::ternary::gate;
use crate::vectors::{Group, vectorized};

/// Which bits of a lane can be the right-hand cells of their blocks.
const RIGHT_CELLS: [u32; 4] = [0, u32::MAX, 0xaaaa_aaaa, 0x5555_5555];

/// How many times as long as Life a cell takes, roughly.
pub const SLOWNESS: f64 = 2.0;

/// For each of those cases, for a block's upper and lower row, and for each block: the lane it gives.
pub struct Blocks(Box<[[[u32; 16]; 2]; 4]>);

impl Blocks {
    pub fn new(rule: &Margolus) -> Self {
        let lanes = |right: u32, row: u8| {
            let all = |block: u8, cell: u8| u32::from(block >> (2 * row + cell) & 1).wrapping_neg();
            rule.table().map(|block| all(block, 0) & !right | all(block, 1) & right)
        };
        Self(Box::new(RIGHT_CELLS.map(|right| [lanes(right, 0), lanes(right, 1)])))
    }

    /// As for [`rows`](super::rows), with the first cell of `to` as the phase's origin.
    pub fn step_rows(
        &self,
        level: Level,
        from: &[Group],
        to: &mut [Group],
        stride: usize,
        phase: Phase,
    ) {
        let ([is_right, is_lower], rows) = (origin_in_its_block(phase), to.len() / stride);
        vectorized!(level, simd => for group in 1..stride - 1 {
            // Bit p of group j is column p·n + j, so the bits take turns only if n is odd.
            let case = 2 * (stride % 2) + (group - 1 + usize::from(is_right)) % 2;
            for upper in (usize::from(!is_lower)..=rows).step_by(2) {
                let [above, below] = [upper, upper + 1].map(|row| row * stride + group);
                let next = self.next(simd, case, [around(simd, from, above), around(simd, from, below)]);
                // Row 0 of `from` is the one above `to`.
                for (row, cells) in [upper.wrapping_sub(1), upper].into_iter().zip(next) {
                    if row < rows {
                        write(cells, &mut to[row * stride + group]);
                    }
                }
            }
        });
    }

    /// As for pairs of [`square`](super::square)s, whose corners are an even way from the origin.
    pub fn step_squares(&self, level: Level, from: &[Group], to: &mut [Group], phase: Phase) {
        let [is_right, is_lower] = origin_in_its_block(phase);
        let pairs = from.as_chunks::<4>().0.iter().zip(to.as_chunks_mut::<4>().0);
        vectorized!(level, simd => for ([a, b, c, d], to) in pairs {
            let [a, b, c, d] = [read(simd, a), read(simd, b), read(simd, c), read(simd, d)];
            let case = 2 + usize::from(is_right);
            let [a, b, c, d] = if is_lower { [b, c, d, a.slide::<1>(a)] } else { [a, b, c, d] };
            let [a, b] = self.next(simd, case, [beside(a), beside(b)]);
            let [c, d] = self.next(simd, case, [beside(c), beside(d)]);
            let next = if is_lower { [d.slide::<15>(d), a, b, c] } else { [a, b, c, d] };
            for (cells, to) in next.into_iter().zip(to) {
                write(cells, to);
            }
        });
    }

    /// The two rows of some blocks, each with the cells to its west and to its east.
    #[inline(always)]
    fn next<S: Simd>(
        &self,
        simd: S,
        case: usize,
        [upper, lower]: [[u32x16<S>; 3]; 2],
    ) -> [u32x16<S>; 2] {
        let right = u32x16::splat(simd, RIGHT_CELLS[case]);
        let (nw, ne) = (pick(right, upper[1], upper[0]), pick(right, upper[2], upper[1]));
        let (sw, se) = (pick(right, lower[1], lower[0]), pick(right, lower[2], lower[1]));
        let mut next = [right; 2];
        for (next, lanes) in next.iter_mut().zip(&self.0[case]) {
            let mut by_lower_row = [right; 4];
            for (cells, lanes) in by_lower_row.iter_mut().zip(lanes.as_chunks::<4>().0) {
                let without =
                    pick(nw, u32x16::splat(simd, lanes[0]), u32x16::splat(simd, lanes[1]));
                let with = pick(nw, u32x16::splat(simd, lanes[2]), u32x16::splat(simd, lanes[3]));
                *cells = pick(ne, without, with);
            }
            let [a, b, c, d] = by_lower_row;
            *next = pick(se, pick(sw, a, b), pick(sw, c, d));
        }
        next
    }
}

/// Whether the origin is on the right of its block in this generation, and whether it is below.
fn origin_in_its_block(phase: Phase) -> [bool; 2] {
    phase.odd_axes().map(|is_odd| is_odd != (phase.index() == 1))
}

#[inline(always)]
fn pick<S: Simd>(by: u32x16<S>, clear: u32x16<S>, set: u32x16<S>) -> u32x16<S> {
    gate!(by, clear, set => clear ^ by & (clear ^ set))
}

#[inline(always)]
fn beside<S: Simd>(cells: u32x16<S>) -> [u32x16<S>; 3] {
    [cells << 1, cells, cells >> 1]
}

#[inline(always)]
fn around<S: Simd>(simd: S, groups: &[Group], at: usize) -> [u32x16<S>; 3] {
    let groups = &groups[at - 1..][..3];
    [read(simd, &groups[0]), read(simd, &groups[1]), read(simd, &groups[2])]
}

#[inline(always)]
fn read<S: Simd>(simd: S, group: &Group) -> u32x16<S> {
    u32x16::load_array_ref(simd, bytemuck::cast_ref(&group.0))
}

#[inline(always)]
fn write<S: Simd>(cells: u32x16<S>, group: &mut Group) {
    group.0 = bytemuck::cast(*cells);
}
