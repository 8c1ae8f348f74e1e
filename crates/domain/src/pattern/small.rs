//! Shortcuts for a pattern of one block near the origin, which scripts handle by the million.

use super::{Node, Pattern};
use crate::{Block, Bounds, Coordinates};

pub(super) struct SmallPattern<'a> {
    block: &'a Block,
    corner: Coordinates,
    /// The corners of the bounds.
    first: Coordinates,
    last: Coordinates,
}

impl Pattern {
    pub(super) fn as_small(&self) -> Option<SmallPattern<'_>> {
        let Node::Leaf(_) = self.root else { return None };
        let near = |at| i32::try_from(at).ok().map(i64::from);
        let corner = Coordinates::new(near(&self.corner.x)?, near(&self.corner.y)?);
        let block = self.root.block();
        let columns = block.iter().fold(0, |all, row| all | row);
        let rows = block.iter().rev().fold(0, |all, &row| all << 1 | u64::from(row != 0));
        let end =
            |bit: fn(u64) -> u32| corner + Coordinates::new(bit(columns).into(), bit(rows).into());
        Some(SmallPattern { block, corner, first: end(u64::trailing_zeros), last: end(u64::ilog2) })
    }
}

impl SmallPattern<'_> {
    pub fn bounds(&self) -> Bounds {
        let Self { first, last, .. } = *self;
        Bounds::new(first.into(), last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1)
    }

    /// The live cells of both, in state 1, if they fit one block.
    pub fn union(&self, other: &Self) -> Option<Pattern> {
        let first =
            Coordinates::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y));
        if self.last.x.max(other.last.x) - first.x > 63
            || self.last.y.max(other.last.y) - first.y > 63
        {
            return None;
        }
        let mut block = [0; 64];
        for part in [self, other] {
            let rows = |top: i64| usize::try_from(part.first.y - top).unwrap_or(0);
            let targets = block[rows(first.y)..].iter_mut();
            for (target, row) in targets.zip(&part.block[rows(part.corner.y)..]) {
                *target |= row >> (part.first.x - part.corner.x) << (part.first.x - first.x);
            }
        }
        Some(Pattern::from_tree(Node::leaf(&block), crate::block::BLOCK_LEVEL, first.into()))
    }
}
