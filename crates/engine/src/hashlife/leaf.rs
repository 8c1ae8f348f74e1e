//! Squares of 16x16 cells, stored so that four of them become the kernel's square in a few steps.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

use super::table::{Entry, mix};
use crate::kernel::{Job, Logic, square};

pub const LEAF_LEVEL: u32 = 4;

/// Word l of half h holds row 4l + h in its low bits, and row 4l + h + 2 in its high bits.
pub type Leaf = [[u32; 4]; 2];

pub const EMPTY_LEAF: Leaf = [[0; 4]; 2];

pub fn from_rows(row: impl Fn(usize) -> u16) -> Leaf {
    [0, 1].map(|half| {
        [0, 4, 8, 12]
            .map(|first| u32::from(row(first + half)) | u32::from(row(first + half + 2)) << 16)
    })
}

pub fn row(leaf: &Leaf, y: usize) -> u32 {
    leaf[y % 2][y / 4] >> (8 * (y & 2)) & 0xffff
}

impl Entry for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(*self);
        mix(mix(a, b), mix(c, d))
    }

    #[inline(always)]
    fn same_key(&self, other: &Self) -> bool {
        self == other
    }
}

/// The centre of four leaves, up to eight generations later.
pub struct Centre<'a> {
    pub leaves: [&'a Leaf; 4],
    pub generations: usize,
    pub odd: bool,
}

impl Job for Centre<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &impl Logic) -> Leaf {
        let ((a, c), (b, d)) = (spread(simd, self.leaves, 0), spread(simd, self.leaves, 1));
        let mut circuit = logic.wire::<S, u32x8<S>>(simd);
        let [a, b, c, d] = square::advance(&mut circuit, [a, b, c, d], self.generations, self.odd);
        [middle(a, c), middle(b, d)]
    }
}

/// The two vectors of the square that one half of each leaf makes.
#[inline(always)]
fn spread<S: Simd>(simd: S, [nw, ne, sw, se]: [&Leaf; 4], half: usize) -> (u32x8<S>, u32x8<S>) {
    let west = u32x4::load_array(simd, nw[half]).combine(u32x4::load_array(simd, sw[half]));
    let east = u32x4::load_array(simd, ne[half]).combine(u32x4::load_array(simd, se[half]));
    (west & 0xffff | east << 16, west >> 16 | east & 0xffff_0000)
}

#[inline(always)]
fn middle<S: Simd>(low: u32x8<S>, high: u32x8<S>) -> [u32; 4] {
    let (upper, lower) = (low >> 8 & 0xffff | high << 8 & 0xffff_0000).split();
    *upper.slide::<2>(lower)
}
