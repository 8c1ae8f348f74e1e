//! Range rules, by running totals.
//!
//! A [`Plan`] brings a square, a diamond, a hexagon or a cross of any range down to a dozen terms
//! or fewer. The totals wrap, so they are as narrow as the final sums allow.

mod lane;
mod plan;

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd};
use life_domain::Phase;
use life_domain::rule::{RangeRule, Sums};

use super::canvas::{Canvas, MARGIN};
use crate::vectors::vectorized;
use lane::Lane;
use plan::{Pairing, Plan, SPREAD, Term, distance};

/// Cells that are summed together, in registers.
const WIDE_BATCH: usize = 128;

/// The same, on a canvas that is narrower than that.
const NARROW_BATCH: usize = 64;

/// The totals start at a line of the cache, which has this many bytes.
const LINE: usize = 64;

pub struct RangeSum {
    rule: RangeRule,
    plan: Plan,
    possible: RangeInclusive<i64>,
    /// For birth and for survival.
    spans: [Vec<Span>; 2],
}

/// A range of sums that can occur, as its least and how many more it has.
type Span = (i64, i64);

fn spans(sums: &Sums, possible: &RangeInclusive<i64>) -> Vec<Span> {
    let span = |range: &RangeInclusive<i64>| {
        let (least, most) = (range.start().max(possible.start()), range.end().min(possible.end()));
        (least <= most).then(|| (*least, most - least))
    };
    sums.ranges().iter().filter_map(span).collect()
}

impl RangeSum {
    pub fn phases_of(rule: &RangeRule) -> Vec<Self> {
        let (plan, possible) = (Plan::cheapest(rule), rule.possible_sums());
        let phase = |rule: RangeRule| {
            let spans = [rule.birth(), rule.survival()].map(|sums| spans(sums, &possible));
            Self { rule, plan: plan.clone(), possible: possible.clone(), spans }
        };
        rule.stored_phases().into_iter().map(phase).collect()
    }

    pub fn operations_per_cell(&self) -> usize {
        self.plan.operations_per_cell()
    }

    /// A row is longer than a batch, so that totals down a batch wait only for earlier ones. It is
    /// odd, so that a cell's parity is that of its index. But where neither matters, a row of just
    /// one batch is much faster, as each load then finds a whole store.
    pub fn stride_for(&self, width: usize) -> usize {
        let is_plain = !self.rule.is_triangular() && self.plan.passes.iter().all(|it| it.0 >= 0);
        if is_plain && width <= NARROW_BATCH {
            NARROW_BATCH
        } else {
            width.max(NARROW_BATCH + 1) | 1
        }
    }

    /// The memory that the sums take for each cell of a canvas.
    pub fn bytes_per_cell(&self) -> usize {
        self.lane_bytes() * (1 + self.plan.pairings.len())
    }

    fn lane_bytes(&self) -> usize {
        match self.possible.end() - self.possible.start() {
            0..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        }
    }

    /// The `nth` generation, of all but the rows that it and those before have spoiled.
    pub fn step(&self, level: Level, canvas: &mut Canvas, nth: usize, phase: Phase) {
        let [x, y] = phase.odd_axes();
        // A batch starts an even number of cells after the first, which is even in the frame.
        let odd_cells = usize::from(((canvas.frame.left + canvas.frame.top) % 2 == 0) == (x == y));
        let turn = (nth, odd_cells);
        if canvas.stride > WIDE_BATCH {
            self.step_by::<WIDE_BATCH>(level, canvas, turn);
        } else {
            self.step_by::<NARROW_BATCH>(level, canvas, turn);
        }
        std::mem::swap(&mut canvas.cells, &mut canvas.spare);
    }

