//! Making a pattern from a stream of cells, in any order.

use rustc_hash::FxHashMap;

use super::{Node, Pattern, Run, long_runs};
use crate::block::BLOCK_LEVEL;
use crate::limits::MAX_PACKED_BYTES;
use crate::row::split_at_word_border;
use crate::{Block, Coordinates, Position, TooLarge};

/// A run this long is built from shared nodes, so that its cost is that of its digits.
const LONG_RUN: u64 = 1 << 12;

/// Collects cells into packed blocks. Coordinates must lie within ±2^62.
pub struct PatternBuilder {
    /// Keyed by column and row, in blocks.
    blocks: FxHashMap<(i64, i64), Box<Block>>,
    long_runs: Vec<Run>,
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
            self.long_runs.push(Run { start, length });
        }
    }

    /// Whether cells have been dropped for want of memory, so that a reader can stop early.
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.overflowed
    }

    /// The pattern of all the cells added.
    ///
    /// # Errors
    /// When they took more memory than was allowed.
    pub fn finish(self) -> Result<Pattern, TooLarge> {
        let too_large = TooLarge::Memory { bytes: self.max_bytes };
        // Joining the long runs to the rest may copy them.
        let spare = self.max_bytes.checked_sub(self.bytes()).filter(|_| !self.overflowed);
        let long_runs = spare
            .and_then(|spare| long_runs::pattern(self.long_runs, spare / 2))
            .ok_or(too_large)?;
        let leaves = self.blocks.into_iter().map(|(place, block)| (place, Node::leaf(&block)));
        Ok(Pattern::from_leaves(leaves.collect()).union(&long_runs))
    }

    /// The pattern of an [unlimited](Self::unlimited) builder, which cannot fail.
    #[must_use]
    pub fn build(self) -> Pattern {
        self.finish().unwrap_or_default()
    }

    fn bytes(&self) -> u64 {
        self.blocks.len() as u64 * (Node::LEAF_BYTES + Node::BRANCH_BYTES)
            + self.long_runs.len() as u64 * 4 * size_of::<Run>() as u64
    }

    fn block(&mut self, column: i64, row: i64) -> Option<&mut Block> {
        if !self.has_room() {
            return None;
        }
        Some(self.blocks.entry((column, row)).or_insert_with(|| Box::new([0; 64])))
    }

    fn has_room(&mut self) -> bool {
        self.overflowed |= self.bytes() > self.max_bytes;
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
