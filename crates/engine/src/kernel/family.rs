//! Generations and History, on the [planes](life_domain::states) of bits that a pattern has.
//!
//! The two-state rule steps one more plane, of the cells that count as alive. A few gates then make
//! the next states from the cells that it lets live.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x8};

use crate::vectors::{Group, vectorized};

/// The highest state of History.
pub const WALL: u8 = 6;

#[derive(Clone, Copy)]
pub enum Family {
    Generations { last_state: u8 },
    History,
}

/// The groups of some planes that go with a slice of another.
pub struct Part<'a> {
    pub planes: &'a mut [Vec<Group>],
    /// The cells beside a wall. It is empty if there is no wall.
    pub near_a_wall: &'a [Group],
    pub start: usize,
    /// The groups in a row, and those of them that matter.
    pub stride: usize,
    pub inside: Range<usize>,
}

impl Family {
    /// Some counts are rounded up, as each has a loop of its own.
    pub fn planes(self) -> usize {
        match self {
            Self::Generations { last_state: ..=2 } => 2,
            Self::Generations { last_state: 3..=4 } => 3,
            Self::Generations { last_state: 5..=8 } | Self::History => 4,
            Self::Generations { last_state: 9..=32 } => 6,
            Self::Generations { .. } => 9,
        }
    }

    /// Finds the cells that count as alive: those in state 1, or in History in any odd state.
    pub fn find_alive(self, level: Level, planes: &[Vec<Group>], alive: &mut [Group]) {
        let digits = if let Self::History = self { &planes[1..2] } else { &planes[1..] };
        vectorized!(level, simd => for (at, alive) in alive.iter_mut().enumerate() {
            let mut cells = read(simd, &planes[0][at]);
            for digit in digits {
                cells &= !read(simd, &digit[at]);
            }
            alive.0 = *cells;
        });
    }

    /// Finds History's walls.
    pub fn find_walls(planes: &[Vec<Group>], walls: &mut [Group]) {
        for (walls, (ones, fours)) in walls.iter_mut().zip(planes[1].iter().zip(&planes[3])) {
            walls.0 = std::array::from_fn(|word| ones.0[word] & fours.0[word]);
        }
    }

    /// Ends a generation. `lives` is what the two-state rule gives, and becomes the cells alive.
    pub fn finish(self, level: Level, part: Part, lives: &mut [Group]) {
        vectorized!(level, simd => match self {
            Self::History => mark(simd, part, lives),
            Self::Generations { last_state } => match self.planes() {
                2 => age::<_, 2>(simd, part, lives, last_state),
                3 => age::<_, 3>(simd, part, lives, last_state),
                4 => age::<_, 4>(simd, part, lives, last_state),
                6 => age::<_, 6>(simd, part, lives, last_state),
                _ => age::<_, 9>(simd, part, lives, last_state),
            },
        });
    }
}

#[inline(always)]
fn read<S: Simd>(simd: S, group: &Group) -> u64x8<S> {
    u64x8::load_array_ref(simd, &group.0)
}

impl Part<'_> {
    /// Gives the place of each group that matters, its planes, and its part of `lives`.
    #[inline(always)]
    fn for_each<S: Simd, const PLANES: usize>(
        self,
        simd: S,
        lives: &mut [Group],
        mut change: impl FnMut(usize, &mut [u64x8<S>; PLANES], u64x8<S>) -> u64x8<S>,
    ) {
        let (length, mut planes) = (lives.len(), self.planes.iter_mut());
        let mut planes: [&mut [Group]; PLANES] =
            std::array::from_fn(|_| &mut planes.next().expect("a plane")[self.start..][..length]);
        for row in (0..length).step_by(self.stride) {
            for at in row + self.inside.start..length.min(row + self.inside.end) {
                let mut cells = [u64x8::splat(simd, 0); PLANES];
                for (cells, plane) in cells.iter_mut().zip(&planes) {
                    *cells = read(simd, &plane[at]);
                }
                lives[at].0 = *change(self.start + at, &mut cells, read(simd, &lives[at]));
                for (cells, plane) in cells.iter().zip(&mut planes) {
                    plane[at].0 = **cells;
                }
            }
        }
    }
}

/// A cell that is not dead, and does not live on, counts up to the last state and then dies.
#[inline(always)]
fn age<S: Simd, const PLANES: usize>(simd: S, part: Part, lives: &mut [Group], last_state: u8) {
    let mut not_in_last = [u64x8::splat(simd, 0); PLANES];
    for (digit, cells) in not_in_last[1..].iter_mut().enumerate() {
        *cells = u64x8::splat(simd, u64::from((last_state - 1) >> digit & 1).wrapping_sub(1));
    }
    part.for_each::<S, PLANES>(
        simd,
        lives,
        #[inline(always)]
        |_, planes, mut lives| {
            // No lower state has all the digits of the last one.
            let mut is_last = planes[0];
            for digit in 1..PLANES {
                lives &= !planes[digit];
                is_last &= planes[digit] | not_in_last[digit];
            }
            let ages = planes[0] & !(lives | is_last);
            let mut carry = ages;
            for digit in &mut planes[1..] {
                (*digit, carry) = ((*digit ^ carry) & ages, carry & *digit);
            }
            planes[0] = lives | ages;
            lives
        },
    );
}

/// States 0 to 6 become 1, 1, 1, 3, 3, 5 and 6 if the cell lives, and else 0, 2, 2, 4, 4, 4 and 6.
#[inline(always)]
fn mark<S: Simd>(simd: S, part: Part, lives: &mut [Group]) {
    let near_a_wall = part.near_a_wall;
    part.for_each(
        simd,
        lives,
        #[inline(always)]
        |at, [any, even, marked, five_or_six], mut lives| {
            if let Some(near) = near_a_wall.get(at) {
                lives &= !(*five_or_six & *even | *any & !*even & read(simd, near));
            }
            let loses_its_start = *five_or_six & !*even & !lives;
            *marked |= loses_its_start;
            *five_or_six ^= loses_its_start;
            *any |= lives;
            *even = *any & !lives;
            lives
        },
    );
}
