//! Limits on files, each well above real use. The domain has those on digits and depth.

/// Bytes that gzip may unpack to, counting 16 more for each line.
pub const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Bytes of text held at once: one line, or the whole of a file that has no header to go by.
pub const MAX_HELD_BYTES: u64 = 512 << 20;

/// Bytes written in a format that spells out every cell.
pub const MAX_OUTPUT_BYTES: u64 = 4 << 30;

/// Blocks of 64x64 cells, each with a live one, written in such a format.
pub const MAX_OUTPUT_BLOCKS: u64 = 1 << 24;

/// A run's length, or a cell's distance from the origin of its file. Macrocell has no such limit,
/// and a list of coordinates is read as far as 64 bits go.
pub const MAX_DISTANCE: u64 = 1 << 60;

/// [`MAX_HELD_BYTES`], or less under a limit on memory.
pub(crate) fn max_held_bytes(max_memory: u64) -> u64 {
    (max_memory / 4).clamp(1 << 20, MAX_HELD_BYTES)
}
