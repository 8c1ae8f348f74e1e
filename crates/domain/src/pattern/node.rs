//! The nodes of a pattern's quadtree.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, Cell, States, states};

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
    span: StateSpan,
    block: Block,
    /// The [planes](states) after the first. The last is not empty.
    higher: Box<[Block]>,
}

/// Four quarters, of which one or more has a live cell.
pub struct Branch {
    population: u64,
    blocks: u64,
    density: f32,
    span: StateSpan,
    children: [Node; 4],
}

/// The lowest and the highest state of some live cells.
#[derive(Clone, Copy)]
struct StateSpan {
    lowest: u8,
    highest: u8,
}

impl StateSpan {
    const NONE: Self = Self { lowest: u8::MAX, highest: 0 };
    const ALIVE: Self = Self { lowest: 1, highest: 1 };

    /// Each digit, from the top, narrows the cells that may be the extreme one.
    fn of(block: &Block, higher: &[Block]) -> Self {
        let extreme = |wanted: u64| {
            let mut candidates = *block;
            1 + higher.iter().rev().fold(0, |state, plane| {
                let narrowed: Block = std::array::from_fn(|y| candidates[y] & !(plane[y] ^ wanted));
                let found = narrowed != [0; 64];
                if found {
                    candidates = narrowed;
                }
                state << 1 | u8::from(found == (wanted != 0))
            })
        };
        Self { lowest: extreme(0), highest: extreme(u64::MAX) }
    }

    fn including(self, other: Self) -> Self {
        Self { lowest: self.lowest.min(other.lowest), highest: self.highest.max(other.highest) }
    }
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
            population => Self::Leaf(Arc::new(Leaf {
                population,
                span: StateSpan::ALIVE,
                block: *block,
                higher: Box::default(),
            })),
        }
    }

    /// A leaf of cells in any states.
    #[must_use]
    pub fn from_states(cells: &States) -> Self {
        Self::from_planes(states::plane_count(cells), |index| states::plane(cells, index))
    }

    /// A leaf of `count` [planes](states). What the later ones say of dead cells is ignored.
    #[must_use]
    pub fn from_planes(count: usize, plane: impl Fn(usize) -> Block) -> Self {
        let block = plane(0);
        if count <= 1 || block == [0; 64] {
            return Self::leaf(&block);
        }
        let of_live_cells = |digits: Block| std::array::from_fn(|y| digits[y] & block[y]);
        let mut higher: Vec<Block> = (1..count).map(plane).map(of_live_cells).collect();
        while higher.pop_if(|digits| *digits == [0; 64]).is_some() {}
        let population = block.iter().map(|row| row.count_ones()).sum();
        let span = StateSpan::of(&block, &higher);
        Self::Leaf(Arc::new(Leaf { population, span, block, higher: higher.into() }))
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
        let span = children.iter().map(Self::span).fold(StateSpan::NONE, StateSpan::including);
        Self::Branch(Arc::new(Branch { population, blocks, density, span, children }))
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

    /// The live cells of a node at level 6.
    #[must_use]
    #[inline]
    pub fn block(&self) -> &Block {
        match self {
            Self::Leaf(leaf) => &leaf.block,
            _ => &[0; 64],
        }
    }

    /// The states of a node at level 6.
    #[must_use]
    pub fn states(&self) -> States {
        states::from_planes((0..self.plane_count()).map(|index| self.plane(index)))
    }

    /// How many [planes](states) a node at level 6 has.
    #[inline]
    pub(super) fn plane_count(&self) -> usize {
        if let Self::Leaf(leaf) = self { 1 + leaf.higher.len() } else { 1 }
    }

    /// One of them, or dead cells after the last.
    #[must_use]
    #[inline]
    pub fn plane(&self, index: usize) -> &Block {
        match (self, index.checked_sub(1)) {
            (Self::Leaf(leaf), Some(higher)) => leaf.higher.get(higher).unwrap_or(&[0; 64]),
            _ => self.block(),
        }
    }

    /// Dead if the node is empty.
    #[must_use]
    #[inline]
    pub fn highest_state(&self) -> Cell {
        Cell(self.span().highest)
    }

    /// Of the live cells.
    pub(crate) fn lowest_state(&self) -> Cell {
        Cell(self.span().lowest)
    }

    #[inline]
    fn span(&self) -> StateSpan {
        match self {
            Self::Empty => StateSpan::NONE,
            Self::Leaf(leaf) => leaf.span,
            Self::Branch(branch) => branch.span,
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
        let bytes = |node: &Self| match node {
            Self::Leaf(leaf) => Self::LEAF_BYTES + size_of_val(&*leaf.higher) as u64,
            _ => Self::BRANCH_BYTES,
        };
        self.live_nodes().map(bytes).sum()
    }

    pub(super) fn distinct_blocks(&self) -> u64 {
        let cells = self.live_nodes().filter_map(|node| match node {
            Self::Leaf(leaf) => Some((&leaf.block, &leaf.higher)),
            _ => None,
        });
        cells.collect::<FxHashSet<_>>().len() as u64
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
