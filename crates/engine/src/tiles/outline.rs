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
    pub population: usize,
    /// Whether some awake tile is as far that way.
    pub is_moving: bool,
    rank: i64,
}

#[inline(always)]
fn ranks(Coordinates { x, y }: Coordinates) -> [i64; 4] {
    [x + y, y - x, x - y, -x - y]
}

impl Outline {
    pub(super) fn of(map: &TileMap, level: Level) -> Self {
        let (mut population, mut populations) = (0, [0; 4]);
        let (mut live, mut awake) = ([i64::MIN; 4], [i64::MIN; 4]);
        // Counting bits is an instruction only on the later levels.
        vectorized!(level, _ => {
            for (place, tile) in map.iter() {
                let cells = tile.population() as usize;
                population += cells;
                for (corner, rank) in ranks(place).into_iter().enumerate() {
                    let rank = std::hint::select_unpredictable(cells == 0, i64::MIN, rank);
                    populations[corner] = populations[corner] * usize::from(rank <= live[corner])
                        + cells * usize::from(rank >= live[corner]);
                    live[corner] = live[corner].max(rank);
                }
            }
            for place in map.awake_places() {
                for (awake, rank) in awake.iter_mut().zip(ranks(place)) {
                    *awake = rank.max(*awake);
                }
            }
        });
        let fronts = std::array::from_fn(|corner| Front {
            corner: CORNERS[corner],
            population: populations[corner],
            is_moving: awake[corner] >= live[corner],
            rank: live[corner],
        });
        Self { population, fronts }
    }
}

impl Front {
    pub(super) fn add_cells(&self, map: &TileMap, depth: i64, cells: &mut Vec<Coordinates>) {
        let rank = |at: Coordinates| self.corner.x * at.x + self.corner.y * at.y;
        for (place, tile) in map.iter().filter(|&(place, _)| rank(place) == self.rank) {
            add_cells(place, tile, cells);
        }
        let Some(tip) = cells.iter().copied().map(rank).max() else { return };
        let overhang = (SPAN - 1) * (self.corner.x.max(0) + self.corner.y.max(0));
        let behind = (tip - depth - overhang + SPAN - 1).div_euclid(SPAN)..self.rank;
        for (place, tile) in map.iter().filter(|&(place, _)| behind.contains(&rank(place))) {
            add_cells(place, tile, cells);
        }
    }
}
