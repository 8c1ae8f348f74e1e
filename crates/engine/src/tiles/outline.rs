//! What lies furthest towards each corner of the plane, which is where gliders leave.

use fearless_simd::Level;
use life_domain::Coordinates;

use super::convert::{SPAN, add_cells};
use super::map::TileMap;
use crate::vectors::vectorized;

const CORNERS: [Coordinates; 4] = [
    Coordinates::new(1, 1),
    Coordinates::new(-1, 1),
    Coordinates::new(1, -1),
    Coordinates::new(-1, -1),
];

pub struct Outline {
    pub population: usize,
    pub fronts: [Front; 4],
}

/// The live tiles that lie furthest towards a corner.
pub struct Front {
    /// Such as (1, −1) for the north east.
    pub corner: Coordinates,
    /// The cells in those of them that are awake.
    pub awake_population: usize,
    rank: i64,
}

#[inline(always)]
fn ranks(Coordinates { x, y }: Coordinates) -> [i64; 4] {
    [x + y, y - x, x - y, -x - y]
}

impl Outline {
    pub(super) fn of(map: &TileMap, level: Level) -> Self {
        let (mut counts, mut live, mut populations) = ([0; 16], [i64::MIN; 4], [0; 4]);
        // Counting bits is an instruction only on the later levels.
        vectorized!(level, _ => {
            for (place, tile) in map.iter() {
                tile.add_counts(&mut counts);
                let is_live = tile.is_live();
                for (live, rank) in live.iter_mut().zip(ranks(place)) {
                    *live = std::hint::select_unpredictable(is_live, rank, i64::MIN).max(*live);
                }
            }
            for &id in map.awake() {
                let cells = map.tiles()[id as usize].population() as usize;
                for (corner, rank) in ranks(map.place(id)).into_iter().enumerate() {
                    populations[corner] += cells * usize::from(rank == live[corner]);
                }
            }
        });
        let fronts = std::array::from_fn(|corner| Front {
            corner: CORNERS[corner],
            awake_population: populations[corner],
            rank: live[corner],
        });
        Self { population: counts.iter().sum(), fronts }
    }
}

impl Front {
    pub(super) fn list(
        &self,
        map: &TileMap,
        (depth, most): (i64, usize),
        cells: &mut Vec<Coordinates>,
    ) {
        cells.clear();
        let rank = |at: Coordinates| self.corner.x * at.x + self.corner.y * at.y;
        for (place, tile) in map.iter().filter(|&(place, _)| rank(place) == self.rank) {
            add_cells(place, tile, cells);
        }
        if cells.len() > most {
            return cells.clear();
        }
        let Some(tip) = cells.iter().copied().map(rank).max() else { return };
        let overhang = (SPAN - 1) * (self.corner.x.max(0) + self.corner.y.max(0));
        let behind = (tip - depth - overhang + SPAN - 1).div_euclid(SPAN)..self.rank;
        for (place, tile) in map.iter().filter(|&(place, _)| behind.contains(&rank(place))) {
            add_cells(place, tile, cells);
        }
    }
}
