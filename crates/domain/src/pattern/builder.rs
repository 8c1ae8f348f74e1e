//! Making a pattern from a stream of cells, in any order.

use rustc_hash::FxHashMap;

use super::{Node, Pattern, Run, long_runs};
use crate::block::BLOCK_LEVEL;
use crate::limits::MAX_PACKED_BYTES;
use crate::row::split_at_word_border;
use crate::states::MAX_PLANES;
use crate::{Block, Cell, Coordinates, Position, TooLarge};

/// A run this long is built from shared nodes, so that its cost is that of its digits.
const LONG_RUN: u64 = 1 << 12;

/// Collects cells into packed blocks. Coordinates must lie within ±2^62.
pub struct PatternBuilder {
    /// Keyed by column and row, in blocks.
    blocks: FxHashMap<(i64, i64), Box<Block>>,
    /// The further [planes](crate::states) of the blocks that have a state above 1.
    higher: FxHashMap<(i64, i64), Vec<Block>>,
    higher_planes: u64,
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
            higher: FxHashMap::default(),
            higher_planes: 0,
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
        self.add_cells(start, length, Cell::ALIVE);
    }

    /// Adds `length` cells in one state, from `start` rightwards. A cell that is given two states
    /// above 1 keeps the later, and dead cells change nothing.
    #[inline]
    pub fn add_cells(&mut self, start: Coordinates, length: u64, cell: Cell) {
        if !cell.is_alive() {
        } else if length < LONG_RUN {
            for done in (0..length).step_by(64) {
                let word = u64::MAX >> 64u64.saturating_sub(length - done);
                let at = start + Coordinates::new(done.cast_signed(), 0);
                self.add_word(at, word);
                if cell > Cell::ALIVE && !self.overflowed {
                    self.set_states(at, word, cell);
                }
            }
        } else if self.has_room() {
            self.long_runs.push(Run { start, length, cell });
        }
    }

    fn set_states(&mut self, at: Coordinates, word: u64, cell: Cell) {
        let (digits, y) = (cell.0 - 1, usize::from(at.y.to_le_bytes()[0] % 64));
        let needed = MAX_PLANES - 1 - digits.leading_zeros() as usize;
        for (column, bits) in split_at_word_border(at.x, word).into_iter().filter(|it| it.1 != 0) {
            let planes = self.higher.entry((column, at.y >> BLOCK_LEVEL)).or_default();
            if let Some(missing @ 1..) = needed.checked_sub(planes.len()) {
                self.higher_planes += missing as u64;
                planes.reserve_exact(missing);
                planes.resize(needed, [0; 64]);
            }
            for (index, plane) in planes.iter_mut().enumerate() {
                plane[y] = plane[y] & !bits | (bits * u64::from(digits >> index & 1));
            }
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
    pub fn finish(mut self) -> Result<Pattern, TooLarge> {
        let too_large = TooLarge::Memory { bytes: self.max_bytes };
        // Joining the long runs to the rest may copy them.
        let spare = self.max_bytes.checked_sub(self.bytes()).filter(|_| !self.overflowed);
        let long_runs = spare
            .and_then(|spare| long_runs::pattern(self.long_runs, spare / 2))
            .ok_or(too_large)?;
        let leaves = self.blocks.into_iter().map(|(place, block)| {
            let higher = self.higher.remove(&place).unwrap_or_default();
            let plane = |index: usize| if index == 0 { *block } else { higher[index - 1] };
            (place, Node::from_planes(1 + higher.len(), plane))
        });
        Ok(Pattern::from_leaves(leaves.collect()).union(&long_runs))
    }

    /// The pattern of an [unlimited](Self::unlimited) builder, which cannot fail.
    #[must_use]
    pub fn build(self) -> Pattern {
        self.finish().unwrap_or_default()
    }

    fn bytes(&self) -> u64 {
        self.blocks.len() as u64 * (Node::LEAF_BYTES + Node::BRANCH_BYTES)
            + self.higher_planes * size_of::<Block>() as u64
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
