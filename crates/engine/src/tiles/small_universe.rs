//! The tile engine on one thread, with its cells in plain view: for analysis, which runs small
//! patterns by the million and looks at them every few generations.

use std::num::NonZeroUsize;
use std::sync::Arc;

use life_domain::{Cell, Coordinates, Phase, Rule, TwoStateRule};

use super::convert::{add_block, add_cells, add_states, locate};
use super::outline::{Front, Outline};
use super::populations::Populations;
use super::trace::Trace;
use super::{STRIDE, Tiles};
use crate::bits::set_bits;
use crate::context::Context;
use crate::kernel::Kernel;
use crate::kernel::block::FloatingBlock;
use crate::kernel::family::WALL;
use crate::options::Options;
use crate::thresholds::Thresholds;
use crate::vectors::{best_level, vectorized};

/// With more tiles than this, starting a sweep is a small part of it.
const FEW_TILES: usize = 256;

/// Empty tiles are dropped only between this many sweeps.
const SWEEPS_AT_ONCE: usize = 16;

/// Cells near the origin of the plane. It sets no bound on memory: the caller watches the size.
pub struct SmallUniverse {
    tiles: Tiles,
    phase: Phase,
    trace: Trace,
}

impl SmallUniverse {
    /// A universe that is at rest repeats itself after this many generations.
    pub const REST_PERIOD: usize = STRIDE;

    #[must_use]
    pub fn new(rule: &TwoStateRule) -> Self {
        Self::of(Kernel::new(rule, best_level(), Thresholds::SHIPPED.groups_before_code))
    }

    /// One for any rule that can run on bits.
    #[must_use]
    pub fn for_rule(rule: &Rule) -> Option<Self> {
        Kernel::for_rule(rule, best_level(), Thresholds::SHIPPED.groups_before_code).map(Self::of)
    }

    fn of(kernel: Kernel) -> Self {
        let (options, phase) = (Options::with_threads(NonZeroUsize::MIN), kernel.first_phase());
        let tiles = Tiles::new(&Context::new(Arc::new(kernel), &options));
        Self { tiles, phase, trace: Trace::default() }
    }

    /// Replaces the cells. `phase` is that of their generation.
    pub fn load(&mut self, cells: &[Coordinates], phase: Phase) {
        self.tiles.map.clear();
        (self.tiles.rhythm, self.tiles.map.has_walls, self.phase) = (None, false, phase);
        for run in cells.chunk_by(|&one, &other| locate(one).0 == locate(other).0) {
            let tile = self.tiles.map.tile_mut(0, locate(run[0]).0);
            for (_, row, bit) in run.iter().copied().map(locate) {
                *tile.row_mut(row) |= bit;
            }
        }
    }

    /// The same, and advances them for as long as that is cheaper than it will be later, but not
    /// much past `most` generations. Says how many it did, a multiple of [`Self::REST_PERIOD`].
    pub fn load_and_advance(&mut self, cells: &[Coordinates], phase: Phase, most: usize) -> usize {
        let kernel = &self.tiles.context.kernel;
        let is_life = kernel.is_life() && kernel.family().is_none();
        let Some(mut block) = is_life.then(|| FloatingBlock::of(cells)).flatten() else {
            self.load(cells, phase);
            return 0;
        };
        let generations = block.advance(kernel.level(), most);
        self.load(&[], phase);
        add_block(&mut self.tiles.map, 0, block.corner, &block.rows);
        generations
    }

    /// Gives a state to a cell that has just been loaded.
    pub fn set_state(&mut self, at: Coordinates, Cell(state): Cell) {
        let (place, row, bit) = locate(at);
        self.tiles.map.has_walls |= state == WALL;
        for digit in set_bits(u32::from(state - 1)) {
            *self.tiles.map.tile_mut(1 + digit, place).row_mut(row) |= bit;
        }
    }

    /// For two states.
    pub fn erase(&mut self, cells: &[Coordinates]) {
        for (place, row, bit) in cells.iter().copied().map(locate) {
            *self.tiles.map.tile_mut(0, place).row_mut(row) &= !bit;
        }
        self.tiles.map.wake_around(cells.iter().map(|&cell| locate(cell).0));
    }

    pub fn advance(&mut self, generations: usize) {
        let mut sweeps = generations / STRIDE;
        while sweeps > 0 && !self.is_at_rest() {
            sweeps -= self.sweep_up_to(sweeps);
        }
        if !generations.is_multiple_of(STRIDE) {
            self.tiles.sweep(generations % STRIDE, self.phase);
            self.phase = self.phase.after(generations);
        }
    }

    /// Says how many sweeps it did.
    fn sweep_up_to(&mut self, most: usize) -> usize {
        let tiles = &mut self.tiles;
        let is_plain = tiles.context.kernel.family().is_none() && tiles.rhythm == Some(STRIDE);
        if !is_plain || tiles.map.awake().len() > FEW_TILES {
            tiles.sweep(STRIDE, self.phase);
            return 1;
        }
        let sweeps = most.min(SWEEPS_AT_ONCE);
        tiles.tidy();
        tiles.sweeper.sweep_few(&tiles.context.kernel, &mut tiles.map, sweeps, self.phase);
        sweeps
    }

