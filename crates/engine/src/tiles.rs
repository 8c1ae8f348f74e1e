//! Only the places where something is happening.
//!
//! The plane is cut into tiles of 24x24 cells. With four cells from each neighbour a tile makes a
//! square of 32x32, which runs four generations in registers. A tile whose square is as it was
//! four generations ago would only repeat itself, so it sleeps until a neighbour's border changes.
//! Still lifes and blinkers therefore cost nothing.

mod convert;
mod map;
mod small_universe;
mod sweep;
mod tile;
mod wake_set;

use life_domain::{Grid, Halt, Pattern, Position};
use num_bigint::BigUint;

use crate::context::Context;
use crate::stepper::{Stepper, at_most};
use map::TileMap;
pub use small_universe::SmallUniverse;
use sweep::Sweeper;

/// The generations in a sweep, and the cells that a tile needs from each neighbour.
pub const STRIDE: usize = 4;

/// A tile with its entries in the lists, and its share of a pattern made from the tiles.
const BYTES_PER_TILE: u64 = 768;

/// Tile updates in one slice of work.
const SLICE: usize = 1 << 14;

pub struct Tiles {
    context: Context,
    map: TileMap,
    origin: Position,
    sweeper: Sweeper,
    /// The length of sweep over which the sleeping tiles are known to repeat.
    rhythm: Option<usize>,
}

impl Tiles {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            map: TileMap::new(context.thresholds.tiles_per_waker),
            origin: Position::default(),
            sweeper: Sweeper::default(),
            rhythm: None,
        }
    }

    /// The tiles that the next full sweep computes.
    pub fn awake(&self) -> usize {
        if self.rhythm == Some(STRIDE) { self.map.awake().len() } else { self.map.len() }
    }

    /// The rows that [`Self::awake_in_middle`] takes.
    pub const SAMPLE_ROWS: usize = 3 * tile::SIDE;

    /// How many tiles would stay awake in the middle third of a strip, which its cut edges do
    /// not disturb.
    pub fn awake_in_middle(context: &Context, strip: &Grid, odd: bool) -> usize {
        let (mut tiles, origin) = (Self::new(context), Position::default());
        // A strip that does not fit is counted as far as it does.
        let _ =
            convert::fill(&mut tiles.map, &Pattern::from_grid(strip, &origin), &origin, 1 << 16);
        tiles.sweep(STRIDE, odd);
        tiles.map.awake_places().filter(|place| place.y == 1).count()
    }

    fn max_tiles(&self) -> usize {
        usize::try_from(self.context.max_memory / BYTES_PER_TILE)
            .map_or(1 << 30, |tiles| tiles.min(1 << 30))
    }

    /// Advances by at most [`STRIDE`] generations.
    fn sweep(&mut self, generations: usize, odd: bool) {
        self.map.tidy();
        self.sweep_in_place(generations, odd);
    }

    /// A sweep after which every tile still has its number.
    fn sweep_in_place(&mut self, generations: usize, odd: bool) {
        if self.rhythm != Some(generations) {
            self.map.wake_all();
        }
        self.rhythm = Some(generations)
            .filter(|_| generations.is_multiple_of(2) || !self.context.kernel.strobes());
        self.sweeper.sweep(&self.context, &mut self.map, generations, odd);
    }

    fn slice(&mut self, most: usize, odd: bool) -> usize {
        let (mut done, mut work) = (0, 0);
        while done < most && work < SLICE && self.map.len() <= self.max_tiles() {
            let generations = STRIDE.min(most - done);
            work += self.awake() + 1;
            self.sweep(generations, odd);
            done += generations;
        }
        done
    }
}

impl Stepper for Tiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.map.clear();
        self.rhythm = None;
        self.origin = convert::origin_for(pattern);
        let max_tiles = self.max_tiles();
        convert::fill(&mut self.map, pattern, &self.origin, max_tiles)
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        if self.awake() == 0 && *most >= STRIDE.into() {
            return Ok(most - most % STRIDE);
        }
        if self.map.len() > self.max_tiles() {
            self.map.drop_empty();
            if self.map.len() > self.max_tiles() / 8 * 7 {
                return Err(Halt::OutOfMemory);
            }
        }
        let (most, context) = (at_most(most, usize::MAX), self.context.clone());
        let done = if self.awake() < 2 * context.thresholds.min_tile_share {
            self.slice(most, odd)
        } else {
            context.among_threads(|| self.slice(most, odd))
        };
        Ok(done.into())
    }

    fn pattern(&mut self) -> Pattern {
        convert::pattern(&self.map).translated(&self.origin)
    }
}
