//! Range rules, by running totals.
//!
//! After the cells are replaced by their running totals along some direction, a line of equal
//! weights in that direction is just two terms, one at each end. A few such passes bring a square,
//! a diamond, a hexagon or a cross of any range down to a dozen terms or fewer. The totals wrap, so
//! they are as narrow as the final sums allow.

use std::ops::RangeInclusive;

use bytemuck::Pod;
use fearless_simd::{Level, dispatch};
use life_domain::rule::{RangeRule, Sums};
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::canvas::{Canvas, MARGIN};

/// Cells that are summed together, in registers.
const BATCH: usize = 128;

type Direction = (isize, isize);

const ACROSS: Direction = (1, 0);
const DOWN: Direction = (0, 1);
const FALLING: Direction = (1, 1);
const RISING: Direction = (-1, 1);

/// The passes of running totals that are worth trying. None goes more than three rows down.
const RECIPES: [&[Direction]; 9] = [
    &[],
    &[DOWN],
    &[DOWN, DOWN],
    &[DOWN, ACROSS],
    &[FALLING, RISING],
    &[DOWN, FALLING, RISING],
    &[DOWN, ACROSS, FALLING],
    &[DOWN, ACROSS, FALLING, RISING],
    &[DOWN, DOWN, ACROSS, ACROSS],
];

/// How far the passes of a recipe can move a term.
const SPREAD: usize = 3;

/// A row is longer than a batch, so that totals down a batch wait only for earlier ones. It is odd,
/// so that a cell's parity is that of its index.
pub fn stride_for(width: usize) -> usize {
    width.max(BATCH + 1) | 1
}

#[derive(Clone, Copy)]
struct Term {
    offset: Direction,
    weight: i32,
}

#[derive(Clone)]
struct Plan {
    passes: &'static [Direction],
    /// For even cells, and for odd ones if they differ.
    terms: Vec<Vec<Term>>,
}

impl Plan {
    fn cheapest(rule: &RangeRule) -> Self {
        let upside_down = &[false, true][..=usize::from(rule.is_triangular())];
        let plan = |passes| Self {
            passes,
            terms: upside_down.iter().map(|&flipped| terms(rule, passes, flipped)).collect(),
        };
        // Without totals, the weights of a wide range would only take long to list.
        let worth_trying = RECIPES.into_iter().skip(usize::from(rule.reach() > 8) * 3);
        worth_trying.fold(plan(&[DOWN]), |best, passes| {
            std::cmp::min_by_key(best, plan(passes), Self::operations_per_cell)
        })
    }

    /// In vector operations. Totals across a row go a cell at a time.
    fn operations_per_cell(&self) -> usize {
        let passes: usize = self.passes.iter().map(|&it| if it == ACROSS { 40 } else { 3 }).sum();
        8 + passes + self.terms.iter().map(Vec::len).sum::<usize>()
    }
}

/// The weights that give the rule's sum from the totals after these passes.
fn terms(rule: &RangeRule, passes: &[Direction], upside_down: bool) -> Vec<Term> {
    let (inner, side) = (2 * rule.reach() + 1, 2 * (rule.reach() + SPREAD) + 1);
    let mut weights = vec![0; side * side];
    for (y, row) in rule.weights().chunks_exact(inner).enumerate() {
        let y = SPREAD + if upside_down { inner - 1 - y } else { y };
        weights[y * side + SPREAD..][..inner].copy_from_slice(row);
    }
    for &direction in passes {
        let ahead = distance(direction, side).cast_unsigned();
        for at in 0..weights.len() - ahead {
            weights[at] -= weights[at + ahead];
        }
    }
    let from_middle = |at: usize| at.cast_signed() - (side / 2).cast_signed();
    let used = weights.into_iter().enumerate().filter(|&(_, weight)| weight != 0);
    used.map(|(at, weight)| Term {
        offset: (from_middle(at % side), from_middle(at / side)),
        weight,
    })
    .collect()
}

fn distance((x, y): Direction, stride: usize) -> isize {
    y * stride.cast_signed() + x
}

/// A whole number that sums are kept in.
trait Lane: Pod + PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> {
    fn wrapped(number: i64) -> Self;
}

impl<T: Pod + PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8>> Lane for T
where
    i64: AsPrimitive<T>,
{
    #[inline(always)]
    fn wrapped(number: i64) -> Self {
        number.as_()
    }
}

pub struct RangeSum {
    rule: RangeRule,
    plan: Plan,
    possible: RangeInclusive<i64>,
}

