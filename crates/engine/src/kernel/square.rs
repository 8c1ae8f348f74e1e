//! A square of 32x32 cells that steps inside registers.
//!
//! Lane l of quarter i is row 4l + i, so the rows above and below are whole quarters, and only the
//! first and the last need their lanes moved. Each generation spoils one more cell at every edge.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u32x16};
use life_domain::Phase;

use super::Kernel;
use super::conway::Conway;
use super::logic::{Job, Logic, Wired};
use super::ternary::is_one_instruction;
use crate::vectors::Group;

/// The even quarters, 0 and 2, and then the odd ones. With AVX-512 each half is a register.
pub type Square<S> = [u32x16<S>; 2];

/// Two squares in memory. A group holds the same quarter of both.
type Pair = [Group; 4];

/// The pairs that wait in memory together.
const BATCH: usize = 4;

/// Advances `count` squares, each of which is asked for and handed back by its number. `look` also
/// gets each one before each step, with the steps that it has had. The last may come twice.
#[inline(always)]
pub fn advance_each<S: Simd>(
    (simd, kernel): (S, &Kernel),
    (generations, phase): (usize, Phase),
    count: usize,
    load: impl Fn(usize) -> Square<S>,
    mut look: impl FnMut(usize, usize, Square<S>),
    mut store: impl FnMut(usize, Square<S>),
) {
    if kernel.is_life() {
        return advance_in_registers(simd, generations, count, load, look, store);
    }
    let [mut now, mut next] =
        [&mut [Group::default(); 4 * BATCH], &mut [Group::default(); 4 * BATCH]];
    for start in (0..count).step_by(2 * BATCH) {
        let pairs = (count - start).div_ceil(2).min(BATCH);
        let numbers = |pair: usize| [start + 2 * pair, (start + 2 * pair + 1).min(count - 1)];
        for pair in 0..pairs {
            let [first, second] = numbers(pair);
            put([load(first), load(second)], now, pair);
        }
        for done in 0..generations {
            for pair in 0..pairs {
                let ([first, second], [one, other]) = (numbers(pair), get(simd, now, pair));
                look(first, done, one);
                look(second, done, other);
            }
            kernel.step_squares(&now[..4 * pairs], &mut next[..4 * pairs], phase.after(done));
            std::mem::swap(&mut now, &mut next);
        }
        for pair in 0..pairs {
            let ([first, second], [one, other]) = (numbers(pair), get(simd, now, pair));
            store(first, one);
            store(second, other);
        }
    }
}

/// The same for Life, whose gates are known at compile time.
#[inline(always)]
fn advance_in_registers<S: Simd>(
    simd: S,
    generations: usize,
    count: usize,
    load: impl Fn(usize) -> Square<S>,
    mut look: impl FnMut(usize, usize, Square<S>),
    mut store: impl FnMut(usize, Square<S>),
) {
    if const { is_one_instruction::<S>() } {
        // A register holds the same quarter of two squares.
        let mut circuit = Conway.wire::<S, u32x16<S>>(simd);
        for first in (0..count).step_by(2) {
            let second = (first + 1).min(count - 1);
            let mut both = together(load(first), load(second));
            for done in 0..generations {
                let [one, other] = apart(both);
                look(first, done, one);
                look(second, done, other);
                both = step(&mut circuit, both);
            }
            let [one, other] = apart(both);
            store(first, one);
            store(second, other);
        }
    } else {
        let mut circuit = Conway.wire::<S, u32x8<S>>(simd);
        for index in 0..count {
            let mut square = quarters(load(index));
            for done in 0..generations {
                look(index, done, whole(square));
                square = step(&mut circuit, square);
            }
            store(index, whole(square));
        }
    }
}

/// One generation of some pairs.
pub struct Pairs<'a> {
    pub from: &'a [Pair],
    pub to: &'a mut [Pair],
}

impl Job for Pairs<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) {
        if const { is_one_instruction::<S>() } {
            step_pairs_as::<S, u32x16<S>>(simd, logic, self.from, self.to);
        } else {
            step_pairs_as::<S, u32x8<S>>(simd, logic, self.from, self.to);
        }
    }
}

#[inline(always)]
fn step_pairs_as<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    logic: &impl Logic,
    from: &[Pair],
    to: &mut [Pair],
) {
    let mut circuit = logic.wire::<S, V>(simd);
    for part in 0..from.len() * 16 / V::LEN {
        let (pair, lane) = (part * V::LEN / 16, part * V::LEN % 16);
        for (cells, to) in
            step(&mut circuit, read(simd, &from[pair], lane)).iter().zip(&mut to[pair])
        {
            cells.store_slice(&mut lanes_mut(to)[lane..][..V::LEN]);
        }
    }
}

#[inline(always)]
pub fn get<S: Simd>(simd: S, pairs: &[Group], pair: usize) -> [Square<S>; 2] {
    apart(read(simd, &pairs.as_chunks().0[pair], 0))
}

/// Whole groups are written, as a load that spans two recent stores has to wait for them.
#[inline(always)]
pub fn put<S: Simd>([one, other]: [Square<S>; 2], pairs: &mut [Group], pair: usize) {
    for (cells, to) in together(one, other).iter().zip(&mut pairs.as_chunks_mut::<4>().0[pair]) {
        cells.store_slice(lanes_mut(to));
    }
}

#[inline(always)]
fn read<S: Simd, V: SimdInt<S, Element = u32>>(simd: S, pair: &Pair, lane: usize) -> [V; 4] {
    let rows = |at: usize| &bytemuck::cast_ref::<_, [u32; 16]>(&pair[at].0)[lane..][..V::LEN];
    let [a, b, c, d] = [rows(0), rows(1), rows(2), rows(3)];
    [V::from_slice(simd, a), V::from_slice(simd, b), V::from_slice(simd, c), V::from_slice(simd, d)]
}

#[inline(always)]
fn lanes_mut(group: &mut Group) -> &mut [u32; 16] {
    bytemuck::cast_mut(&mut group.0)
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
fn step<S: Simd, V: SimdInt<S, Element = u32>, C: Wired<V>>(
    circuit: &mut C,
    [a, b, c, d]: [V; 4],
) -> [V; 4] {
    let (a, b, c, d) = (row(circuit, a), row(circuit, b), row(circuit, c), row(circuit, d));
    // What comes round is as spoiled as any edge. `shift_elements` would take a minute to compile.
    let above = C::moved(
        d,
        #[inline(always)]
        |lanes| {
            if const { V::LEN == 8 } { lanes.slide::<7>(lanes) } else { lanes.slide::<15>(lanes) }
        },
    );
    let below = C::moved(
        a,
        #[inline(always)]
        |lanes| lanes.slide::<1>(lanes),
    );
    let ([a, b], [c, d]) = (circuit.pair([above, a, b, c]), circuit.pair([b, c, d, below]));
    [a, b, c, d]
}

#[inline(always)]
fn row<S: Simd, V: SimdInt<S>, C: Wired<V>>(circuit: &C, cells: V) -> C::Row {
    circuit.row(cells << 1, cells, cells >> 1)
}
