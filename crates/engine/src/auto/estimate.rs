//! What can be told about a pattern's cost without running it for long. The figures are rough,
//! and only decide what is tried.

use life_domain::{Edges, Pattern, Size};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::context::Context;
use crate::dense::{Dense, Expanding};
use crate::tiles::Tiles;

const TILES_PER_BLOCK: u64 = 7;

pub fn as_float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e100)
}

#[expect(clippy::cast_precision_loss, reason = "an estimate")]
fn blocks(pattern: &Pattern) -> f64 {
    pattern.live_blocks() as f64
}

/// How many times as long a block takes with a byte a cell.
fn slowness(pattern: &Pattern) -> f64 {
    if pattern.has_higher_states() { 4.0 } else { 1.0 }
}

/// From one flat engine to another.
pub fn seconds_to_move(pattern: &Pattern) -> f64 {
    blocks(pattern) * slowness(pattern) * 6e-6
}

/// On a flat engine.
pub fn seconds_a_generation(pattern: &Pattern) -> f64 {
    blocks(pattern) * slowness(pattern) * 1e-7
}

/// For a generation of a whole grid.
#[expect(clippy::cast_precision_loss, reason = "an estimate")]
pub fn seconds_on_dense(context: &Context, size: Size, edges: Edges) -> f64 {
    Dense::work_with(size, edges) as f64 * if context.kernel.is_slow() { 4e-11 } else { 5e-12 }
}

/// Whether the pattern repeats itself so much that HashLife is likely to win.
pub fn is_regular(pattern: &Pattern) -> bool {
    pattern.live_blocks() > 4096 && pattern.live_blocks() > 4 * pattern.distinct_blocks()
}

/// What some tiles cost, in cells of the dense engine. A tile computes 1024 cells, and has to
/// gather and compare them. Many tiles also gain less from threads than a grid of their size.
pub fn work_of_tiles(context: &Context, awake: u64) -> u64 {
    awake.saturating_mul(match context.threads {
        _ if context.kernel.is_slow() => 1100,
        2.. if awake > 2048 => 2000,
        _ => 1600,
    })
}

/// Whether the dense engine is clearly cheaper. Without a count of the tiles that are awake, all
/// are taken to be.
pub fn dense_is_cheaper(context: &Context, pattern: &Pattern, awake: Option<u64>) -> bool {
    let awake = awake.unwrap_or(pattern.live_blocks().saturating_mul(TILES_PER_BLOCK));
    let size = pattern.bounds().and_then(|bounds| Expanding::size_for(context, &bounds));
    size.is_some_and(|size| Dense::work(size) / 4 * 5 < work_of_tiles(context, awake))
}

/// How many tiles would be awake, going by a few strips of the grid.
pub fn awake_tiles(dense: &Expanding, odd: bool) -> Option<u64> {
    const STRIPS: usize = 5;
    let (strips, height) = dense.samples(STRIPS, Tiles::SAMPLE_ROWS)?;
    let awake: usize =
        strips.iter().map(|strip| Tiles::awake_in_middle(dense.context(), strip, odd)).sum();
    Some((awake * height * 3 / (STRIPS * Tiles::SAMPLE_ROWS)) as u64)
}
