//! What can be told about a pattern's cost without running it for long. The figures are rough,
//! and only decide what is tried.

use life_domain::{Node, Pattern};

use crate::context::Context;
use crate::dense::{Dense, Expanding};
use crate::stepper::Stepper;
use crate::tiles::{STRIDE, Tiles};

/// The cells that the dense engine steps in the time that tiles take for one tile.
const CELLS_PER_TILE: u64 = 2600;

const TILES_PER_BLOCK: u64 = 7;

#[expect(clippy::cast_precision_loss, reason = "an estimate")]
fn blocks(pattern: &Pattern) -> f64 {
    pattern.live_blocks() as f64
}

/// From one flat engine to another.
pub fn seconds_to_move(pattern: &Pattern) -> f64 {
    blocks(pattern) * 4e-6
}

/// On a flat engine.
pub fn seconds_a_generation(pattern: &Pattern) -> f64 {
    blocks(pattern) * 1e-7
}

/// Whether the pattern repeats itself so much that a flat engine would multiply its size.
pub fn is_regular(pattern: &Pattern) -> bool {
    pattern.live_blocks() > 4096 && pattern.live_blocks() > 4 * pattern.bytes() / Node::LEAF_BYTES
}

/// Without a count of the tiles that are awake, all are taken to be.
pub fn dense_is_cheaper(context: &Context, pattern: &Pattern, awake: Option<u64>) -> bool {
    let awake = awake.unwrap_or(pattern.live_blocks().saturating_mul(TILES_PER_BLOCK));
    let size = pattern.bounds().and_then(|bounds| Expanding::size_for(context, &bounds));
    size.is_some_and(|size| Dense::work(size) < awake.saturating_mul(CELLS_PER_TILE))
}

/// How many tiles would stay awake, if half of the memory is enough to find out.
pub fn awake_tiles(context: &Context, pattern: &Pattern, odd: bool) -> Option<u64> {
    let mut tiles = Tiles::new(&context.with_memory(context.max_memory / 2));
    tiles.load(pattern).ok()?;
    tiles.step(&STRIDE.into(), odd).ok()?;
    Some(tiles.awake() as u64)
}
