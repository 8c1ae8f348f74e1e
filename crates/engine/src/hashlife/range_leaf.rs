//! Squares of 8x8 cells with a byte each, for triangles and other rules that reach two cells. A node of
//! four then has room for two generations, which is a whole cycle of any such rule.

use std::sync::Arc;

use bytemuck::cast;
use life_domain::{Coordinates, Phase, Rect};

use super::bit_leaf::BitLeaf;
use super::leaf::{Bytes, LeafKernel};
use super::table::{Key, mix};
use crate::state_kernel::{Canvas, StateKernel};

const SIDE: usize = 8;

/// Nodes that are stepped side by side on one canvas, where each spoils only its own margin.
const ABREAST: usize = 8;

/// The bytes of each row, in words because the tables hold those.
pub type RangeLeaf = [[u32; SIDE / 4]; SIDE];

pub struct RangeKernel(pub Arc<StateKernel>);

impl Bytes for RangeLeaf {}

impl Key for RangeLeaf {
    fn hash(&self) -> u64 {
        let halves: [BitLeaf; 2] = cast(*self);
        mix(halves[0].hash(), halves[1].hash())
    }

    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

impl LeafKernel for RangeKernel {
    type Leaf = RangeLeaf;

    const REACH_LEVEL: u32 = 1;

    fn centres(
        &self,
        nodes: &[[&RangeLeaf; 4]],
        generations: usize,
        phase: Phase,
        into: &mut [RangeLeaf],
    ) {
        let mut canvas = Canvas::default();
        let squares = || (0..).map(|index| Rect::square(Coordinates::new(16 * index, 0), 16));
        for (nodes, into) in nodes.chunks(ABREAST).zip(into.chunks_mut(ABREAST)) {
            let frame = squares().take(nodes.len()).fold(Rect::default(), Rect::including);
            self.0.clear(&mut canvas, frame);
            for (y, row) in canvas.rows_mut(frame).enumerate() {
                let leaves = nodes.iter().flat_map(|leaves| &leaves[y / SIDE * 2..][..2]);
                for (cells, leaf) in row.as_chunks_mut::<SIDE>().0.iter_mut().zip(leaves) {
                    *cells = cast(leaf[y % SIDE]);
                }
            }
            self.0.advance(&mut canvas, generations, frame, phase);
            for (centre, square) in into.iter_mut().zip(squares()) {
                for (cells, row) in centre.iter_mut().zip(canvas.rows(square.grown(-4))) {
                    bytemuck::bytes_of_mut(cells).copy_from_slice(row);
                }
            }
        }
    }

    fn work(&self) -> usize {
        16
    }

    fn block_bytes(&self) -> u64 {
        self.0.block_bytes()
    }
}
