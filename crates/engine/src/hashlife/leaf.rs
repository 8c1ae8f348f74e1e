//! What HashLife needs to know about its smallest squares.

use bytemuck::{bytes_of, bytes_of_mut};
use life_domain::{Node, Phase, States};

use super::table::Key;

/// A small square of cells. All zeros is the empty one.
pub trait Leaf: Key + PartialEq + Send + Sync {
    /// Its side is two to this power.
    const LEVEL: u32;

    /// A pattern's block, in a form that leaves are cut from.
    type Block;

    const DEAD_BLOCK: Self::Block;

    fn unpack(block: &Node) -> Self::Block;

    fn pack(block: &Self::Block) -> Node;

    /// The leaf whose top-left cell is at `x` and `y`.
    fn cut(block: &Self::Block, x: usize, y: usize) -> Self;

    /// The reverse of `cut`, where the block is dead.
    fn paste(&self, block: &mut Self::Block, x: usize, y: usize);

    fn population(&self) -> u32;

    /// A bit for each column that has a live cell, and the same for the rows.
    fn live_lines(&self) -> [u32; 2];
}

/// A leaf with a byte for each cell, in reading order.
pub trait Bytes: Key + PartialEq + Send + Sync {
    const SIDE: usize = size_of::<Self>().isqrt();
}

impl<L: Bytes> Leaf for L {
    const LEVEL: u32 = L::SIDE.ilog2();

    type Block = States;

    const DEAD_BLOCK: States = [[0; 64]; 64];

    fn unpack(block: &Node) -> States {
        block.states()
    }

    fn pack(block: &States) -> Node {
        Node::from_states(block)
    }

    fn cut(block: &States, x: usize, y: usize) -> Self {
        let mut leaf = Self::zeroed();
        for (row, cells) in bytes_of_mut(&mut leaf).chunks_exact_mut(L::SIDE).zip(&block[y..]) {
            row.copy_from_slice(&cells[x..][..L::SIDE]);
        }
        leaf
    }

    fn paste(&self, block: &mut States, x: usize, y: usize) {
        for (row, cells) in bytes_of(self).chunks_exact(L::SIDE).zip(&mut block[y..]) {
            cells[x..][..L::SIDE].copy_from_slice(row);
        }
    }

    fn population(&self) -> u32 {
        bytes_of(self).iter().map(|&state| u32::from(state != 0)).sum()
    }

    fn live_lines(&self) -> [u32; 2] {
        let live = bytes_of(self).iter().enumerate().filter(|&(_, &state)| state != 0);
        live.fold([0, 0], |[columns, rows], (at, _)| {
            [columns | 1 << (at % L::SIDE), rows | 1 << (at / L::SIDE)]
        })
    }
}

/// A rule, on the leaves that suit it.
pub trait LeafKernel: Send + Sync {
    type Leaf: Leaf;

    /// A cell is seen from at most two to this power away, so futures are that many times shorter.
    const REACH_LEVEL: u32 = 0;

    /// The centre of each node of four leaves, as much later as it can be known or sooner.
    fn centres(
        &self,
        nodes: &[[&Self::Leaf; 4]],
        generations: usize,
        phase: Phase,
        into: &mut [Self::Leaf],
    );

    /// What a centre costs, as a number of nodes.
    fn work(&self) -> usize;

    /// The most memory that a block of a pattern takes.
    fn block_bytes(&self) -> u64;
}
