//! The tile engine on one thread, with its cells in plain view: for analysis, which runs small
//! patterns by the million and looks at them every few generations.

use std::num::NonZeroUsize;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use life_domain::{Coordinates, TwoStateRule};

use super::convert::SPAN;
use super::tile::Tile;
use super::{STRIDE, Tiles};
use crate::Options;
use crate::bits::set_bits;
use crate::context::Context;
use crate::kernel::Kernel;

/// Cells near the origin of the plane. It sets no bound on memory: the caller watches the size.
pub struct SmallUniverse {
    tiles: Tiles,
    odd: bool,
}

impl SmallUniverse {
    /// A universe that is at rest repeats itself after this many generations.
    pub const REST_PERIOD: usize = STRIDE;

    #[must_use]
    pub fn new(rule: &TwoStateRule) -> Self {
        let options = Options::with_threads(NonZeroUsize::MIN);
        let kernel = Arc::new(Kernel::new(rule, Level::new()));
        Self { tiles: Tiles::new(&Context::new(kernel, &options)), odd: false }
    }

    /// Replaces the cells. `odd` is the parity of their generation.
    pub fn load(&mut self, cells: &[Coordinates], odd: bool) {
        self.tiles.map.clear();
        (self.tiles.rhythm, self.odd) = (None, odd);
        for run in cells.chunk_by(|&one, &other| locate(one).0 == locate(other).0) {
            let tile = self.tiles.map.tile_mut(locate(run[0]).0);
            for (_, row, bit) in run.iter().copied().map(locate) {
                *tile.row_mut(row) |= bit;
            }
        }
    }

    pub fn erase(&mut self, cells: &[Coordinates]) {
        for (place, row, bit) in cells.iter().copied().map(locate) {
            *self.tiles.map.tile_mut(place).row_mut(row) &= !bit;
        }
        self.tiles.map.wake_around(cells.iter().map(|&cell| locate(cell).0));
    }

    pub fn advance(&mut self, generations: usize) {
        for _ in 0..generations / STRIDE {
            if self.is_at_rest() {
                break;
            }
            self.tiles.sweep(STRIDE, self.odd);
        }
        if !generations.is_multiple_of(STRIDE) {
            self.tiles.sweep(generations % STRIDE, self.odd);
            self.odd ^= generations % 2 == 1;
        }
    }

    /// Goes through `span` generations, this one first, and appends each cell that is alive in
    /// any of them, once.
    pub fn advance_tracing(&mut self, span: usize, cells: &mut Vec<Coordinates>) {
        let mut traces: Vec<Tile> = self.tiles.map.iter().map(|(_, tile)| *tile).collect();
        for _ in 1..span {
            self.tiles.sweep_in_place(1, self.odd);
            self.odd = !self.odd;
            traces.resize(self.tiles.map.len(), Tile::default());
            for (trace, (_, tile)) in traces.iter_mut().zip(self.tiles.map.iter()) {
                trace.add(tile);
            }
        }
        for (trace, (place, _)) in traces.iter().zip(self.tiles.map.iter()) {
            add_cells(place, trace, cells);
        }
    }

    #[must_use]
    pub fn is_odd(&self) -> bool {
        self.odd
    }

    /// Whether the last [`Self::REST_PERIOD`] generations are known to have changed nothing.
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        self.tiles.awake() == 0
    }

    #[must_use]
    pub fn population(&self) -> usize {
        // Counting bits is an instruction only on the later levels.
        dispatch!(self.tiles.context.kernel.level(), _ => {
            let mut population = 0;
            for tile in self.tiles.map.tiles() {
                population += tile.population() as usize;
            }
            population
        })
    }

    /// Appends the live cells, in no particular order.
    pub fn add_cells(&self, cells: &mut Vec<Coordinates>) {
        for (place, tile) in self.tiles.map.iter() {
            add_cells(place, tile, cells);
        }
    }

    /// Appends the live cells that lie furthest towards a corner, such as (1, −1) for the north
    /// east: at least those whose `corner.x·x + corner.y·y` is within 24 of the greatest. It
    /// appends none if the foremost tiles are all asleep, or have more than `most` cells.
    pub fn add_moving_front(&self, corner: Coordinates, most: u32, cells: &mut Vec<Coordinates>) {
        let rank = |place: Coordinates| corner.x * place.x + corner.y * place.y;
        let map = &self.tiles.map;
        let Some(moving) = map.awake_places().map(rank).max() else { return };
        // Most tiles lie behind the best so far, and need not be read.
        let (mut front, mut foremost) = (i64::MIN, 0);
        for (place, tile) in map.iter().rev() {
            if rank(place) >= front && tile.is_live() {
                if rank(place) > moving {
                    return;
                }
                foremost = tile.population() + if rank(place) == front { foremost } else { 0 };
                front = rank(place);
            }
        }
        if (1..=most).contains(&foremost) {
            for (place, tile) in map.iter().filter(|&(place, _)| rank(place) >= front - 2) {
                add_cells(place, tile, cells);
            }
        }
    }
}

/// A cell's tile, its row there, and its bit in that row.
#[expect(clippy::cast_possible_truncation, reason = "a remainder is below 24")]
fn locate(cell: Coordinates) -> (Coordinates, usize, u32) {
    let place = Coordinates::new(cell.x.div_euclid(SPAN), cell.y.div_euclid(SPAN));
    (place, cell.y.rem_euclid(SPAN) as usize, 1 << STRIDE << cell.x.rem_euclid(SPAN))
}

#[expect(clippy::cast_possible_wrap, reason = "rows and columns are below 24")]
fn add_cells(place: Coordinates, tile: &Tile, cells: &mut Vec<Coordinates>) {
    for (y, row) in tile.live_rows() {
        let cell = |x| Coordinates::new(place.x * SPAN + x as i64, place.y * SPAN + y as i64);
        cells.extend(set_bits(row >> STRIDE).map(cell));
    }
}
