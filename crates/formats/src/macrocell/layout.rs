//! Where the nodes of a macrocell file lie.

use life_domain::Position;
use num_bigint::BigInt;

/// A two-state leaf is 8x8 cells.
pub const LEAF_LEVEL: u32 = 3;

/// Before each line of a rule file that comes with the pattern. Golly skips such lines.
pub const RULE_FILE_MARKER: &str = "#@";

/// The top-left cell of a root. Golly's y axis points up inside its trees, which puts the root one
/// row lower than its centre would suggest.
pub fn root_corner(level: u32) -> Position {
    let half = BigInt::from(1) << (level - 1);
    Position::new(-&half, 1 - half)
}