    fn step_by<const BATCH: usize>(&self, level: Level, canvas: &mut Canvas, turn: (usize, usize)) {
        match self.lane_bytes() {
            1 => vectorized!(level, simd => self.step_in::<u8, BATCH>(simd, canvas, turn)),
            2 => vectorized!(level, simd => self.step_in::<u16, BATCH>(simd, canvas, turn)),
            _ => vectorized!(level, simd => self.step_in::<u32, BATCH>(simd, canvas, turn)),
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_bitwise_bool, reason = "a branch would keep the loop from vectors")]
    fn step_in<T: Lane, const BATCH: usize>(
        &self,
        simd: impl Simd,
        canvas: &mut Canvas,
        (nth, odd_cells): (usize, usize),
    ) {
        let (stride, reach, frame) = (canvas.stride, self.rule.reach(), canvas.frame);
        let spoiled_rows = (nth - 1) * reach;
        let sound = MARGIN + spoiled_rows * stride..canvas.cells.len() - spoiled_rows * stride;
        let (cells, next) = (&canvas.cells[sound.clone()], &mut canvas.spare[sound]);
        // The totals are zero before the first cell.
        let (start, length) = ((SPREAD + 1) * stride, cells.len() - cells.len() % BATCH);
        let layer = (start + length + BATCH).next_multiple_of(BATCH);
        let words = layer * (1 + self.plan.pairings.len()) * size_of::<T>() / 4;
        canvas.sums.resize(canvas.sums.len().max(words + LINE / 4), 0);
        let skipped = canvas.sums.as_ptr().addr().wrapping_neg() % LINE / 4;
        let totals: &mut [T] = bytemuck::cast_slice_mut(&mut canvas.sums[skipped..][..words]);
        totals[..start].fill(T::zero());
        self.weigh(&cells[..length], &mut totals[start..]);
        for &direction in self.plan.passes {
            total::<T, BATCH>(
                simd,
                &mut totals[..start + length],
                start,
                distance(direction, stride).cast_unsigned(),
            );
        }
        for (made, &pairing) in (1..).zip(&self.plan.pairings) {
            let (earlier, rest) = totals.split_at_mut(made * layer);
            pair(&earlier[pairing.layer * layer..][..layer], rest, pairing, stride);
        }
        let place = |term: &Term| {
            let place = term.layer * layer + start;
            (place.wrapping_add_signed(distance(term.offset, stride)), term.weight)
        };
        canvas.terms.resize(self.plan.terms.len(), Vec::new());
        for (placed, terms) in canvas.terms.iter_mut().zip(&self.plan.terms) {
            placed.clear();
            placed.extend(terms.iter().map(place));
        }
        let terms = &canvas.terms;
        let last_state = u8::try_from(self.rule.states() - 1).unwrap_or(u8::MAX);
        let end_row = frame.rows() - 2 * spoiled_rows - reach;
        let inside = reach * stride + nth * reach..end_row * stride - nth * reach;
        for at in inside.step_by(BATCH) {
            let mut sums: [T; BATCH] = sum(&terms[0], totals, at);
            if let Some(terms) = terms.get(1) {
                let upside_down: [T; BATCH] = sum(terms, totals, at);
                // Every cell is written, which lets the sums stay in registers.
                for cell in 0..BATCH {
                    sums[cell] = if cell % 2 == odd_cells { upside_down[cell] } else { sums[cell] };
                }
            }
            let (born, survives) = (among(&sums, &self.spans[0]), among(&sums, &self.spans[1]));
            let (states, next) = (batch::<u8, BATCH>(cells, at), &mut next[at..][..BATCH]);
            for cell in 0..BATCH {
                let state = states[cell];
                let lives = (state == 0) & born[cell] | (state == 1) & survives[cell];
                let is_over = (state == 0) | (state == last_state);
                let older = if is_over { 0 } else { state.wrapping_add(1) };
                next[cell] = if lives { 1 } else { older };
            }
        }
    }

    #[inline(always)]
    fn weigh<T: Lane>(&self, cells: &[u8], weighed: &mut [T]) {
        let weights = self.rule.state_weights();
        if (0..).zip(weights).all(|(state, &weight)| weight == i64::from(state == 1)) {
            for (weighed, &state) in weighed.iter_mut().zip(cells) {
                *weighed = u8::from(state == 1).into();
            }
        } else {
            for (weighed, &state) in weighed.iter_mut().zip(cells) {
                *weighed = T::wrapped(weights.get(usize::from(state)).copied().unwrap_or(0));
            }
        }
    }
}

#[inline(always)]
fn batch<T, const BATCH: usize>(values: &[T], at: usize) -> &[T; BATCH] {
    &values[at..][..BATCH].as_chunks().0[0]
}

/// Adds to each value from `start` on the total that lies `back` before it.
#[inline(always)]
fn total<T: Lane, const BATCH: usize>(
    simd: impl Simd,
    values: &mut [T],
    start: usize,
    back: usize,
) {
    if back == 1 {
        return T::total_across(simd, &mut values[start..]);
    }
    for at in (start..values.len()).step_by(BATCH) {
        // A copy, or the compiler would fear an overlap and go a cell at a time.
        let earlier: [T; BATCH] = *batch(values, at - back);
        for (value, total) in values[at..][..BATCH].iter_mut().zip(&earlier) {
            *value = value.wrapping_add(total);
        }
    }
}

#[inline(always)]
fn pair<T: Lane>(from: &[T], to: &mut [T], pairing: Pairing, stride: usize) {
    let later = &from[distance(pairing.apart, stride).cast_unsigned()..];
    for (to, (first, second)) in to.iter_mut().zip(from.iter().zip(later)) {
        *to =
            if pairing.subtracts { first.wrapping_sub(second) } else { first.wrapping_add(second) };
    }
}

/// Each term is its place among the totals for the canvas's first cell, and its weight.
#[inline(always)]
fn sum<T: Lane, const BATCH: usize>(terms: &[(usize, i32)], totals: &[T], at: usize) -> [T; BATCH] {
    let mut sums = [T::zero(); BATCH];
    for &(place, weight) in terms {
        let totals: &[T; BATCH] = batch(totals, place.wrapping_add(at));
        let pairs = sums.iter_mut().zip(totals);
        match weight {
            1 => pairs.for_each(|(sum, total)| *sum = sum.wrapping_add(total)),
            -1 => pairs.for_each(|(sum, total)| *sum = sum.wrapping_sub(total)),
            _ => pairs.for_each(|(sum, total)| {
                *sum = sum.wrapping_add(&total.wrapping_mul(&T::wrapped(weight.into())));
            }),
        }
    }
    sums
}

#[inline(always)]
fn among<T: Lane, const BATCH: usize>(sums: &[T; BATCH], spans: &[Span]) -> [bool; BATCH] {
    let mut found = [false; BATCH];
    for &(least, more) in spans {
        let (least, more) = (T::wrapped(least), T::wrapped(more));
        for (found, sum) in found.iter_mut().zip(sums) {
            *found |= sum.wrapping_sub(&least) <= more;
        }
    }
    found
}
