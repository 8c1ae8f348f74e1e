//! Tiles of bytes on one thread, with their cells in plain view: a
//! [`SmallUniverse`](crate::SmallUniverse) for the rules that cannot run on bits.

use std::num::NonZeroUsize;
use std::sync::Arc;

use life_domain::{Cell, Coordinates, Phase, Rule, Topology};
use rustc_hash::FxHashSet;

use super::ByteTiles;
use super::cells::Cells;
use crate::SmallUniverse;
use crate::context::Context;
use crate::options::Options;
use crate::state_kernel::StateKernel;
use crate::vectors::best_level;

/// Cells near the origin of the plane. It sets no bound on memory: the caller watches the size.
pub struct SmallByteUniverse {
    tiles: ByteTiles,
    phase: Phase,
    /// Added to both coordinates, so that a soup at the origin lies in the middle of a tile.
    offset: i64,
}

impl SmallByteUniverse {
    #[must_use]
    pub fn new(rule: &Rule) -> Self {
        let options = Options { max_memory: u64::MAX, ..Options::with_threads(NonZeroUsize::MIN) };
        let context = Context::new(Arc::new(StateKernel::new(rule, best_level())), &options);
        let side = (32 * rule.reach()).next_power_of_two().clamp(64, 256);
        Self::of(&context, Cells::new(side), rule.first_phase())
    }

    fn of(context: &Context<Arc<StateKernel>>, cells: Cells, phase: Phase) -> Self {
        let (offset, tiles) = (cells.side() / 2 - 8, ByteTiles::new(context, Topology::Plane));
        let most = if context.kernel.reach() == 1 { SmallUniverse::REST_PERIOD } else { 2 };
        Self { tiles: ByteTiles { cells, stride: tiles.stride.min(most), ..tiles }, phase, offset }
    }

    /// Replaces the cells. `phase` is that of their generation.
    pub fn load(&mut self, cells: impl Iterator<Item = (Coordinates, Cell)>, phase: Phase) {
        self.tiles.cells.clear();
        (self.tiles.rhythm, self.phase) = (None, phase);
        for (at, cell) in cells {
            self.tiles.cells.add(at + Coordinates::new(self.offset, self.offset), cell);
        }
    }

    pub fn advance(&mut self, mut generations: usize) {
        while generations > 0 {
            if self.is_at_rest() && generations >= SmallUniverse::REST_PERIOD {
                generations %= SmallUniverse::REST_PERIOD;
            } else {
                let stride = generations.min(self.tiles.stride);
                self.sweep(stride);
                generations -= stride;
            }
        }
    }

    fn sweep(&mut self, generations: usize) {
        self.tiles.sweep(generations, self.phase).expect("nothing limits the memory");
        self.phase = self.phase.after(generations);
    }

    /// Goes through `span` generations, this one first, and lists the cells that are alive in any.
    pub fn trace(&mut self, span: usize) -> Vec<Coordinates> {
        let mut ever: FxHashSet<_> = self.cells().into_iter().map(|(at, _)| at).collect();
        for _ in 1..span {
            self.sweep(1);
            for &changed in &self.tiles.changed {
                self.tiles.cells.list(changed, |at, _| _ = ever.insert(self.outside(at)));
            }
        }
        ever.into_iter().collect()
    }

    fn outside(&self, at: Coordinates) -> Coordinates {
        at + Coordinates::new(-self.offset, -self.offset)
    }

    /// Those that are not dead, in no particular order.
    #[must_use]
    pub fn cells(&self) -> Vec<(Coordinates, Cell)> {
        let mut cells = Vec::with_capacity(32);
        for part in self.tiles.cells.live_parts() {
            self.tiles.cells.list(part, |at, cell| cells.push((self.outside(at), cell)));
        }
        cells
    }

    #[must_use]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether it is known to repeat after [`SmallUniverse::REST_PERIOD`] generations.
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        let divides = |rhythm| SmallUniverse::REST_PERIOD.is_multiple_of(rhythm);
        self.tiles.cells.count() == 0
            || self.tiles.changed.is_empty() && self.tiles.rhythm.is_some_and(divides)
    }

    #[must_use]
    pub fn population(&self) -> usize {
        self.tiles.cells.population()
    }

    /// The cells of all its tiles, dead or alive.
    #[must_use]
    pub fn area(&self) -> usize {
        self.tiles.cells.count() * self.tiles.cells.tile_bytes()
    }
}

impl Clone for SmallByteUniverse {
    fn clone(&self) -> Self {
        Self::of(&self.tiles.context, self.tiles.cells.clone(), self.phase)
    }
}
