//! Squares of 16x16 cells, stored so that four of them become the kernel's square in a few steps.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x16};
use life_domain::{Block, Node, Phase};

use super::leaf::{Leaf, LeafKernel};
use super::table::{Key, mix};
use crate::kernel::{Kernel, square};
use crate::vectors::vectorized;

/// Word l of half h holds row 4l + h in its low bits, and row 4l + h + 2 in its high bits.
pub type BitLeaf = [[u32; 4]; 2];

impl Leaf for BitLeaf {
    const LEVEL: u32 = 4;

    type Block = Block;

    const DEAD_BLOCK: Block = [0; 64];

    fn unpack(block: &Node) -> Block {
        *block.block()
    }

    fn pack(block: &Block) -> Node {
        Node::leaf(block)
    }

    #[expect(clippy::cast_possible_truncation, reason = "a leaf's row is 16 bits of the word")]
    fn cut(block: &Block, x: usize, y: usize) -> Self {
        let row = |row: usize| u32::from((block[y + row] >> x) as u16);
        [0, 1]
            .map(|half| [0, 4, 8, 12].map(|first| row(first + half) | row(first + half + 2) << 16))
    }

    fn paste(&self, block: &mut Block, x: usize, y: usize) {
        for (y, word) in block[y..y + 16].iter_mut().enumerate() {
            *word |= u64::from(row(self, y)) << x;
        }
    }

    fn population(&self) -> u32 {
        bytemuck::cast::<_, [u64; 4]>(*self).iter().map(|rows| rows.count_ones()).sum()
    }

    fn live_lines(&self) -> [u32; 2] {
        (0..16).fold([0, 0], |[columns, rows], y| {
            let cells = row(self, y);
            [columns | cells, rows | u32::from(cells != 0) << y]
        })
    }
}

#[inline(always)]
fn row(leaf: &BitLeaf, y: usize) -> u32 {
    leaf[y % 2][y / 4] >> (8 * (y & 2)) & 0xffff
}

impl LeafKernel for Kernel {
    type Leaf = BitLeaf;

    fn centres(
        &self,
        nodes: &[[&BitLeaf; 4]],
        generations: usize,
        phase: Phase,
        into: &mut [BitLeaf],
    ) {
        vectorized!(self.level(), simd => square::advance_each(
            (simd, self),
            (generations, phase),
            nodes.len(),
            #[inline(always)]
            |index| [spread(simd, nodes[index], 0), spread(simd, nodes[index], 1)],
            |_, _, _| {},
            #[inline(always)]
            |index, [even, odd]| into[index] = [middle(even), middle(odd)],
        ));
    }

    fn work(&self) -> usize {
        if self.slowness() > 4.0 { 8 } else { 1 }
    }

    fn block_bytes(&self) -> u64 {
        Node::LEAF_BYTES
    }
}

impl Key for BitLeaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(*self);
        mix(mix(a, b), mix(c, d))
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

/// The half of the square that one half of each leaf makes.
#[inline(always)]
fn spread<S: Simd>(simd: S, [nw, ne, sw, se]: [&BitLeaf; 4], half: usize) -> u32x16<S> {
    let west = u32x4::load_array(simd, nw[half]).combine(u32x4::load_array(simd, sw[half]));
    let east = u32x4::load_array(simd, ne[half]).combine(u32x4::load_array(simd, se[half]));
    (west & 0xffff | east << 16).combine(west >> 16 | east & 0xffff_0000)
}

#[inline(always)]
fn middle<S: Simd>(half: u32x16<S>) -> [u32; 4] {
    let (low, high) = half.split();
    let (upper, lower) = (low >> 8 & 0xffff | high << 8 & 0xffff_0000).split();
    *upper.slide::<2>(lower)
}
