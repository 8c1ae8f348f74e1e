//! Where the nodes of a macrocell file lie.

use life_domain::Position;
use num_bigint::BigInt;

/// A two-state leaf is 8x8 cells.
pub const LEAF_LEVEL: u32 = 3;

/// In our own files, a node that is smaller than a block is used only within this many nodes after
/// it. So a reader can forget it, and chaos opens in little more memory than its cells take.
pub const REACH: u32 = 1 << 15;

/// The top-left cell of a root. Golly's y axis points up inside its trees, which puts the root one
/// row lower than its centre would suggest.
pub fn root_corner(level: u32) -> Position {
    let half = BigInt::from(1) << (level - 1);
    Position::new(-&half, 1 - half)
}
