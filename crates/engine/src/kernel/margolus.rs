//! One phase of a Margolus rule. Every cell picks out the four of its block, and its next state is a
//! polynomial in those, with AND for product and XOR for sum. Horner's scheme takes 15 gates.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x16};
use life_domain::Phase;
use life_domain::rule::Margolus;

use super::ternary::gate;
use crate::vectors::{Group, vectorized};

/// Which bits of a lane can be the right-hand cells of their blocks.
const RIGHT_CELLS: [u32; 4] = [0, u32::MAX, 0xaaaa_aaaa, 0x5555_5555];

/// How many times as long as Life a cell takes, roughly.
pub const SLOWNESS: f64 = 2.5;

/// For each of those cases, and for a block's upper and lower row: the coefficient of each product of
/// cells, which is numbered like the block that has just those.
pub struct Blocks(Box<[[[u32; 16]; 2]; 4]>);

impl Blocks {
    pub fn new(rule: &Margolus) -> Self {
        let lanes = |right: u32, row: u8| {
            let all = |block: u8, cell: u8| u32::from(block >> (2 * row + cell) & 1).wrapping_neg();
            let next = rule.table().map(|block| all(block, 0) & !right | all(block, 1) & right);
            let parts = |whole: usize| (0..=whole).filter(move |part| part & !whole == 0);
            std::array::from_fn(|product| parts(product).fold(0, |sum, part| sum ^ next[part]))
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
        let [is_right, is_lower] = phase.place_in_block();
        // Loading the coefficients takes longer than using them. So it walks down a column twice, for
        // the upper and the lower rows of its blocks, and they stay in registers.
        vectorized!(level, simd => for group in 1..stride - 1 {
            // Bit p of group j is column p·n + j, so the bits take turns only if n is odd.
            let first_is_right = (group - 1 + usize::from(is_right)) % 2;
            let case = 2 * (stride % 2) + first_is_right;
            let right = u32x16::splat(simd, RIGHT_CELLS[case]);
            for (half, coefficients) in self.0[case].into_iter().enumerate() {
                // Row 0 of `from` is the one above `to`.
                let first = half ^ usize::from(is_lower);
                let pairs = from[(first + 1 - half) * stride..].chunks_exact(2 * stride);
                let rows = to.get_mut(first * stride..).unwrap_or_default().chunks_mut(2 * stride);
                for (pair, row) in pairs.zip(rows) {
                    let (upper, lower) = (&pair[group - 1..][..3], &pair[stride + group - 1..][..3]);
                    let block = if stride.is_multiple_of(2) {
                        let (left, right) = (1 - first_is_right, 2 - first_is_right);
                        [read(simd, &upper[left]), read(simd, &upper[right]), read(simd, &lower[left]), read(simd, &lower[right])]
                    } else {
                        block(right, around(simd, upper), around(simd, lower))
                    };
                    write(next(simd, &coefficients, block), &mut row[group]);
                }
            }
        });
    }

    /// As for pairs of [`square`](super::square)s, whose corners are an even way from the origin.
    pub fn step_squares(&self, level: Level, from: &[Group], to: &mut [Group], phase: Phase) {
        let [is_right, is_lower] = phase.place_in_block();
        let case = 2 + usize::from(is_right);
        let [upper, lower] = &self.0[case];
        let pairs = from.as_chunks::<4>().0.iter().zip(to.as_chunks_mut::<4>().0);
        vectorized!(level, simd => for ([a, b, c, d], to) in pairs {
            let [a, b, c, d] = [read(simd, a), read(simd, b), read(simd, c), read(simd, d)];
            let [a, b, c, d] = if is_lower { [b, c, d, a.slide::<1>(a)] } else { [a, b, c, d] };
            let right = u32x16::splat(simd, RIGHT_CELLS[case]);
            let above = block(right, beside(a), beside(b));
            let below = block(right, beside(c), beside(d));
            let [a, b] = [next(simd, upper, above), next(simd, lower, above)];
            let [c, d] = [next(simd, upper, below), next(simd, lower, below)];
            let next = if is_lower { [d.slide::<15>(d), a, b, c] } else { [a, b, c, d] };
            for (cells, to) in next.into_iter().zip(to) {
                write(cells, to);
            }
        });
    }
}

/// The NW, NE, SW and SE cells of each cell's block, from two rows with the cells to either side.
#[inline(always)]
fn block<S: Simd>(
    right: u32x16<S>,
    upper: [u32x16<S>; 3],
    lower: [u32x16<S>; 3],
) -> [u32x16<S>; 4] {
    let (nw, ne) = (pick(right, upper[1], upper[0]), pick(right, upper[2], upper[1]));
    [nw, ne, pick(right, lower[1], lower[0]), pick(right, lower[2], lower[1])]
}

#[inline(always)]
fn next<S: Simd>(simd: S, coefficients: &[u32; 16], [nw, ne, sw, se]: [u32x16<S>; 4]) -> u32x16<S> {
    let mut sums = [nw; 4];
    for (sum, &[a, b, c, d]) in sums.iter_mut().zip(coefficients.as_chunks::<4>().0) {
        let without = add(u32x16::splat(simd, a), nw, u32x16::splat(simd, b));
        *sum = add(without, ne, add(u32x16::splat(simd, c), nw, u32x16::splat(simd, d)));
    }
    let [a, b, c, d] = sums;
    add(add(a, sw, b), se, add(c, sw, d))
}

#[inline(always)]
fn add<S: Simd>(sum: u32x16<S>, cell: u32x16<S>, factor: u32x16<S>) -> u32x16<S> {
    gate!(sum, cell, factor => sum ^ cell & factor)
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
fn around<S: Simd>(simd: S, groups: &[Group]) -> [u32x16<S>; 3] {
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
