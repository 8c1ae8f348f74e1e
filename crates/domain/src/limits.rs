//! Limits, each well above real use, that turn a runaway request into a prompt refusal.

/// Decimal digits in a count of generations or a coordinate.
pub const MAX_DIGITS: usize = 2000;

/// The deepest quadtree that a file may hold. Its side, 2^7000, is wider than light travels in
/// the largest count of generations.
pub const MAX_LEVEL: u32 = 7000;

/// Cells along one side of a finite grid, as in Golly.
pub const MAX_SIDE: u64 = 2_000_000_000;

/// Bytes in cells that are held one bit each: a square of about 130,000 cells a side.
pub const MAX_PACKED_BYTES: u64 = 2 << 30;

/// Cells that cannot be held in the form asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error(
        "a grid of {columns} columns and {rows} rows does not fit in memory, as it takes {} MiB; use a smaller one",
        (u128::from(*.columns) * u128::from(*.rows)).div_ceil(8 << 20)
    )]
    Grid { columns: u64, rows: u64 },
    #[error("the cells need more than {} MiB of memory", .bytes >> 20)]
    Memory { bytes: u64 },
    #[error("the pattern is more than 2^60 cells across")]
    Extent,
    #[error(
        "more than {most} triangles can be flipped or turned by 180 degrees, but by no other angle"
    )]
    Triangles { most: u64 },
}
