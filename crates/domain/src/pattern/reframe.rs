//! The same cells in a tree that lies elsewhere.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::{Node, NodeId, Pattern, descend};
use crate::block::BLOCK_LEVEL;
use crate::{Bounds, Position};

impl Pattern {
    /// The tree of the square, 2^`level` cells a side, whose top-left cell is at `corner`.
    /// The level is 6 or more.
    #[must_use]
    pub fn square(&self, corner: &Position, level: u32) -> Node {
        let top = self.level.max(level);
        let root = (self.level..top).fold(self.root.clone(), |node, _| {
            Node::branch([node, Node::Empty, Node::Empty, Node::Empty])
        });
        let offset = corner - &self.corner;
        let (column, row): (BigInt, BigInt) = (&offset.x >> top, &offset.y >> top);
        let nothing = Node::Empty;
        let mut quad = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy): (u8, u8)| {
            if (&column + dx).is_zero() && (&row + dy).is_zero() { &root } else { &nothing }
        });
        let mut shift = Shift::new(
            (offset.x - (column << top)).into_parts().1,
            (offset.y - (row << top)).into_parts().1,
        );
        for above in (level + 1..=top).rev() {
            quad = shift.quad_below(quad, above, 0);
        }
        shift.window(quad, level)
    }

    /// The same cells, in a tree that has doubled towards `bounds` until it holds them. No node
    /// is made again.
    pub(super) fn widened_to(&self, bounds: &Bounds) -> Self {
        let (mut pattern, end) = (self.clone(), bounds.end());
        loop {
            let Self { root, level, corner } = pattern;
            let side = BigInt::from(1) << level;
            let (west, north) = (bounds.corner.x < corner.x, bounds.corner.y < corner.y);
            if !west && !north && end.x <= &corner.x + &side && end.y <= &corner.y + &side {
                return Self { root, level, corner };
            }
            let mut children: [Node; 4] = Default::default();
            children[2 * usize::from(north) + usize::from(west)] = root;
            let growth = Position::new(&side * u8::from(west), &side * u8::from(north));
            pattern = Self::from_tree(Node::branch(children), level + 1, &corner - &growth);
        }
    }

    /// The smallest tree that holds `bounds` and whose blocks are those of this one.
    pub(super) fn frame_around(&self, bounds: &Bounds) -> (Position, u32) {
        let aligned =
            |from: &BigInt, to: &BigInt| from + ((to - from) >> BLOCK_LEVEL << BLOCK_LEVEL);
        let corner = Position::new(
            aligned(&self.corner.x, &bounds.corner.x),
            aligned(&self.corner.y, &bounds.corner.y),
        );
        let span = &bounds.end() - &corner;
        (corner, level_for(span.x.max(span.y).magnitude()))
    }
}

/// The lowest level whose trees are at least `side` cells across.
pub(super) fn level_for(side: &BigUint) -> u32 {
    let bits = if side.is_zero() { 0 } else { (side - 1u8).bits() };
    u32::try_from(bits).unwrap_or(u32::MAX).max(BLOCK_LEVEL)
}

/// Cuts a window out of four adjacent nodes. At each level the window's offset is the low bits
/// of `x` and `y`, so the same four nodes always give the same window.
struct Shift {
    x: BigUint,
    y: BigUint,
    /// Up to this level the offset is zero.
    aligned_level: u64,
    known: FxHashMap<[NodeId; 4], Node>,
}

impl Shift {
    fn new(x: BigUint, y: BigUint) -> Self {
        let aligned_level = (&x | &y).trailing_zeros().unwrap_or(u64::MAX);
        Self { x, y, aligned_level, known: FxHashMap::default() }
    }

    fn window(&mut self, quad: [&Node; 4], level: u32) -> Node {
        if u64::from(level) <= self.aligned_level || quad.iter().all(|node| node.is_empty()) {
            return quad[0].clone();
        }
        let key = quad.map(Node::id);
        if let Some(node) = self.known.get(&key) {
            return node.clone();
        }
        let node = if level == BLOCK_LEVEL {
            self.block_window(quad)
        } else {
            descend(level, || {
                Node::branch(
                    [0, 1, 2, 3].map(|i| self.window(self.quad_below(quad, level, i), level - 1)),
                )
            })
        };
        self.known.insert(key, node.clone());
        node
    }

    /// The four children of `quad` under one quarter of its window.
    fn quad_below<'a>(&self, quad: [&'a Node; 4], level: u32, quarter: usize) -> [&'a Node; 4] {
        let left = usize::from(self.x.bit((level - 1).into())) + quarter % 2;
        let top = usize::from(self.y.bit((level - 1).into())) + quarter / 2;
        [0, 1, 2, 3].map(|i| {
            let (x, y) = (left + i % 2, top + i / 2);
            &quad[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2]
        })
    }

    fn block_window(&self, quad: [&Node; 4]) -> Node {
        let low_bits =
            |offset: &BigUint| offset.iter_u32_digits().next().unwrap_or(0) as usize % 64;
        let (x, y) = (low_bits(&self.x), low_bits(&self.y));
        let planes = quad.iter().fold(1, |most, node| node.plane_count().max(most));
        Node::from_planes(planes, |index| {
            let blocks = quad.map(|node| node.plane(index));
            std::array::from_fn(|row| {
                let (west, row) = ((y + row) / 64 * 2, (y + row) % 64);
                blocks[west][row] >> x | blocks[west + 1][row] << 1 << (63 - x)
            })
        })
    }
}
