//! The sizes and times at which the engines change how they work. None changes a result.

use std::time::Duration;

#[derive(Debug)]
pub struct Thresholds {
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

    /// The seconds before the choice of engine on the plane is first reviewed.
    pub first_plane_review: f64,
    /// The seconds that HashLife may lose on a pattern that starts on it, however small.
    pub least_first_allowance: f64,
    /// Between those reviews, an engine runs this many times as long as moving the pattern takes.
    pub patience: f64,
    /// Up to this many cells, a generation of a grid costs less than drawing its seams once.
    pub small_grid: u64,
    /// With more states, HashLife is tried on a grid while its cells are this far from the edges.
    pub clear_of_edges: u64,
    /// The same for a rule table, from which HashLife gains more.
    pub table_clear_of_edges: u64,
    /// Nearer than this to an edge, two-state cells run on tiles that know it, unless copies serve.
    pub near_an_edge: u64,
    /// Cells that start clear of the edges may reach them within moments.
    pub first_grid_review: Duration,
    /// A grid's review copies all the cells. The run then goes on for this many times as long.
    pub grid_review_gap: u32,
    /// The first gap between searches for a cycle: even, and a multiple of the common periods.
    pub first_cycle_stride: u32,
}

impl Thresholds {
    /// The fastest that the benchmark found.
    pub const SHIPPED: Self = Self {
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
        first_plane_review: 1e-3,
        least_first_allowance: 1e-2,
        patience: 20.0,
        small_grid: 1 << 18,
        clear_of_edges: 256,
        table_clear_of_edges: 48,
        near_an_edge: 64,
        first_grid_review: Duration::from_millis(10),
        grid_review_gap: 100,
        first_cycle_stride: 1920,
    };
}
