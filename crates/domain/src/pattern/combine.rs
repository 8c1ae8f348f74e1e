//! Patterns as sets: union, difference, and the part inside a rectangle.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::reframe::level_for;
use super::{Node, NodeId, Pattern, descend};
use crate::Bounds;
use crate::block::BLOCK_LEVEL;

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Union,
    Intersection,
    Difference,
    Mismatch,
}

impl Pattern {
    /// A rectangle of live cells.
    #[must_use]
    pub fn filled(bounds: &Bounds) -> Self {
        let level = level_for((&bounds.width).max(&bounds.height));
        let spans = [&bounds.width, &bounds.height].map(|side| [BigInt::ZERO, side.clone().into()]);
        Self::from_tree(
            rectangle(spans, level, &mut FxHashMap::default()),
            level,
            bounds.corner.clone(),
        )
    }

    /// The cells that are alive in either. Where both have one, it keeps its state from here.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        if !(self.has_higher_states() || other.has_higher_states())
            && let Some(union) = self.as_small().and_then(|ours| ours.union(&other.as_small()?))
        {
            return union;
        }
        // The work is in proportion to the pattern that has to fit the other's tree.
        if other.live_blocks() > self.live_blocks()
            && (self.is_empty() || !(self.has_higher_states() || other.has_higher_states()))
        {
            return other.union(self);
        }
        let Some(theirs) = other.bounds() else { return self.clone() };
        self.widened_to(&theirs).combined(other, Operation::Union)
    }

    /// The cells that are alive here and not in `other`.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, Operation::Difference)
    }

    /// The cells that are alive here and in `other`, with their states from here.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, Operation::Intersection)
    }

    /// The cells that are alive in just one of the two.
    #[must_use]
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        self.without(other).union(&other.without(self))
    }

    /// The live cells that are dead in `other`, or in another state there.
    #[must_use]
    pub fn differing_from(&self, other: &Self) -> Self {
        self.combined(other, Operation::Mismatch)
    }

    /// The cells inside a rectangle.
    #[must_use]
    pub fn cropped(&self, bounds: &Bounds) -> Self {
        self.intersection(&Self::filled(bounds))
    }

    /// Combines the two within this pattern's tree.
    fn combined(&self, other: &Self, operation: Operation) -> Self {
        let other = other.square(&self.corner, self.level);
        let root = operation.apply(&self.root, &other, self.level, &mut FxHashMap::default());
        Self::from_tree(root, self.level, self.corner.clone())
    }
}

/// The cells of two nodes of one level.
pub(super) fn union_of(ours: &Node, theirs: &Node, level: u32) -> Node {
    Operation::Union.apply(ours, theirs, level, &mut FxHashMap::default())
}

impl Operation {
    fn apply(
        self,
        ours: &Node,
        theirs: &Node,
        level: u32,
        known: &mut FxHashMap<[NodeId; 2], Node>,
    ) -> Node {
        let key = [ours.id(), theirs.id()];
        let covers = level < 32 && theirs.saturating_population() == 1 << (2 * level);
        match self {
            Self::Union if ours.is_empty() => return theirs.clone(),
            _ if ours.is_empty() => return Node::Empty,
            Self::Intersection if theirs.is_empty() => return Node::Empty,
            _ if theirs.is_empty() => return ours.clone(),
            Self::Difference | Self::Mismatch if key[0] == key[1] => return Node::Empty,
            Self::Difference if covers => return Node::Empty,
            Self::Intersection if covers => return ours.clone(),
            _ => {}
        }
        if let Some(node) = known.get(&key) {
            return node.clone();
        }
        let node = if level == BLOCK_LEVEL {
            self.on_leaves(ours, theirs)
        } else {
            let (ours, theirs) = (ours.children(), theirs.children());
            descend(level, || {
                Node::branch(
                    [0, 1, 2, 3].map(|i| self.apply(&ours[i], &theirs[i], level - 1, known)),
                )
            })
        };
        known.insert(key, node.clone());
        node
    }

    fn on_leaves(self, ours: &Node, theirs: &Node) -> Node {
        let planes = ours.plane_count().max(theirs.plane_count());
        let differing =
            |y: usize| (0..planes).fold(0, |all, i| all | ours.plane(i)[y] ^ theirs.plane(i)[y]);
        Node::from_planes(planes, |index| {
            let (our_plane, their_plane) = (ours.plane(index), theirs.plane(index));
            let (ours, theirs) = (ours.block(), theirs.block());
            match self {
                Self::Union => std::array::from_fn(|y| our_plane[y] | their_plane[y] & !ours[y]),
                Self::Intersection => std::array::from_fn(|y| our_plane[y] & theirs[y]),
                Self::Difference => std::array::from_fn(|y| our_plane[y] & !theirs[y]),
                Self::Mismatch => std::array::from_fn(|y| our_plane[y] & differing(y)),
            }
        })
    }
}

/// The start and the end of a rectangle along x, then along y.
type Spans = [[BigInt; 2]; 2];

fn rectangle(spans: Spans, level: u32, known: &mut FxHashMap<(u32, Spans), Node>) -> Node {
    let side = BigInt::from(1) << level;
    let spans = spans.map(|span| span.map(|end| end.clamp(BigInt::ZERO, side.clone())));
    if spans.iter().any(|[start, end]| start >= end) {
        return Node::Empty;
    }
    let key = (level, spans);
    if let Some(node) = known.get(&key) {
        return node.clone();
    }
    let [columns, rows] = &key.1;
    let node = if level == BLOCK_LEVEL {
        let bits = |span: &[BigInt; 2]| {
            let [start, end] = span.each_ref().map(|end| u32::try_from(end).unwrap_or(0));
            u64::MAX << start & u64::MAX >> (64 - end)
        };
        let (columns, rows) = (bits(columns), bits(rows));
        Node::leaf(&std::array::from_fn(|y| columns * (rows >> y & 1)))
    } else {
        let half = side >> 1;
        let seen_from = |span: &[BigInt; 2], far: u8| span.each_ref().map(|end| end - &half * far);
        descend(level, || {
            Node::branch([0, 1, 2, 3].map(|i| {
                rectangle([seen_from(columns, i % 2), seen_from(rows, i / 2)], level - 1, known)
            }))
        })
    };
    known.insert(key, node.clone());
    node
}
