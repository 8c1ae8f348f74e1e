//! Squares of 4x4 cells with a byte each. A cell costs far more to step than a bit does, so the
//! leaves are small, and more of the work is remembered.

use life_domain::{Block, Node, Phase};

use super::leaf::{Bytes, LeafKernel};
use crate::state_kernel::{Memo, StateKernel};

/// A word a row, with its leftmost cell in the lowest byte.
pub type ByteLeaf = [u32; 4];

impl Bytes for ByteLeaf {}

impl LeafKernel for StateKernel {
    type Leaf = ByteLeaf;

    fn centres(
        &self,
        nodes: &[[&ByteLeaf; 4]],
        generations: usize,
        phase: Phase,
        into: &mut [ByteLeaf],
    ) {
        let memos = [phase, phase.after(generations.saturating_sub(1))].map(|it| self.memo(it));
        for (leaves, into) in nodes.iter().zip(into) {
            *into = centre(memos, *leaves, generations);
        }
    }

    fn work(&self) -> usize {
        2
    }

    fn block_bytes(&self) -> u64 {
        Node::LEAF_BYTES + size_of::<Block>() as u64 * u64::from(self.states().ilog2() + 1)
    }
}

#[inline(always)]
fn centre([first, last]: [&Memo; 2], leaves: [&ByteLeaf; 4], generations: usize) -> ByteLeaf {
    let mut square: [u64; 8] = std::array::from_fn(|y| {
        u64::from(leaves[y / 4 * 2][y % 4]) | u64::from(leaves[y / 4 * 2 + 1][y % 4]) << 32
    });
    if generations == 2 {
        square = step::<1>(first, &square);
    }
    if generations > 0 {
        square = step::<2>(last, &square);
    }
    std::array::from_fn(|y| cells_from(square[y + 2], 2))
}

/// The next generation of all but the outer `MARGIN` cells.
#[inline(always)]
fn step<const MARGIN: usize>(memo: &Memo, square: &[u64; 8]) -> [u64; 8] {
    let mut next = [0; 8];
    for (y, next) in next.iter_mut().enumerate().take(8 - MARGIN).skip(MARGIN) {
        for x in MARGIN..8 - MARGIN {
            let row = |y: usize| cells_from(square[y], x - 1);
            *next |= u64::from(memo.next(row(y - 1), row(y), row(y + 1))) << (8 * x);
        }
    }
    next
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "only four cells are wanted")]
fn cells_from(row: u64, x: usize) -> u32 {
    (row >> (8 * x)) as u32
}
