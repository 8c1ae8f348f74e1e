//! How much a pattern takes to spell out, so that a writer refuses in good time what would never end.

use life_domain::block::BLOCK_LEVEL;
use life_domain::pattern::{NodeId, Run, descend};
use life_domain::{Bounds, Document, Node, Pattern, Position};
use rustc_hash::FxHashMap;

use crate::limits::{MAX_DISTANCE, MAX_OUTPUT_BLOCKS, MAX_OUTPUT_BYTES};
use crate::{OutputFormat, WriteError};

/// The frame and the live cells together.
pub fn drawn_bounds(document: &Document) -> Option<Bounds> {
    let parts = document.world.pattern.bounds().into_iter().chain(document.frame.clone());
    parts.reduce(|one, other| one.including(&other))
}

/// How much there is to spell out, counted without expanding shared nodes.
#[derive(Clone, Copy)]
pub struct OutputSize<'a> {
    pattern: &'a Pattern,
    pub blocks: u64,
    /// A run counts once in each block that it crosses.
    pub runs: u64,
}

impl<'a> OutputSize<'a> {
    pub fn of(pattern: &'a Pattern) -> Self {
        let [blocks, runs] = count(pattern.root(), pattern.level(), &mut FxHashMap::default());
        Self { pattern, blocks, runs }
    }

    /// The runs, counted from `origin`, if a file of about `bytes` may be written and read again.
    pub fn runs_within_limits(
        self,
        bytes: u64,
        origin: &Position,
        format: OutputFormat,
    ) -> Result<impl Iterator<Item = Run> + use<>, WriteError> {
        let reach = Bounds::new(origin.clone(), 0u8, 0u8).grown(&MAX_DISTANCE.into());
        if bytes > MAX_OUTPUT_BYTES || self.blocks > MAX_OUTPUT_BLOCKS {
            return Err(WriteError::TooLarge(format));
        }
        let is_near = self.pattern.bounds().is_none_or(|live| reach.contains(&live));
        is_near.then(|| self.pattern.runs(origin).ok()).flatten().ok_or(WriteError::TooFar(format))
    }
}

/// Blocks and runs.
fn count(node: &Node, level: u32, known: &mut FxHashMap<NodeId, [u64; 2]>) -> [u64; 2] {
    if node.is_empty() || level == BLOCK_LEVEL {
        let starts = node.block().iter().map(|row| u64::from((row & !(row << 1)).count_ones()));
        return [u64::from(!node.is_empty()), starts.sum()];
    }
    if let Some(&counts) = known.get(&node.id()) {
        return counts;
    }
    let counts = descend(level, || {
        let children = node.children().iter().map(|child| count(child, level - 1, known));
        children.fold([0u64; 2], |sum, more| [0, 1].map(|i| sum[i].saturating_add(more[i])))
    });
    known.insert(node.id(), counts);
    counts
}
