//! Each tile's population and bounds, kept up to date for a caller that asks after every few sweeps.

use fearless_simd::Level;
use fearless_simd::prelude::*;
use life_domain::{Coordinates, Rect};

use super::STRIDE;
use super::convert::SPAN;
use super::map::TileMap;
use super::tile::{Tile, TileId};
use crate::vectors::vectorized;

/// Left and top, and then right and bottom negated, so that the least of each is the outermost.
type Reach = [i64; 4];

const NOWHERE: Reach = [i64::MAX; 4];

#[derive(Default)]
pub struct Tally {
    population: u64,
    /// By tile. Those beyond their end have never been counted.
    populations: Vec<u32>,
    reaches: Vec<Reach>,
    /// Tiles that may have changed since they were counted.
    stale: Vec<TileId>,
}

impl Tally {
    /// To be called when the tiles get new numbers, or change outside a sweep.
    pub fn forget(&mut self) {
        self.population = 0;
        self.populations.clear();
        self.reaches.clear();
        self.stale.clear();
    }

    pub fn before_sweep(&mut self, map: &TileMap) {
        if self.stale.len() > self.populations.len() {
            self.forget();
        } else if !self.populations.is_empty() {
            self.stale.extend_from_slice(map.awake());
        }
    }

    /// The population, and the bounds of the live cells.
    pub fn count(&mut self, map: &TileMap, level: Level) -> (u64, Option<Rect>) {
        let tiles = map.tiles();
        self.stale.extend((0..).take(tiles.len()).skip(self.populations.len()));
        self.populations.resize(tiles.len(), 0);
        self.reaches.resize(tiles.len(), NOWHERE);
        let [left, top, right, bottom] = vectorized!(level, simd => {
            for id in self.stale.drain(..) {
                let (tile, index) = (&tiles[id as usize], id as usize);
                let before = std::mem::replace(&mut self.populations[index], tile.population());
                self.population = self.population + u64::from(self.populations[index]) - u64::from(before);
                self.reaches[index] = reach(simd, tile, map.place(id));
            }
            let mut least = NOWHERE;
            for reach in &self.reaches {
                least = [0, 1, 2, 3].map(|side| least[side].min(reach[side]));
            }
            least
        });
        let live = Rect { left, top, right: -right, bottom: -bottom };
        (self.population, (self.population > 0).then_some(live))
    }
}

#[inline(always)]
fn reach<S: Simd>(simd: S, tile: &Tile, place: Coordinates) -> Reach {
    const FIRST_LANES: u64 = 0x0101_0101;
    let [even, odd] = tile.square(simd);
    let ((a, c), (b, d)) = (even.split(), odd.split());
    let columns = (a | b | c | d).as_slice().iter().fold(0, |all, row| all | row) >> STRIDE;
    if columns == 0 {
        return NOWHERE;
    }
    // A byte for each vector, and a bit for each lane. Lane l of vector i is row 4(l − 1) + i.
    let mut rows = 0;
    for vector in [d, c, b, a] {
        rows = rows << 8 | !vector.simd_eq(0).to_bitmask() & 0xff;
    }
    let lanes = (rows | rows >> 8 | rows >> 16 | rows >> 24) & 0xff;
    let (first, last) = (lanes.trailing_zeros(), lanes.ilog2());
    let top = 4 * (first - 1) + (rows >> first & FIRST_LANES).trailing_zeros() / 8;
    let bottom = 4 * (last - 1) + (rows >> last & FIRST_LANES).ilog2() / 8 + 1;
    let corner = Coordinates::new(place.x * SPAN, place.y * SPAN);
    let (left, right) = (columns.trailing_zeros(), columns.ilog2() + 1);
    let [left, top, right, bottom] = [left, top, right, bottom].map(i64::from);
    [corner.x + left, corner.y + top, -corner.x - right, -corner.y - bottom]
}