    /// Goes through `span` generations, this one first, and notes each cell that is alive in any.
    pub fn trace(&mut self, span: usize) -> &mut Trace {
        let Self { tiles, phase, trace } = self;
        trace.begin(&tiles.map);
        for done in (1..span).step_by(STRIDE) {
            let generations = STRIDE.min(span - done);
            // A tile that has fallen asleep would only go through what has been noted.
            if done == 1 || generations < STRIDE {
                tiles.map.wake_all();
            }
            trace.make_room(&tiles.map);
            tiles.sweeper.sweep_in_view(
                &tiles.context,
                &mut tiles.map,
                (generations, *phase),
                #[inline(always)]
                |id, seen| trace.add(id, &seen[..generations]),
            );
            *phase = phase.after(generations);
            tiles.rhythm = Some(generations).filter(|it| it.is_multiple_of(phase.period()));
        }
        trace.end(&tiles.map);
        &mut self.trace
    }

    #[must_use]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether the last [`Self::REST_PERIOD`] generations are known to have changed nothing.
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        self.tiles.rhythm == Some(STRIDE) && self.tiles.is_at_rest() || self.tiles.map.len() == 0
    }

    #[must_use]
    pub fn population(&self) -> usize {
        // Counting bits is an instruction only on the later levels.
        vectorized!(self.tiles.context.kernel.level(), _ => {
            let mut counts = [0; 16];
            for tile in self.tiles.map.tiles() {
                tile.add_counts(&mut counts);
            }
            counts.iter().sum()
        })
    }

    /// The population of this generation and of each later one. The universe runs up to
    /// [`Self::REST_PERIOD`] generations ahead of those that have been taken.
    pub fn populations(&mut self) -> impl Iterator<Item = usize> {
        Populations::new(&mut self.tiles, self.phase)
    }

    /// Appends the live cells, in no particular order.
    pub fn add_cells(&self, cells: &mut Vec<Coordinates>) {
        for (place, tile) in self.tiles.map.iter() {
            add_cells(place, tile, cells);
        }
    }

    /// The cells with their states, in no particular order, unless the rule has only two.
    #[must_use]
    pub fn states(&self) -> Option<Vec<(Coordinates, Cell)>> {
        let (map, mut cells) = (&self.tiles.map, Vec::new());
        (map.plane_count() > 1).then(|| {
            for id in (1..).take(map.len()) {
                add_states(map.place(id), map.planes().map(|it| &it[id as usize]), &mut cells);
            }
            cells
        })
    }

    /// The population, and the tiles that lie furthest towards each corner.
    #[must_use]
    pub fn outline(&self) -> Outline {
        Outline::of(&self.tiles.map, self.tiles.context.kernel.level())
    }

    /// Lists the live cells that lie furthest towards a corner: at least those whose
    /// `corner.x·x + corner.y·y` is within `depth`, at most 24, of the greatest. It lists none if the
    /// front's own tiles have more than `most`.
    pub fn list_front(&self, front: &Front, depth: i64, most: usize, cells: &mut Vec<Coordinates>) {
        front.list(&self.tiles.map, (depth, most), cells);
    }
}

impl Clone for SmallUniverse {
    fn clone(&self) -> Self {
        Self { tiles: self.tiles.copy(), phase: self.phase, trace: Trace::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_head_start_gives_the_cells_of_single_steps() {
        let (rule, mut random) = (TwoStateRule::life(), fastrand::Rng::with_seed(1));
        let listed = |universe: &SmallUniverse| {
            let mut cells = Vec::new();
            universe.add_cells(&mut cells);
            cells.into_iter().collect::<life_domain::Pattern>()
        };
        for level in crate::tests::levels() {
            let [mut started, mut stepped] =
                [(); 2].map(|()| SmallUniverse::of(Kernel::new(&rule, level, 0)));
            let mut total = 0;
            for side in 1..70 {
                let cell = |_| Coordinates::new(random.i64(-side..0), random.i64(0..side.min(32)));
                let cells: Vec<_> = (0..side * side.min(32) / 2).map(cell).collect();
                let generations = started.load_and_advance(&cells, rule.first_phase(), 500);
                started.advance(90);
                stepped.load(&cells, rule.first_phase());
                (0..generations + 90).for_each(|_| stepped.advance(1));
                assert_eq!(listed(&started), listed(&stepped), "{side}");
                total += generations;
            }
            assert!(total > 1000, "{total}");
        }
    }

    /// The R-pentomino's gliders leave enough empty tiles behind for them to be cleared up.
    #[test]
    fn populations_are_those_of_single_steps() {
        let cells = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].map(|(x, y)| Coordinates::new(x, y));
        for (rule, generations) in
            [("B3/S23", 9000), ("B2-a/S12", 99), ("345/2/4", 99), ("B0123478/S34678", 99)]
        {
            let rule = rule.parse::<life_domain::rule::RuleSpec>().unwrap().rule;
            let [mut counted, mut stepped] = [(); 2].map(|()| {
                let mut universe = SmallUniverse::for_rule(&rule).unwrap();
                universe.load(&cells, rule.first_phase());
                universe.advance(9);
                universe
            });
            for population in counted.populations().take(generations) {
                assert_eq!(population, stepped.population());
                stepped.advance(1);
            }
        }
    }
}
