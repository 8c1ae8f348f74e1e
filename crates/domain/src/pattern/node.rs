//! The nodes of a pattern's quadtree.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Block;

/// A square of cells. Its level is known from above: a leaf is at level 6, and a branch is one
/// level above its children. A square with no live cell is always `Empty`.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

/// A block with a live cell.
pub struct Leaf {
    population: u32,
    block: Block,
}

/// Four quarters, of which one or more has a live cell.
pub struct Branch {
    population: u64,
    blocks: u64,
    density: f32,
    children: [Node; 4],
}

/// Tells nodes apart for as long as they are alive, so that work on a shared node is done once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

static NO_CHILDREN: [Node; 4] = [const { Node::Empty }; 4];

impl Node {
    /// The memory that a leaf takes, with its reference counts and the allocator's header.
    pub const LEAF_BYTES: u64 = size_of::<Leaf>() as u64 + 24;
    /// The same for a branch.
    pub const BRANCH_BYTES: u64 = size_of::<Branch>() as u64 + 32;

    #[must_use]
    pub fn leaf(block: &Block) -> Self {
        match block.iter().map(|row| row.count_ones()).sum() {
            0 => Self::Empty,
            population => Self::Leaf(Arc::new(Leaf { population, block: *block })),
        }
    }

    /// Joins four nodes of one level, in the order NW, NE, SW, SE.
    #[must_use]
    pub fn branch(children: [Self; 4]) -> Self {
        let population =
            children.iter().map(Self::saturating_population).fold(0, u64::saturating_add);
        if population == 0 {
            return Self::Empty;
        }
        let density = (children.iter().map(Self::density).sum::<f32>() / 4.0).max(1e-30);
        let blocks = children.iter().map(Self::live_blocks).fold(0, u64::saturating_add);
        Self::Branch(Arc::new(Branch { population, blocks, density, children }))
    }

    #[must_use]
    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The quarters of a node above level 6: NW, NE, SW, SE.
    #[must_use]
    #[inline]
    pub fn children(&self) -> &[Self; 4] {
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &NO_CHILDREN,
        }
    }

    /// The cells of a node at level 6.
    #[must_use]
    #[inline]
    pub fn block(&self) -> &Block {
        match self {
            Self::Leaf(leaf) => &leaf.block,
            _ => &[0; 64],
        }
    }

    #[must_use]
    #[inline]
    pub fn id(&self) -> NodeId {
        NodeId(match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        })
    }

    /// The share of the cells that are alive. It is zero only if none is.
    #[must_use]
    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "a block has 4096 cells")]
    pub fn density(&self) -> f32 {
        match self {
            Self::Empty => 0.0,
            Self::Leaf(leaf) => leaf.population as f32 / 4096.0,
            Self::Branch(branch) => branch.density,
        }
    }

    pub(super) fn live_blocks(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.blocks,
        }
    }

    pub(super) fn saturating_population(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population.into(),
            Self::Branch(branch) => branch.population,
        }
    }

    pub(super) fn population(&self, level: u32) -> BigUint {
        fn count(node: &Node, level: u32, known: &mut FxHashMap<NodeId, BigUint>) -> BigUint {
            if node.saturating_population() < u64::MAX {
                return node.saturating_population().into();
            }
            if let Some(population) = known.get(&node.id()) {
                return population.clone();
            }
            let population: BigUint = descend(level, || {
                node.children().iter().map(|child| count(child, level - 1, known)).sum()
            });
            known.insert(node.id(), population.clone());
            population
        }
        count(self, level, &mut FxHashMap::default())
    }

    pub(super) fn bytes(&self) -> u64 {
        let bytes = |node| {
            if matches!(node, &Self::Leaf(_)) { Self::LEAF_BYTES } else { Self::BRANCH_BYTES }
        };
        self.live_nodes().map(bytes).sum()
    }

    pub(super) fn distinct_blocks(&self) -> u64 {
        let leaves = self.live_nodes().filter(|node| matches!(node, Self::Leaf(_)));
        leaves.map(Self::block).collect::<FxHashSet<_>>().len() as u64
    }

    /// This node and all below it, a shared one once.
    fn live_nodes(&self) -> impl Iterator<Item = &Self> {
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![self]);
        std::iter::from_fn(move || {
            let mut unseen = std::iter::from_fn(|| waiting.pop());
            let node = unseen.find(|node| !node.is_empty() && seen.insert(node.id()))?;
            if let Self::Branch(branch) = node {
                waiting.extend(&branch.children);
            }
            Some(node)
        })
    }
}

/// Runs one step of a recursion down a quadtree, growing the stack when a tree thousands of
/// levels deep needs it.
#[inline]
pub fn descend<T>(level: u32, step: impl FnOnce() -> T) -> T {
    if level.is_multiple_of(32) { stacker::maybe_grow(256 << 10, 2 << 20, step) } else { step() }
}
