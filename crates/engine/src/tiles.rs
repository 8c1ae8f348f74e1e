//! Only the places where something is happening.
//!
//! The plane is cut into tiles of 24x24 cells. With four cells from each neighbour a tile makes a
//! square of 32x32, which runs four generations in registers. A tile whose square is as it was
//! four generations ago would only repeat itself, so it sleeps until a neighbour's border changes.
//! Still lifes and blinkers therefore cost nothing.

mod alternating;
mod convert;
mod edged;
mod map;
mod outline;
mod places;
mod populations;
mod small_universe;
mod sweep;
mod tally;
mod tile;
mod trace;
mod wake_set;

use life_domain::{Halt, Pattern, Position, Summary};
use num_bigint::BigUint;
use num_integer::Integer;

use crate::context::Context;
use crate::rect;
use crate::stepper::{Stepper, at_most};
pub use alternating::AlternatingTiles;
pub use edged::EdgedTiles;
use map::TileMap;
pub use outline::{Front, Outline};
pub use small_universe::SmallUniverse;
use sweep::Sweeper;
use tally::Tally;
pub use trace::{Cluster, Trace};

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
    tally: Tally,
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
            tally: Tally::default(),
            rhythm: None,
        }
    }

    /// The tiles that the next sweep computes, if it is like the last.
    pub fn awake(&self) -> usize {
        if self.rhythm.is_some() { self.map.awake().len() } else { self.map.len() }
    }

    /// The rows that [`Self::awake_in_middle`] takes.
    pub const SAMPLE_ROWS: usize = 3 * tile::SIDE;

    /// How many tiles would stay awake in the middle third of a strip, which its cut edges do
    /// not disturb.
    pub fn awake_in_middle(context: &Context, strip: &Pattern, odd: bool) -> usize {
        let (mut tiles, origin) = (Self::new(context), Position::default());
        // A strip that does not fit is counted as far as it does.
        let _ = convert::fill(&mut tiles.map, strip, &origin, 1 << 16);
        tiles.sweep(STRIDE, odd);
        tiles.map.awake_places().filter(|place| place.y == 1).count()
    }

    fn max_tiles(&self) -> usize {
        usize::try_from(self.context.max_memory / BYTES_PER_TILE)
            .map_or(1 << 30, |tiles| tiles.min(1 << 30))
    }

    /// Advances by at most [`STRIDE`] generations.
    fn sweep(&mut self, generations: usize, odd: bool) {
        self.tidy();
        self.sweep_in_place(generations, odd);
    }

    /// Says whether the tiles got new numbers.
    fn tidy(&mut self) -> bool {
        let is_due = self.map.is_untidy();
        if is_due {
            self.drop_empty();
        }
        is_due
    }

    fn drop_empty(&mut self) {
        self.map.drop_empty();
        self.tally.forget();
    }

    /// Whether every [`STRIDE`] generations are known to change nothing.
    fn is_at_rest(&self) -> bool {
        self.sleeps_through(STRIDE) && self.map.awake().is_empty()
    }

    /// A tile that repeats after some generations also does after a multiple of them.
    fn sleeps_through(&self, generations: usize) -> bool {
        self.rhythm.is_some_and(|rhythm| generations.is_multiple_of(rhythm))
    }

    fn load_from(&mut self, pattern: &Pattern, origin: Position) -> Result<(), Halt> {
        self.map.clear();
        self.tally.forget();
        (self.rhythm, self.origin) = (None, origin);
        let max_tiles = self.max_tiles();
        convert::fill(&mut self.map, pattern, &self.origin, max_tiles)
    }

    /// A last sweep that is shorter than the others wakes every tile. For a short request it may
    /// be cheaper to make them all that short.
    fn stride_for(&self, most: usize) -> usize {
        let even = most.gcd(&STRIDE);
        let extra_sweeps = most / even - most / STRIDE;
        let extra_work = extra_sweeps.saturating_mul(self.map.awake().len() + 4);
        if extra_work < self.map.len() && !self.context.kernel.strobes() { even } else { STRIDE }
    }

    /// A sweep after which every tile still has its number.
    fn sweep_in_place(&mut self, generations: usize, odd: bool) {
        if !self.sleeps_through(generations) {
            self.map.wake_all();
        }
        self.tally.before_sweep(&self.map);
        self.rhythm = Some(generations)
            .filter(|_| generations.is_multiple_of(2) || !self.context.kernel.strobes());
        self.sweeper.sweep(&self.context, &mut self.map, generations, odd);
    }

    fn copy(&self) -> Self {
        let mut copy =
            Self { origin: self.origin.clone(), rhythm: self.rhythm, ..Self::new(&self.context) };
        copy.map.copy_from(&self.map);
        copy
    }

    /// A slice on all threads, if it is long enough to repay waking them.
    fn threaded_slice(&mut self, most: usize, odd: bool) -> usize {
        let (awake, Context { threads, thresholds, .. }) = (self.awake(), &self.context);
        let (threads, work) = (*threads, awake.saturating_mul(most.div_ceil(STRIDE)));
        if awake >= 2 * thresholds.min_tile_share && work >= thresholds.min_threaded_tiles {
            return self.context.clone().among_threads(|| self.slice(most, odd));
        }
        self.context.threads = 1;
        let done = self.slice(most, odd);
        self.context.threads = threads;
        done
    }

    fn slice(&mut self, most: usize, odd: bool) -> usize {
        let (stride, mut done, mut work) = (self.stride_for(most), 0, 0);
        while done < most && work < SLICE && self.map.len() <= self.max_tiles() {
            let generations = stride.min(most - done);
            work += self.awake() + 1;
            self.sweep(generations, odd);
            done += generations;
        }
        done
    }
}

impl Stepper for Tiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.load_from(pattern, convert::origin_for(pattern))
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        if (self.is_at_rest() || self.map.len() == 0) && *most >= STRIDE.into() {
            return Ok(most - most % STRIDE);
        }
        if self.map.len() > self.max_tiles() {
            self.drop_empty();
            if self.map.len() > self.max_tiles() / 8 * 7 {
                return Err(Halt::OutOfMemory);
            }
        }
        Ok(self.threaded_slice(at_most(most, usize::MAX), odd).into())
    }

    fn pattern(&mut self) -> Pattern {
        convert::pattern(&self.map).translated(&self.origin)
    }

    fn summary(&mut self) -> Summary {
        let (population, live) = self.tally.count(&self.map, self.context.kernel.level());
        rect::summary(population, live, &self.origin)
    }
}
