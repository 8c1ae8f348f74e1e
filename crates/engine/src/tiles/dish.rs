//! The tile engine on one thread, with its cells in plain view: for analysis, which runs small
//! patterns by the million and looks at them every few generations.

use std::num::NonZeroUsize;

use fearless_simd::{Level, dispatch};
use life_domain::{Coordinates, Rule};

use super::convert::SPAN;
use super::map::SIDE;
use super::{STRIDE, Tiles};
use crate::Options;
use crate::context::Context;

/// Cells near the origin of the plane. It sets no bound on memory: the caller watches the size.
pub struct Dish {
    tiles: Tiles,
    odd: bool,
}

impl Dish {
    /// A dish that is at rest repeats itself after this many generations.
    pub const REST_PERIOD: usize = STRIDE;

    #[must_use]
    pub fn new(rule: &Rule) -> Self {
        let options = Options::with_threads(NonZeroUsize::MIN);
        Self { tiles: Tiles::new(&Context::new(rule, Level::new(), &options)), odd: false }
    }

    /// Replaces the cells. `odd` is the parity of their generation.
    pub fn load(&mut self, cells: &[Coordinates], odd: bool) {
        self.tiles.map.clear();
        (self.tiles.rhythm, self.odd) = (None, odd);
        for run in cells.chunk_by(|&one, &other| locate(one).0 == locate(other).0) {
            let rows = self.tiles.map.rows_mut(locate(run[0]).0);
            for (_, row, bit) in run.iter().copied().map(locate) {
                rows[row] |= bit;
            }
        }
    }

    pub fn erase(&mut self, cells: &[Coordinates]) {
        for (place, row, bit) in cells.iter().copied().map(locate) {
            self.tiles.map.rows_mut(place)[row] &= !bit;
            self.tiles.map.wake_around(place);
        }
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
        let mut traces: Vec<[u32; SIDE]> = self.tiles.map.iter().map(|(_, rows)| *rows).collect();
        for _ in 1..span {
            self.tiles.sweep_in_place(1, self.odd);
            self.odd = !self.odd;
            traces.resize(self.tiles.map.len(), [0; SIDE]);
            for (trace, (_, rows)) in traces.iter_mut().zip(self.tiles.map.iter()) {
                trace.iter_mut().zip(rows).for_each(|(trace, row)| *trace |= row);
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
                for rows in tile.rows.as_chunks::<2>().0 {
                    population += bytemuck::cast::<_, u64>(*rows).count_ones() as usize;
                }
            }
            population
        })
    }

    /// Appends the live cells, in no particular order.
    pub fn add_cells(&self, cells: &mut Vec<Coordinates>) {
        for (place, rows) in self.tiles.map.iter() {
            add_cells(place, rows, cells);
        }
    }

    /// Appends the live cells that lie furthest towards a corner, such as (1, −1) for the north
    /// east: at least those whose `corner.x·x + corner.y·y` is within 24 of the greatest. It
    /// appends none if the foremost tiles are all asleep, or have more than `most` cells.
    pub fn add_moving_front(&self, corner: Coordinates, most: u32, cells: &mut Vec<Coordinates>) {
        let rank = |place: Coordinates| corner.x * place.x + corner.y * place.y;
        let map = &self.tiles.map;
        let live = || map.iter().filter(|(_, rows)| is_live(rows));
        let Some(front) = live().map(|(place, _)| rank(place)).max() else { return };
        let foremost =
            map.iter().filter(|&(place, _)| rank(place) == front).flat_map(|(_, rows)| rows);
        if map.awake_places().any(|place| rank(place) >= front)
            && foremost.map(|row| row.count_ones()).sum::<u32>() <= most
        {
            for (place, rows) in map.iter().filter(|&(place, _)| rank(place) >= front - 2) {
                add_cells(place, rows, cells);
            }
        }
    }
}

fn is_live(rows: &[u32; SIDE]) -> bool {
    rows.iter().fold(0, |all, row| all | row) != 0
}

/// A cell's tile, its row there, and its bit in that row.
#[expect(clippy::cast_possible_truncation, reason = "a remainder is below 24")]
fn locate(cell: Coordinates) -> (Coordinates, usize, u32) {
    let place = Coordinates::new(cell.x.div_euclid(SPAN), cell.y.div_euclid(SPAN));
    (place, cell.y.rem_euclid(SPAN) as usize, 1 << STRIDE << cell.x.rem_euclid(SPAN))
}

fn add_cells(place: Coordinates, rows: &[u32; SIDE], cells: &mut Vec<Coordinates>) {
    let mut live_rows = rows.iter().rev().fold(0u32, |live, &row| live << 1 | u32::from(row != 0));
    while live_rows != 0 {
        let y = live_rows.trailing_zeros();
        live_rows &= live_rows - 1;
        let mut row = rows[y as usize] >> STRIDE;
        while row != 0 {
            let x = row.trailing_zeros();
            row &= row - 1;
            cells.push(Coordinates::new(
                place.x * SPAN + i64::from(x),
                place.y * SPAN + i64::from(y),
            ));
        }
    }
}
