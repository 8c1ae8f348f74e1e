//! Only the places where something is happening.
//!
//! The plane is cut into tiles of 24x24 cells. With four cells from each neighbour a tile makes a
//! square of 32x32, which runs four generations in registers. A tile whose square is as it was
//! four generations ago would only repeat itself, so it sleeps until a neighbour's border changes.
//! Still lifes and blinkers therefore cost nothing.

mod alternating;
mod convert;
mod edged;
mod gather;
mod map;
mod offer;
mod outline;
mod places;
mod populations;
mod results;
mod small_universe;
mod states;
mod sweep;
mod tally;
mod tile;
mod trace;
mod wake_set;

use life_domain::{Halt, Pattern, Phase, Position, Summary};
use num_bigint::BigUint;
use num_integer::Integer;

use crate::context::Context;
use crate::offer::roughly;
use crate::stepper::{Activity, Stepper, at_most};
pub use edged::EdgedTiles;
use map::TileMap;
pub use offer::offer;
pub use outline::{Front, Outline};
pub use small_universe::SmallUniverse;
use sweep::Sweeper;
use tally::Tally;
pub use trace::{Cluster, Trace};

/// The generations in a sweep, and the cells that a tile needs from each neighbour.
pub const STRIDE: usize = 4;

/// A tile's entries in the lists, and each of its planes with its share of a pattern made from them.
const BYTES_PER_TILE: u64 = 256;
const BYTES_PER_PLANE: u64 = 512;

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
            map: TileMap::new(context.kernel.planes(), context.thresholds.tiles_per_waker),
            origin: Position::default(),
            sweeper: Sweeper::default(),
            tally: Tally::default(),
            rhythm: None,
        }
    }

    /// The tiles that the next sweep computes, if it is like the last.
    fn awake(&self) -> usize {
        if self.rhythm.is_some() { self.map.awake().len() } else { self.map.len() }
    }

    /// The cells of a tile.
    const AREA: f64 = 24.0 * 24.0;

    /// The rows that [`Self::activity_in_middle`] takes.
    pub const SAMPLE_ROWS: usize = 3 * tile::SIDE;

    /// That of the middle third of a strip, which its cut edges do not disturb.
    pub fn activity_in_middle(context: &Context, strip: &Pattern, phase: Phase) -> Activity {
        let (mut tiles, origin) = (Self::new(&context.alone()), Position::default());
        // A strip that does not fit is counted as far as it does.
        let _ = convert::fill(&mut tiles.map, strip, &origin, 1 << 16);
        let occupied = tiles.map.iter().filter(|(place, _)| place.y == 1).count();
        tiles.sweep(STRIDE, phase);
        let changing = tiles.map.awake_places().filter(|place| place.y == 1).count();
        Activity {
            occupied: roughly(occupied) * Self::AREA,
            changing: roughly(changing) * Self::AREA,
        }
    }

    /// How many tiles there is memory for.
    fn most(context: &Context) -> usize {
        let each = BYTES_PER_TILE + BYTES_PER_PLANE * context.kernel.planes() as u64;
        usize::try_from(context.max_memory / each).map_or(1 << 30, |tiles| tiles.min(1 << 30))
    }

    fn max_tiles(&self) -> usize {
        Self::most(&self.context)
    }

    /// Advances by at most [`STRIDE`] generations.
    fn sweep(&mut self, generations: usize, phase: Phase) {
        self.tidy();
        self.sweep_in_place(generations, phase);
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
        if extra_work < self.map.len() && self.context.kernel.first_phase().period() == 1 {
            even
        } else {
            STRIDE
        }
    }

    /// A sweep after which every tile still has its number.
    fn sweep_in_place(&mut self, generations: usize, phase: Phase) {
        if !self.sleeps_through(generations) {
            self.map.wake_all();
        }
        self.tally.before_sweep(&self.map);
        self.rhythm = Some(generations).filter(|_| phase.after(generations) == phase);
        self.sweeper.sweep(&self.context, &mut self.map, generations, phase);
    }

    fn copy(&self) -> Self {
        let mut copy =
            Self { origin: self.origin.clone(), rhythm: self.rhythm, ..Self::new(&self.context) };
        copy.map.copy_from(&self.map);
        copy
    }

    /// A slice on all threads, if it is long enough to repay waking them.
    fn threaded_slice(&mut self, most: usize, phase: Phase) -> usize {
        let (awake, Context { threads, thresholds, .. }) = (self.awake(), &self.context);
        let (threads, work) = (*threads, awake.saturating_mul(most.div_ceil(STRIDE)));
        if awake >= 2 * thresholds.min_tile_share && work >= thresholds.min_threaded_tiles {
            return self.context.clone().among_threads(|| self.slice(most, phase));
        }
        self.context.threads = 1;
        let done = self.slice(most, phase);
        self.context.threads = threads;
        done
    }

    fn slice(&mut self, most: usize, phase: Phase) -> usize {
        let phase = phase.seen_from(&self.origin);
        let (stride, mut done, mut work) = (self.stride_for(most), 0, 0);
        while done < most && work < SLICE && self.map.len() <= self.max_tiles() {
            let generations = stride.min(most - done);
            work += self.awake() + 1;
            self.sweep(generations, phase.after(done));
            done += generations;
        }
        done
    }
}

impl Stepper for Tiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.load_from(pattern, convert::origin_for(pattern))
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        if (self.is_at_rest() || self.map.len() == 0) && *most >= STRIDE.into() {
            return Ok(most - most % STRIDE);
        }
        if self.map.len() > self.max_tiles() {
            self.drop_empty();
            if self.map.len() > self.max_tiles() / 8 * 7 {
                return Err(Halt::OutOfMemory);
            }
        }
        Ok(self.threaded_slice(at_most(most, usize::MAX), phase).into())
    }

    fn pattern(&mut self) -> Pattern {
        convert::pattern(&self.map).translated(&self.origin)
    }

    fn activity(&mut self, _: Phase) -> Activity {
        Activity {
            occupied: roughly(self.map.len()) * Self::AREA,
            changing: roughly(self.awake()) * Self::AREA,
        }
    }

    fn summary(&mut self) -> Summary {
        let (population, live) = self.tally.count(&self.map, self.context.kernel.level());
        Summary::counted(population, live, &self.origin)
    }
}
