//! Where a list of cells is run by itself, in a rule of any family.

use std::num::NonZeroUsize;

use life_domain::{Coordinates, Pattern, Phase, Position, Rule, Unobserved, World};
use life_engine::{Engine, Options, Simulation, SmallUniverse, Trace};

use crate::Cells;

/// Cells near the origin of the plane. It sets no bound on memory: the caller watches the size.
pub trait Sandbox: Send {
    /// Replaces the cells. `phase` is that of their generation.
    fn load(&mut self, cells: &Cells, phase: Phase);

    fn advance(&mut self, generations: usize);

    /// Goes through `span` generations, this one first.
    fn trace(&mut self, span: usize) -> Traced<'_>;

    fn cells(&self) -> Cells;

    fn phase(&self) -> Phase;

    fn population(&self) -> usize;

    /// What a generation costs, where a two-state cell costs one.
    fn work(&self) -> usize;

    /// The population and the work of this generation and of each later one.
    fn populations_and_work(&mut self) -> Box<dyn Iterator<Item = (usize, usize)> + '_>;
}

/// The cells of a generation, and all that were alive in a span of generations from it on.
pub enum Traced<'a> {
    Bits(&'a mut Trace),
    Lists { first: Cells, ever: Cells },
}

impl Traced<'_> {
    pub fn lists(self) -> (Cells, Cells) {
        match self {
            Self::Bits(trace) => (Cells::new(trace.first_cells()), Cells::new(trace.all_cells())),
            Self::Lists { first, ever } => (first, ever),
        }
    }
}

/// An empty sandbox of the fastest kind for a rule.
#[must_use]
pub fn sandbox(rule: &Rule) -> Box<dyn Sandbox> {
    match rule.as_two_state() {
        Some(rule) => Box::new(SmallUniverse::new(rule)),
        None => Box::new(AnyRule::at(World { rule: rule.clone(), ..World::default() })),
    }
}

impl Sandbox for SmallUniverse {
    fn load(&mut self, cells: &Cells, phase: Phase) {
        self.load(cells, phase);
    }

    fn advance(&mut self, generations: usize) {
        self.advance(generations);
    }

    fn trace(&mut self, span: usize) -> Traced<'_> {
        Traced::Bits(self.trace(span))
    }

    fn cells(&self) -> Cells {
        Cells::of(self)
    }

    fn phase(&self) -> Phase {
        self.phase()
    }

    fn population(&self) -> usize {
        self.population()
    }

    fn work(&self) -> usize {
        self.population().max(1)
    }

    fn populations_and_work(&mut self) -> Box<dyn Iterator<Item = (usize, usize)> + '_> {
        Box::new(self.populations().map(|population| (population, population.max(1))))
    }
}

/// The ordinary engine, which hands over whole blocks however few their cells are.
struct AnyRule {
    simulation: Simulation,
    now: World,
}

const WORK_PER_BLOCK: usize = 1 << 11;

impl AnyRule {
    fn at(now: World) -> Self {
        let options =
            Options { engine: Engine::Tiles, threads: NonZeroUsize::MIN, max_memory: 1 << 60 };
        Self { simulation: Simulation::new(now.clone(), options), now }
    }
}

fn listed(pattern: &Pattern) -> impl Iterator<Item = (Coordinates, life_domain::Cell)> {
    pattern.cell_states(&Position::default()).expect("the cells are near the origin")
}

impl Sandbox for AnyRule {
    fn load(&mut self, cells: &Cells, phase: Phase) {
        let pattern = cells.with_states().collect();
        *self =
            Self::at(World { generation: phase.index().into(), ..self.now.with_pattern(pattern) });
    }

    fn advance(&mut self, generations: usize) {
        let run = self.simulation.advance(&generations.into(), &Unobserved);
        run.expect("nothing limits or cancels the run");
        self.now = self.simulation.world().clone();
    }

    fn trace(&mut self, span: usize) -> Traced<'_> {
        let (first, mut ever_alive) = (self.cells(), self.now.pattern.clone());
        for _ in 1..span {
            self.advance(1);
            ever_alive = ever_alive.union(&self.now.pattern);
        }
        Traced::Lists { first, ever: listed(&ever_alive).collect() }
    }

    fn cells(&self) -> Cells {
        listed(&self.now.pattern).collect()
    }

    fn phase(&self) -> Phase {
        self.now.phase()
    }

    fn population(&self) -> usize {
        self.now.pattern.population().try_into().unwrap_or(usize::MAX)
    }

    fn work(&self) -> usize {
        let blocks = usize::try_from(self.now.pattern.live_blocks()).unwrap_or(usize::MAX);
        blocks.max(1).saturating_mul(WORK_PER_BLOCK)
    }

    fn populations_and_work(&mut self) -> Box<dyn Iterator<Item = (usize, usize)> + '_> {
        Box::new((0..).map(|done: usize| {
            self.advance(done.min(1));
            (self.population(), self.work())
        }))
    }
}
