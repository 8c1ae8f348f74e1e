//! Slanting a pattern, which with the mirrors of a square gives every turn of a hexagon.

use rustc_hash::FxHashMap;

use super::combine::union_of;
use super::{Node, NodeId, Pattern, descend};
use crate::block::BLOCK_LEVEL;

impl Pattern {
    /// Each row is one cell further right than the row above. The corner of the bounds stays.
    pub(super) fn sheared(&self) -> Self {
        let Some(bounds) = self.bounds() else { return self.clone() };
        let [left, right] = Shear::default().image(&self.root, self.level);
        let root = Node::branch([left, right, Node::Empty, Node::Empty]);
        Self::from_tree(root, self.level + 1, bounds.corner.clone())
            .at_origin()
            .translated(&bounds.corner)
    }
}

#[derive(Default)]
struct Shear {
    known: FxHashMap<NodeId, [Node; 2]>,
}

impl Shear {
    /// A square's image lies in two squares side by side.
    fn image(&mut self, node: &Node, level: u32) -> [Node; 2] {
        if node.is_empty() {
            return Default::default();
        }
        if let Some(image) = self.known.get(&node.id()) {
            return image.clone();
        }
        let image = if level == BLOCK_LEVEL {
            let half = |moved: fn(u64, usize) -> u64| {
                Node::from_planes(node.plane_count(), |index| {
                    std::array::from_fn(|y| moved(node.plane(index)[y], y))
                })
            };
            [half(|row, y| row << y), half(|row, y| row >> 1 >> (63 - y))]
        } else {
            descend(level, || {
                let [[nw, top_left], [ne, top_right], [sw, bottom_left], [se, bottom_right]] =
                    node.children().each_ref().map(|child| self.image(child, level - 1));
                let upper = union_of(&top_left, &ne, level - 1);
                let lower = union_of(&bottom_left, &se, level - 1);
                [
                    Node::branch([nw, upper, Node::Empty, sw]),
                    Node::branch([top_right, Node::Empty, lower, bottom_right]),
                ]
            })
        };
        self.known.insert(node.id(), image.clone());
        image
    }
}
