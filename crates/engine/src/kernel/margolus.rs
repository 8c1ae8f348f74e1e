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
pub const SLOWNESS: f64 = 2.0;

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
        // Row 0 of `from` is the one above `to`.
        let mut pairs = from[usize::from(!is_lower) * stride..].chunks_exact(2 * stride);
        let (first, rest) = to.split_at_mut(to.len().min(usize::from(is_lower) * stride));
        let first = is_lower.then_some([&mut [][..], first]);
        let rest = rest.chunks_mut(2 * stride).map(|it| it.split_at_mut(stride).into());
        // Bit p of group j is column p·n + j, so the bits take turns only if n is odd.
        let first_case = 2 * (stride % 2) + usize::from(is_right);
        vectorized!(level, simd => for [upper, lower] in first.into_iter().chain(rest) {
            let Some((above, below)) = pairs.next().map(|it| it.split_at(stride)) else { break };
            for (before, (above, below)) in above.windows(3).zip(below.windows(3)).enumerate() {
                let rows = [around(simd, above), around(simd, below)];
                let next = self.next(simd, (first_case ^ before & 1) % 4, rows);
                if let Some(group) = upper.get_mut(before + 1) {
                    write(next[0], group);
                }
                if let Some(group) = lower.get_mut(before + 1) {
                    write(next[1], group);
                }
            }
        });
    }

    /// As for pairs of [`square`](super::square)s, whose corners are an even way from the origin.
    pub fn step_squares(&self, level: Level, from: &[Group], to: &mut [Group], phase: Phase) {
        let [is_right, is_lower] = phase.place_in_block();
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
            let mut sums = [right; 4];
            for (sum, &[a, b, c, d]) in sums.iter_mut().zip(lanes.as_chunks::<4>().0) {
                let without = add(u32x16::splat(simd, a), nw, u32x16::splat(simd, b));
                *sum = add(without, ne, add(u32x16::splat(simd, c), nw, u32x16::splat(simd, d)));
            }
            let [a, b, c, d] = sums;
            *next = add(add(a, sw, b), se, add(c, sw, d));
        }
        next
    }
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
