//! Running worlds for an examination.

use life_domain::{Halt, Observer, Position, Universe, World};
use life_engine::{Engine, Options, universe};

use life_objects::{BYTES_PER_CELL, Cells, MAX_CELLS, Sandbox, sandbox};

pub struct Runner<'a> {
    pub options: &'a Options,
    pub observer: &'a dyn Observer,
}

/// A world on its way, which knows how far it has come.
pub struct RunningWorld<'a> {
    universe: Box<dyn Universe>,
    observer: WithoutProgress<'a>,
    age: u64,
}

/// Side runs may be cancelled, but are no measure of progress.
struct WithoutProgress<'a>(&'a dyn Observer);

impl Observer for WithoutProgress<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl RunningWorld<'_> {
    pub fn age(&self) -> u64 {
        self.age
    }

    /// The world at an age that is not in the past.
    pub fn at(&mut self, age: u64) -> Result<World, Halt> {
        self.universe.advance(&(age - self.age).into(), &self.observer)?;
        self.age = age;
        Ok(self.universe.world())
    }
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a Options, observer: &'a dyn Observer) -> Self {
        Self { options, observer }
    }

    /// Fails if the run has been called off.
    pub fn check(&self) -> Result<(), Halt> {
        if self.observer.is_cancelled() { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// A run that can leap far ahead, unless the rule is one that HashLife cannot take.
    pub fn leaping(&self, world: &World) -> Result<Option<RunningWorld<'_>>, Halt> {
        match self.run_on(Engine::HashLife, world) {
            Err(Halt::TooFarReaching) => Ok(None),
            run => run.map(Some),
        }
    }

    pub fn run(&self, world: &World) -> Result<RunningWorld<'_>, Halt> {
        self.run_on(self.options.engine, world)
    }

    fn run_on(&self, engine: Engine, world: &World) -> Result<RunningWorld<'_>, Halt> {
        // The main run, a side run, and the cells that are being examined each get a third.
        let options = Options { engine, max_memory: self.options.max_memory / 3, ..*self.options };
        Ok(RunningWorld {
            universe: universe(world.clone(), &options)?,
            observer: WithoutProgress(self.observer),
            age: 0,
        })
    }

    pub fn after(&self, world: &World, generations: u64) -> Result<World, Halt> {
        self.run(world)?.at(generations)
    }

    /// The least age up to `high` at which something holds that holds at `high`, given that it
    /// stays true once it is. Returns the world of that age too.
    pub fn first_age(
        &self,
        world: &World,
        mut high: u64,
        holds: impl Fn(u64, &World) -> Result<bool, Halt>,
    ) -> Result<(u64, World), Halt> {
        let (mut low, mut at_low) = (0, world.clone());
        if holds(0, world)? {
            return Ok((0, at_low));
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            let at_middle = self.after(&at_low, middle - low)?;
            if holds(middle, &at_middle)? {
                high = middle;
            } else {
                (low, at_low) = (middle, at_middle);
            }
        }
        Ok((high, self.after(&at_low, 1)?))
    }

    /// The first empty generation of a world that is empty by some age.
    pub fn death(&self, world: &World, age: u64) -> Result<u64, Halt> {
        Ok(self.first_age(world, age, |_, world| Ok(world.pattern.is_empty()))?.0)
    }

    fn max_cells(&self) -> u64 {
        MAX_CELLS.min(self.options.max_memory / 3 / BYTES_PER_CELL)
    }

    /// Whether only the memory limit keeps a world from being taken apart.
    pub fn lacks_memory_for(&self, world: &World) -> bool {
        u64::try_from(world.pattern.population())
            .is_ok_and(|cells| cells > self.max_cells() && cells <= MAX_CELLS)
    }

    /// The cells, counted from `origin`, if they are few and near enough to list.
    pub fn cells(&self, world: &World, origin: &Position) -> Option<Cells> {
        let fits = world.pattern.population() <= self.max_cells().into();
        fits.then(|| Cells::listed(&world.pattern, origin))?
    }

    /// A universe of those cells.
    pub fn universe(&self, world: &World, origin: &Position) -> Option<Box<dyn Sandbox>> {
        let mut universe = sandbox(&world.rule);
        universe.load(&self.cells(world, origin)?, world.phase());
        Some(universe)
    }
}
