//! Where a list of cells is run by itself, in a rule of any family.

use life_domain::{Phase, Rule};
use life_engine::{SmallByteUniverse, SmallUniverse, Trace};

use crate::Cells;

/// A cell of a tile of bytes, dead or alive, is this many times less work than a live one of two states.
const BYTES_PER_WORK: usize = 4;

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

    /// Whether it is known to repeat after [`SmallUniverse::REST_PERIOD`] generations.
    fn is_at_rest(&self) -> bool;

    /// Another with the same cells, for looking ahead.
    fn copy(&self) -> Box<dyn Sandbox>;

    /// What it is, if its rule runs on bits.
    fn as_bits(&mut self) -> Option<&mut SmallUniverse> {
        None
    }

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
            Self::Bits(trace) => {
                let with_states = trace.first_states().map(Cells::from_iter);
                let first = with_states.unwrap_or_else(|| Cells::new(trace.first_cells()));
                (first, Cells::new(trace.all_cells()))
            }
            Self::Lists { first, ever } => (first, ever),
        }
    }
}

/// An empty sandbox of the fastest kind for a rule.
#[must_use]
pub fn sandbox(rule: &Rule) -> Box<dyn Sandbox> {
    match SmallUniverse::for_rule(rule) {
        Some(universe) => Box::new(universe),
        None => Box::new(SmallByteUniverse::new(rule)),
    }
}

impl Sandbox for SmallUniverse {
    fn load(&mut self, cells: &Cells, phase: Phase) {
        self.load(cells, phase);
        cells.higher().for_each(|(at, cell)| self.set_state(at, cell));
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

    fn is_at_rest(&self) -> bool {
        self.is_at_rest()
    }

    fn copy(&self) -> Box<dyn Sandbox> {
        Box::new(self.clone())
    }

    fn as_bits(&mut self) -> Option<&mut SmallUniverse> {
        Some(self)
    }

    fn work(&self) -> usize {
        self.population().max(1)
    }

    fn populations_and_work(&mut self) -> Box<dyn Iterator<Item = (usize, usize)> + '_> {
        Box::new(self.populations().map(|population| (population, population.max(1))))
    }
}

impl Sandbox for SmallByteUniverse {
    fn load(&mut self, cells: &Cells, phase: Phase) {
        self.load(cells.with_states(), phase);
    }

    fn advance(&mut self, generations: usize) {
        self.advance(generations);
    }

    fn trace(&mut self, span: usize) -> Traced<'_> {
        Traced::Lists { first: Sandbox::cells(self), ever: Cells::new(self.trace(span)) }
    }

    fn cells(&self) -> Cells {
        self.cells().into_iter().collect()
    }

    fn phase(&self) -> Phase {
        self.phase()
    }

    fn population(&self) -> usize {
        self.population()
    }

    fn is_at_rest(&self) -> bool {
        self.is_at_rest()
    }

    fn copy(&self) -> Box<dyn Sandbox> {
        Box::new(self.clone())
    }

    fn work(&self) -> usize {
        (self.area() / BYTES_PER_WORK).max(1)
    }

    fn populations_and_work(&mut self) -> Box<dyn Iterator<Item = (usize, usize)> + '_> {
        Box::new((0..).map(|done: usize| {
            self.advance(done.min(1));
            (self.population(), self.work())
        }))
    }
}
