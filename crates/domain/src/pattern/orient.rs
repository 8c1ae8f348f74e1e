//! Mirrors and turns. Each keeps the top-left corner of the bounds where it is.

use rustc_hash::FxHashMap;

use super::{Node, NodeId, Pattern, descend};
use crate::block::{BLOCK_LEVEL, transpose};
use crate::{Block, Orientation};

impl Pattern {
    /// In any orientation of squares or of hexagons. A rule's [`Lattice`](crate::Lattice) knows
    /// which of them suit it.
    #[must_use]
    pub fn oriented(&self, to: Orientation) -> Self {
        let flipped = |pattern: Self, across: i8, down: i8| {
            let pattern = if across < 0 { pattern.flipped_horizontally() } else { pattern };
            if down < 0 { pattern.flipped_vertically() } else { pattern }
        };
        match to.0 {
            [[across, 0], [0, down]] => flipped(self.clone(), across, down),
            [[across, slant], [0, down]] => {
                flipped(flipped(self.clone(), across, slant).sheared(), 1, down * slant)
            }
            [_, [_, 0]] => self.transposed().oriented(Orientation::TRANSPOSED.then(to)),
            _ => self.oriented(to.then(Orientation::TRANSPOSED)).transposed(),
        }
    }

    /// Left becomes right.
    #[must_use]
    pub fn flipped_horizontally(&self) -> Self {
        self.mirrored([1, 0, 3, 2], |block| *block = block.map(u64::reverse_bits))
    }

    /// Top becomes bottom.
    #[must_use]
    pub fn flipped_vertically(&self) -> Self {
        self.mirrored([2, 3, 0, 1], |block| block.reverse())
    }

    /// Rows become columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.mirrored([0, 2, 1, 3], transpose)
    }

    #[must_use]
    pub fn rotated_clockwise(&self) -> Self {
        self.transposed().flipped_horizontally()
    }

    #[must_use]
    pub fn rotated_anticlockwise(&self) -> Self {
        self.transposed().flipped_vertically()
    }

    fn mirrored(&self, quarters: [usize; 4], on_block: fn(&mut Block)) -> Self {
        let Some(bounds) = self.bounds() else { return self.clone() };
        let root = Mirror { quarters, on_block, known: FxHashMap::default() }
            .image(&self.root, self.level);
        Self { root, ..self.clone() }.at_origin().translated(&bounds.corner)
    }
}

struct Mirror {
    /// Where each quarter of the image comes from.
    quarters: [usize; 4],
    on_block: fn(&mut Block),
    known: FxHashMap<NodeId, Node>,
}

impl Mirror {
    fn image(&mut self, node: &Node, level: u32) -> Node {
        if node.is_empty() {
            return Node::Empty;
        }
        if let Some(image) = self.known.get(&node.id()) {
            return image.clone();
        }
        let image = if level == BLOCK_LEVEL {
            Node::from_planes(node.plane_count(), |index| {
                let mut block = *node.plane(index);
                (self.on_block)(&mut block);
                block
            })
        } else {
            descend(level, || {
                Node::branch(self.quarters.map(|i| self.image(&node.children()[i], level - 1)))
            })
        };
        self.known.insert(node.id(), image.clone());
        image
    }
}
