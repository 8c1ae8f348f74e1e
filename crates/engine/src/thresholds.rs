//! The sizes and times at which the engines change how they work. None changes a result.

use crate::chooser::Tuning;

#[derive(Debug)]
pub struct Thresholds {
    /// A rule gets code of its own after this many groups of cells, which take about as long.
    pub groups_before_code: usize,

    /// A band of the dense engine with fewer rows, or fewer cells, does not pay for a thread.
    pub min_band_rows: usize,
    pub min_band_cells: usize,
    /// A slice of the dense engine with fewer cells, over all its generations, wakes no thread.
    pub min_threaded_cells: u64,
    /// A band has this many rows for each that it copies from a neighbour and computes again.
    pub rows_per_copied_row: usize,
    /// A band of up to this size keeps two whole generations, which saves copying in single steps.
    pub max_doubled_band_bytes: usize,
    /// With fewer dead cells than this at an edge, the dense engine's grid on the plane grows.
    pub min_clearance: usize,

    /// Tiles in one thread's share of a sweep, at the least.
    pub min_tile_share: usize,
    /// A slice with fewer tiles, over all its sweeps, wakes no thread.
    pub min_threaded_tiles: usize,
    /// With this many tiles for each that wakes others, sorting the woken beats reading every mark.
    pub tiles_per_waker: usize,
    /// After this many requests in a row for one generation, even and odd ones get tiles of their own.
    pub single_steps_to_alternate: usize,

    /// The longest side of a tile of bytes.
    pub max_byte_tile_side: usize,
    /// A thread's share of a sweep of bytes takes at least a millisecond divided by this.
    pub byte_shares_per_millisecond: usize,

    /// The entries that HashLife's tables start with.
    pub first_capacity: usize,
    /// Entries in one thread's share of indexing a table anew, at the least.
    pub min_indexed_share: usize,
    /// Nodes that HashLife computes in one slice of work, at the least.
    pub min_slice_nodes: usize,
    /// Waves grow with the table, which keeps what is in flight a small part of it.
    pub entries_per_wave_node: usize,
    /// With fewer nodes than this in a wave, HashLife's tables are too small to share.
    pub min_threaded_width: usize,
    /// A stopped wave is begun again, which costs little if a slice is this many waves.
    pub waves_per_slice: usize,

    pub chooser: Tuning,
    /// Nearer than this to an edge, two-state cells run on tiles that know it, unless copies serve.
    pub near_an_edge: u64,
    /// The first gap between searches for a cycle: even, and a multiple of the common periods.
    pub first_cycle_stride: u32,
}

impl Thresholds {
    /// The fastest that the benchmark found.
    pub const SHIPPED: Self = Self {
        groups_before_code: 1 << 19,
        min_band_rows: 64,
        min_band_cells: 1 << 18,
        min_threaded_cells: 1 << 24,
        rows_per_copied_row: 32,
        max_doubled_band_bytes: 1 << 19,
        min_clearance: 32,
        min_tile_share: 128,
        min_threaded_tiles: 1 << 13,
        tiles_per_waker: 1024,
        single_steps_to_alternate: 16,
        max_byte_tile_side: 1024,
        byte_shares_per_millisecond: 32,
        first_capacity: 1 << 12,
        min_indexed_share: 1 << 17,
        min_slice_nodes: 1 << 11,
        entries_per_wave_node: 1 << 10,
        min_threaded_width: 64,
        waves_per_slice: 384,
        chooser: Tuning::SHIPPED,
        near_an_edge: 64,
        first_cycle_stride: 1920,
    };
}
