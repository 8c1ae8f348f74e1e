//! Tiles on a grid, for a sparse pattern that touches its edges.
//!
//! They go a generation at a time. Before it, the cells that are seen across an edge are drawn in
//! just outside the grid. After it, all that lies outside is wiped.

use life_domain::{Coordinates, Halt, Pattern, Phase, Rect, Summary, Topology};
use num_bigint::BigUint;

use super::convert::{SPAN, add_cells, locate};
use super::tile::{INTERIOR, SIDE, Tile, TileId};
use super::{SLICE, STRIDE, Tiles};
use crate::context::Context;
use crate::stepper::{Activity, Stepper, at_most};
use crate::surface::Surface;

pub struct EdgedTiles {
    tiles: Tiles,
    surface: Surface,
    /// The tiles that reach an edge or lie beyond it, each with its cells that are on the grid.
    rim: Vec<(TileId, Tile)>,
    /// The tiles from this one on have not been sorted into the rim yet.
    sorted: TileId,
    /// The tiles in which cells were last drawn.
    drawn_in: Vec<Coordinates>,
}

impl EdgedTiles {
    pub fn new(context: &Context, topology: Topology) -> Self {
        let (tiles, surface) = (Tiles::new(&context.alone()), Surface::new(topology));
        Self { tiles, surface, rim: Vec::new(), sorted: 1, drawn_in: Vec::new() }
    }

    fn forget_rim(&mut self) {
        self.rim.clear();
        self.sorted = 1;
    }

    fn extend_rim(&mut self) {
        let (extent, map) = (self.surface.extent(), &self.tiles.map);
        while self.sorted as usize <= map.len() {
            let place = map.place(self.sorted);
            let square = Rect::square(Coordinates::new(place.x * SPAN, place.y * SPAN), SPAN);
            if square.within(extent.grown(-1)) != square {
                let (columns, rows) = square.within(extent).indices_in(square);
                let cells = columns.fold(0, |row, x| row | 1 << STRIDE << x) & INTERIOR;
                let mut inside = Tile::default();
                rows.filter(|&y| y < SIDE).for_each(|y| *inside.row_mut(y) = cells);
                self.rim.push((self.sorted, inside));
            }
            self.sorted += 1;
        }
    }

    fn draw_beyond_edges(&mut self) {
        if self.surface.has_dead_edges() {
            return;
        }
        let (map, mut changed) = (&mut self.tiles.map, std::mem::take(&mut self.drawn_in));
        for plane in 0..map.plane_count() {
            let mut cells = Vec::new();
            for &(id, _) in &self.rim {
                add_cells(map.place(id), &map.plane(plane)[id as usize], &mut cells);
            }
            for at in self.surface.seen_beyond_edges(cells) {
                let (place, row, bit) = locate(at);
                *map.tile_mut(plane, place).row_mut(row) |= bit;
                self.drawn_in.push(place);
            }
        }
        self.drawn_in.dedup();
        changed.extend(&self.drawn_in);
        if !changed.is_empty() {
            map.wake_around(changed.into_iter());
        }
    }

    fn generation(&mut self, phase: Phase) {
        if self.tiles.tidy() {
            self.forget_rim();
        }
        self.extend_rim();
        self.draw_beyond_edges();
        self.tiles.sweep_in_place(1, phase);
        self.extend_rim();
        for tiles in self.tiles.map.planes_mut() {
            self.rim.iter().for_each(|(id, inside)| tiles[*id as usize].keep_only(inside));
        }
    }
}

impl Stepper for EdgedTiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.forget_rim();
        self.drawn_in.clear();
        self.tiles.load_from(pattern, self.surface.origin_for(pattern))
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        if self.tiles.map.len() > self.tiles.max_tiles() {
            return Err(Halt::OutOfMemory);
        }
        let (most, mut done, mut work) = (at_most(most, usize::MAX), 0, 0);
        while done < most && work < 4 * SLICE && self.tiles.map.len() <= self.tiles.max_tiles() {
            self.generation(phase.after(done).seen_from(&self.tiles.origin));
            work += self.tiles.map.awake().len() + self.rim.len() + 16 * self.drawn_in.len() + 4;
            done += 1;
        }
        Ok(done.into())
    }

    fn pattern(&mut self) -> Pattern {
        self.tiles.pattern()
    }

    fn activity(&mut self, phase: Phase) -> Activity {
        self.tiles.activity(phase)
    }

    fn summary(&mut self) -> Summary {
        self.tiles.summary()
    }
}
