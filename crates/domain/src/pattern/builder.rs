//! Making a pattern from a stream of cells, in any order.

use rustc_hash::FxHashMap;

use super::{Node, Pattern};
use crate::block::BLOCK_LEVEL;
use crate::limits::MAX_PACKED_BYTES;
use crate::row::split_at_word_border;
use crate::{Block, Bounds, Coordinates, Position, TooLarge};

/// A run this long is built from shared nodes, so that its cost is that of its digits.
const LONG_RUN: u64 = 1 << 12;

/// The memory charged for one long run: a few nodes at each level of the tree.
const LONG_RUN_BYTES: u64 = 8 << 10;

/// Collects cells into packed blocks. Coordinates must lie within ±2^62.
pub struct PatternBuilder {
    /// Keyed by column and row, in blocks.
    blocks: FxHashMap<(i64, i64), Box<Block>>,
    long_runs: Vec<(Coordinates, u64)>,
    max_bytes: u64,
    overflowed: bool,
}

impl PatternBuilder {
    /// A builder for cells from outside, which takes at most `max_bytes` of memory, and never
    /// more than [`MAX_PACKED_BYTES`].
    #[must_use]
    pub fn within(max_bytes: u64) -> Self {
        Self { max_bytes: max_bytes.min(MAX_PACKED_BYTES), ..Self::unlimited() }
    }

    /// A builder for cells that are already in memory.
    #[must_use]
    pub fn unlimited() -> Self {
        Self {
            blocks: FxHashMap::default(),
            long_runs: Vec::new(),
            max_bytes: u64::MAX,
            overflowed: false,
        }
    }

    /// Brings to life the cells of `word`, from `at` rightwards.
    #[inline]
    pub fn add_word(&mut self, at: Coordinates, word: u64) {
        for (column, bits) in split_at_word_border(at.x, word) {
            if bits != 0
                && let Some(block) = self.block(column, at.y >> BLOCK_LEVEL)
            {
                block[usize::from(at.y.to_le_bytes()[0] % 64)] |= bits;
            }
        }
    }

    /// Brings to life `length` cells, from `start` rightwards.
    pub fn add_run(&mut self, start: Coordinates, length: u64) {
        if length < LONG_RUN {
            for done in (0..length).step_by(64) {
                let word = u64::MAX >> 64u64.saturating_sub(length - done);
                self.add_word(start + Coordinates::new(done.cast_signed(), 0), word);
            }
        } else if self.has_room() {
            self.long_runs.push((start, length));
        }
    }

    /// Brings to life the cells of a block whose top-left cell is at `corner`.
    pub fn add_block(&mut self, corner: Coordinates, cells: &Block) {
        if (corner.x | corner.y) & 63 != 0 {
            (0..)
                .zip(cells)
                .for_each(|(dy, &word)| self.add_word(corner + Coordinates::new(0, dy), word));
        } else if cells.iter().any(|&word| word != 0)
            && let Some(block) = self.block(corner.x >> BLOCK_LEVEL, corner.y >> BLOCK_LEVEL)
        {
            block.iter_mut().zip(cells).for_each(|(row, word)| *row |= word);
        }
    }

    /// Whether the memory allowed has run out, so that adding more is pointless.
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.overflowed
    }

    /// The pattern of all the cells added.
    ///
    /// # Errors
    /// When they took more memory than was allowed.
    pub fn finish(self) -> Result<Pattern, TooLarge> {
        if self.overflowed {
            Err(TooLarge::Memory { bytes: self.max_bytes })
        } else {
            Ok(self.build())
        }
    }

    /// The pattern of an [unlimited](Self::unlimited) builder.
    #[must_use]
    pub fn build(self) -> Pattern {
        let leaves = self.blocks.into_iter().map(|(place, block)| (place, Node::leaf(&block)));
        self.long_runs.into_iter().fold(
            Pattern::from_leaves(leaves.collect()),
            |pattern, (start, length)| {
                pattern.union(&Pattern::filled(&Bounds::new(start.into(), length, 1u8)))
            },
        )
    }

    fn block(&mut self, column: i64, row: i64) -> Option<&mut Block> {
        if !self.has_room() {
            return None;
        }
        Some(self.blocks.entry((column, row)).or_insert_with(|| Box::new([0; 64])))
    }

    fn has_room(&mut self) -> bool {
        let bytes = self.blocks.len() as u64 * (Node::LEAF_BYTES + Node::BRANCH_BYTES)
            + self.long_runs.len() as u64 * LONG_RUN_BYTES;
        self.overflowed |= bytes > self.max_bytes;
        !self.overflowed
    }
}

impl Pattern {
    /// The pattern of these leaves, each at its own column and row, counted in blocks.
    #[must_use]
    pub fn from_leaves(mut nodes: Vec<((i64, i64), Node)>) -> Self {
        nodes.retain(|(_, node)| !node.is_empty());
        let left = nodes.iter().map(|((column, _), _)| *column).min().unwrap_or(0);
        let top = nodes.iter().map(|((_, row), _)| *row).min().unwrap_or(0);
        for ((column, row), _) in &mut nodes {
            (*column, *row) = (*column - left, *row - top);
        }
        let mut level = BLOCK_LEVEL;
        while nodes.len() > 1 {
            let mut parents: FxHashMap<(i64, i64), [Node; 4]> = FxHashMap::default();
            for ((column, row), node) in nodes {
                let quarter = 2 * usize::from(row & 1 == 1) + usize::from(column & 1 == 1);
                parents.entry((column >> 1, row >> 1)).or_default()[quarter] = node;
            }
            nodes = parents
                .into_iter()
                .map(|(place, children)| (place, Node::branch(children)))
                .collect();
            level += 1;
        }
        let root = nodes.pop().map(|(_, node)| node).unwrap_or_default();
        Self::from_tree(root, level, Position::new(i128::from(left) * 64, i128::from(top) * 64))
    }
}