impl RangeSum {
    /// From an even generation, and from an odd one.
    pub fn phases_of(rule: &RangeRule) -> [Self; 2] {
        let (plan, possible) = (Plan::cheapest(rule), rule.possible_sums());
        rule.stored_phases().map(|rule| Self {
            rule,
            plan: plan.clone(),
            possible: possible.clone(),
        })
    }

    pub fn operations_per_cell(&self) -> usize {
        self.plan.operations_per_cell()
    }

    pub fn step(&self, level: Level, canvas: &mut Canvas) {
        match self.possible.end() - self.possible.start() {
            0..=0xff => dispatch!(level, _ => self.step_in::<u8>(canvas)),
            0x100..=0xffff => dispatch!(level, _ => self.step_in::<u16>(canvas)),
            _ => dispatch!(level, _ => self.step_in::<u32>(canvas)),
        }
        std::mem::swap(&mut canvas.cells, &mut canvas.spare);
    }

    #[inline(always)]
    #[expect(clippy::needless_bitwise_bool, reason = "a branch would keep the loop from vectors")]
    fn step_in<T: Lane>(&self, canvas: &mut Canvas) {
        let (stride, reach, frame) = (canvas.stride, self.rule.reach(), canvas.frame);
        let (cells, next) = (&canvas.cells[MARGIN..], &mut canvas.spare[MARGIN..]);
        // The totals are zero before the first cell.
        let (start, length) = ((SPREAD + 1) * stride, cells.len() - cells.len() % BATCH);
        canvas.sums.resize(((start + length + BATCH) * size_of::<T>()).div_ceil(4), 0);
        let totals: &mut [T] = bytemuck::cast_slice_mut(&mut canvas.sums);
        totals[..start].fill(T::zero());
        self.weigh(&cells[..length], &mut totals[start..]);
        for &direction in self.plan.passes {
            total(
                &mut totals[..start + length],
                start,
                distance(direction, stride).cast_unsigned(),
            );
        }
        let outcomes = [self.spans(self.rule.birth()), self.spans(self.rule.survival())];
        let last_state = u8::try_from(self.rule.states() - 1).unwrap_or(u8::MAX);
        let inside = reach * stride + reach..(frame.height() - reach) * stride - reach;
        // A batch starts an even number of cells after the first, which is even in the frame.
        let odd_cells = usize::from((frame.left + frame.top) % 2 == 0);
        for at in inside.step_by(BATCH) {
            let mut sums = sum(&self.plan.terms[0], totals, start + at, stride);
            if let Some(terms) = self.plan.terms.get(1) {
                let upside_down = sum(terms, totals, start + at, stride);
                (odd_cells..BATCH).step_by(2).for_each(|cell| sums[cell] = upside_down[cell]);
            }
            let (born, survives) = (among(&sums, &outcomes[0]), among(&sums, &outcomes[1]));
            let (states, next) = (batch(cells, at), &mut next[at..][..BATCH]);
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

    /// Each range of sums that can occur, as its least and how many more it has.
    fn spans<T: Lane>(&self, sums: &Sums) -> Vec<(T, T)> {
        let span = |range: &RangeInclusive<i64>| {
            let least = *range.start().max(self.possible.start());
            let most = *range.end().min(self.possible.end());
            (least <= most).then(|| (T::wrapped(least), T::wrapped(most - least)))
        };
        sums.ranges().iter().filter_map(span).collect()
    }
}

#[inline(always)]
fn batch<T>(values: &[T], at: usize) -> &[T; BATCH] {
    &values[at..][..BATCH].as_chunks().0[0]
}

/// Adds to each value from `start` on the total that lies `back` before it.
#[inline(always)]
fn total<T: Lane>(values: &mut [T], start: usize, back: usize) {
    if back == 1 {
        let mut total = T::zero();
        for value in &mut values[start..] {
            total = total.wrapping_add(value);
            *value = total;
        }
        return;
    }
    for at in (start..values.len()).step_by(BATCH) {
        let (earlier, later) = values.split_at_mut(at);
        for (value, total) in later[..BATCH].iter_mut().zip(batch(earlier, at - back)) {
            *value = value.wrapping_add(total);
        }
    }
}

#[inline(always)]
fn sum<T: Lane>(terms: &[Term], totals: &[T], at: usize, stride: usize) -> [T; BATCH] {
    let mut sums = [T::zero(); BATCH];
    for &Term { offset, weight } in terms {
        let totals = batch(totals, at.wrapping_add_signed(distance(offset, stride)));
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
fn among<T: Lane>(sums: &[T; BATCH], spans: &[(T, T)]) -> [bool; BATCH] {
    let mut found = [false; BATCH];
    for (least, more) in spans {
        for (found, sum) in found.iter_mut().zip(sums) {
            *found |= sum.wrapping_sub(least) <= *more;
        }
    }
    found
}
