//! Generations and History, on a plane of bits for each binary digit of the state.
//!
//! The two-state kernel says which cells would live, and a few gates do the rest. The canvas is
//! turned into planes once for all the generations of a sweep.

mod plane;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};
use life_domain::TwoStateRule;

use super::canvas::Canvas;
use crate::kernel::Kernel;
use crate::rect::Rect;
pub use plane::Plane;
use plane::{Extent, Step};

/// The planes of a canvas: four to work in, and then the digits.
const PLANES: usize = 4 + u8::BITS as usize;

pub struct PlaneRule {
    base: Kernel,
    family: Family,
}

enum Family {
    Generations {
        last_state: u8,
    },
    /// Its kernel gives life to every cell that has a neighbour.
    History {
        neighbours: Kernel,
    },
}

/// What one generation knows besides the states.
struct Verdicts<'a> {
    /// The cells that the two-state rule counts.
    alive: &'a mut Plane,
    /// Those that it lets live.
    lives: &'a mut Plane,
    /// Where cells may live.
    open: &'a mut Plane,
    near_a_wall: &'a mut Plane,
}

impl PlaneRule {
    pub fn generations(base: &TwoStateRule, states: usize, level: Level) -> Self {
        let last_state = u8::try_from(states - 1).unwrap_or(u8::MAX);
        Self { base: Kernel::new(base, level), family: Family::Generations { last_state } }
    }

    pub fn history(base: &TwoStateRule, level: Level) -> Self {
        let seen = base.neighbourhood().mask();
        let neighbours = Kernel::new(&TwoStateRule::from_fn(|index| index & seen != 0), level);
        Self { base: Kernel::new(base, level), family: Family::History { neighbours } }
    }

    pub fn advance(&self, canvas: &mut Canvas, generations: usize, open: Rect) {
        match self.family {
            Family::Generations { last_state: ..4 } => self.run::<2>(canvas, generations, open),
            Family::Generations { last_state: 4..8 } | Family::History { .. } => {
                self.run::<3>(canvas, generations, open);
            }
            Family::Generations { last_state: 8..32 } => self.run::<5>(canvas, generations, open),
            Family::Generations { .. } => self.run::<8>(canvas, generations, open),
        }
    }

    fn run<const DIGITS: usize>(&self, canvas: &mut Canvas, generations: usize, open: Rect) {
        let (mut planes, extent) = (std::mem::take(&mut canvas.planes), Extent::of(canvas.frame));
        planes.resize(PLANES, Plane::DEAD);
        let [alive, lives, open_cells, near_a_wall, digits @ ..] = &mut planes[..] else { return };
        let Some(digits) = digits.first_chunk_mut::<DIGITS>() else { return };
        let mut verdicts = Verdicts { alive, lives, open: open_cells, near_a_wall };
        verdicts.open.cover(open, canvas.frame);
        dispatch!(self.base.level(), simd => {
            plane::split(simd, canvas, digits);
            self.prepare(simd, digits, &mut verdicts, extent);
            for _ in 0..generations {
                self.base.run(Step { from: verdicts.alive, to: verdicts.lives, extent });
                self.finish_generation(simd, digits, &mut verdicts, extent);
            }
            plane::join(simd, digits, canvas, generations);
        });
        canvas.planes = planes;
    }

    #[inline(always)]
    fn prepare<S: Simd>(&self, simd: S, digits: &[Plane], verdicts: &mut Verdicts, extent: Extent) {
        if let (Family::History { neighbours }, [ones, twos, fours]) = (&self.family, digits) {
            extent.for_each_vector(
                #[inline(always)]
                |at| verdicts.alive.set(at, twos.get(simd, at) & fours.get(simd, at)),
            );
            neighbours.run(Step { from: verdicts.alive, to: verdicts.near_a_wall, extent });
            verdicts.alive.clone_from(ones);
        } else {
            extent.for_each_vector(
                #[inline(always)]
                |at| verdicts.alive.set(at, digits[0].get(simd, at) & !above_one(simd, digits, at)),
            );
        }
    }

    #[inline(always)]
    fn finish_generation<S: Simd>(
        &self,
        simd: S,
        digits: &mut [Plane],
        verdicts: &mut Verdicts,
        extent: Extent,
    ) {
        if let Family::Generations { last_state } = self.family {
            extent.for_each_vector(
                #[inline(always)]
                |at| age(simd, digits, verdicts, at, last_state),
            );
        } else if let Some(digits) = digits.first_chunk_mut() {
            extent.for_each_vector(
                #[inline(always)]
                |at| mark(simd, digits, verdicts, at),
            );
        }
    }
}

#[inline(always)]
fn above_one<S: Simd>(simd: S, digits: &[Plane], at: usize) -> u64x8<S> {
    let mut any = u64x8::splat(simd, 0);
    for digit in &digits[1..] {
        any |= digit.get(simd, at);
    }
    any
}

/// A cell that is not dead, and does not live on, counts up to the last state and then dies.
#[inline(always)]
fn age<S: Simd>(simd: S, digits: &mut [Plane], verdicts: &mut Verdicts, at: usize, last_state: u8) {
    let is_dying = above_one(simd, digits, at);
    let lives = verdicts.lives.get(simd, at) & !is_dying & verdicts.open.get(simd, at);
    // No lower state has all the digits of the last one.
    let mut is_last = u64x8::splat(simd, u64::MAX);
    for (place, digit) in digits.iter().enumerate() {
        is_last &= digit.get(simd, at) | u64::from(last_state >> place & 1).wrapping_sub(1);
    }
    let ages = (is_dying | digits[0].get(simd, at)) & !(lives | is_last);
    let mut carry = ages;
    for digit in &mut *digits {
        let bits = digit.get(simd, at);
        digit.set(at, (bits ^ carry) & ages);
        carry &= bits;
    }
    digits[0].set(at, digits[0].get(simd, at) | lives);
    verdicts.alive.set(at, lives);
}

/// States 0 to 6 become 1, 1, 1, 3, 3, 5 and 6 if the cell lives, and else 0, 2, 2, 4, 4, 4 and 6.
#[inline(always)]
fn mark<S: Simd>(simd: S, digits: &mut [Plane; 3], verdicts: &mut Verdicts, at: usize) {
    let (ones, twos, fours) =
        (digits[0].get(simd, at), digits[1].get(simd, at), digits[2].get(simd, at));
    let is_barred = twos & fours | ones & verdicts.near_a_wall.get(simd, at);
    let lives = verdicts.lives.get(simd, at) & !is_barred & verdicts.open.get(simd, at);
    let is_three_or_four = ones & twos | fours & !ones & !twos;
    let is_one_two_or_six = ones & !twos & !fours | twos & !ones;
    digits[0].set(at, lives);
    digits[1].set(at, lives & is_three_or_four | !lives & is_one_two_or_six);
    digits[2].set(at, lives & fours & ones | !lives & (fours | ones & twos));
    verdicts.alive.set(at, lives);
}
