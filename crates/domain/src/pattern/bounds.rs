//! The bounding box, found by walking only along its edges.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::{Node, Pattern};
use crate::block::BLOCK_LEVEL;
use crate::{Axis, Bounds, Position};

#[derive(Clone, Copy, PartialEq)]
enum End {
    Low,
    High,
}

impl Pattern {
    /// The smallest rectangle that holds every live cell, if there is one.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        if let Some(small) = self.as_small() {
            return Some(small.bounds());
        }
        let corner =
            |end| &self.corner + &Position::new(self.edge(Axis::X, end), self.edge(Axis::Y, end));
        (!self.is_empty()).then(|| Bounds::between(&corner(End::Low), &corner(End::High)))
    }

    /// The coordinate, within the tree, of the outermost live cell. Each level decides one bit.
    fn edge(&self, axis: Axis, end: End) -> BigUint {
        let halves = if axis == Axis::X { [[0, 2], [1, 3]] } else { [[0, 1], [2, 3]] };
        let outer = usize::from(end == End::High);
        let mut coordinate = BigUint::ZERO;
        let mut frontier = vec![&self.root];
        for level in (BLOCK_LEVEL..self.level).rev() {
            let is_live =
                |node: &&Node| halves[outer].iter().any(|&i| !node.children()[i].is_empty());
            let half = if frontier.iter().any(is_live) { outer } else { 1 - outer };
            coordinate.set_bit(level.into(), half == 1);
            let mut seen = FxHashSet::default();
            frontier = frontier
                .into_iter()
                .flat_map(|node| halves[half].map(|i| &node.children()[i]))
                .filter(|child| !child.is_empty() && seen.insert(child.id()))
                .collect();
        }
        let rows = frontier.iter().flat_map(|leaf| leaf.block().iter().enumerate());
        let occupied = rows.fold(0, |occupied, (y, &row)| {
            occupied | if axis == Axis::X { row } else { u64::from(row != 0) << y }
        });
        coordinate + if end == End::Low { occupied.trailing_zeros() } else { occupied.ilog2() }
    }
}
