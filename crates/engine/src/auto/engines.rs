//! The engines of the plane, of which one has the cells at a time.

use life_domain::{Halt, Pattern, Topology};
use num_bigint::BigUint;

use super::trial::Trial;
use crate::byte_tiles::ByteTiles;
use crate::context::{AnyKernel, Context};
use crate::dense::Expanding;
use crate::hashlife::{self, AnyHashLife};
use crate::stepper::Stepper;
use crate::tiles::AlternatingTiles;

pub enum Running {
    /// No engine has the cells yet, or none had the memory for them.
    Nothing(Pattern),
    Dense(Box<Expanding>),
    Tiles(Box<AlternatingTiles>),
    Bytes(Box<ByteTiles>),
    HashLife(Box<dyn AnyHashLife>, Trial),
}

pub struct Engines {
    pub context: Context<AnyKernel>,
    pub running: Running,
    /// HashLife between trials, with the nodes that it has.
    idle: Option<Box<dyn AnyHashLife>>,
}

impl Engines {
    pub fn new(context: &Context<AnyKernel>) -> Self {
        Self { context: context.clone(), running: Running::Nothing(Pattern::default()), idle: None }
    }

    /// Frees the running engine, whose cells are `pattern`.
    pub fn stop(&mut self, pattern: &Pattern) {
        if let Running::HashLife(engine, _) =
            std::mem::replace(&mut self.running, Running::Nothing(pattern.clone()))
        {
            self.idle = Some(engine).filter(|engine| engine.bytes() < self.context.max_memory / 8);
        }
    }

    pub fn drop_idle(&mut self) {
        self.idle = None;
    }

    /// What the engines other than HashLife may use.
    pub fn flat_context(&self) -> Context<AnyKernel> {
        let idle = self.idle.as_ref().map_or(0, |engine| engine.bytes());
        self.context.with_memory(self.context.max_memory - idle)
    }

    /// Only two-state rules have a dense engine.
    pub fn start_flat(&mut self, pattern: &Pattern, dense: bool) -> Result<(), Halt> {
        fn loaded<S: Stepper>(mut engine: S, pattern: &Pattern) -> Result<Box<S>, Halt> {
            engine.load(pattern).map(|()| Box::new(engine))
        }
        log::debug!("running on {}", if dense { "dense" } else { "tiles" });
        let context = self.flat_context();
        self.running = match (&context.kernel, dense) {
            (AnyKernel::Bits(kernel), true) => {
                Running::Dense(loaded(Expanding::new(&context.with_kernel(kernel)), pattern)?)
            }
            (AnyKernel::Bits(kernel), false) => Running::Tiles(loaded(
                AlternatingTiles::new(&context.with_kernel(kernel)),
                pattern,
            )?),
            (AnyKernel::Bytes(_), true) => return Err(Halt::OutOfMemory),
            (AnyKernel::Bytes(kernel), false) => Running::Bytes(loaded(
                ByteTiles::new(&context.with_kernel(kernel), Topology::Plane),
                pattern,
            )?),
        };
        Ok(())
    }

    pub fn start_hashlife(&mut self, pattern: &Pattern, trial: Trial) -> Result<(), Halt> {
        log::debug!("running on hashlife");
        // The pattern and its realigned copy are there while the table fills.
        let context =
            self.context.with_memory(self.context.max_memory.saturating_sub(2 * pattern.bytes()));
        let mut engine = self.idle.take().map_or_else(|| hashlife::start(&context), Ok)?;
        engine.load(pattern)?;
        self.running = Running::HashLife(engine, trial);
        Ok(())
    }

    /// If HashLife is running, lets its next step be two to this power generations.
    pub fn start_with_steps_of(&mut self, exponent: u32) {
        if let Running::HashLife(engine, _) = &mut self.running {
            engine.start_with_steps_of(exponent);
        }
    }

    pub fn stepper(&mut self) -> &mut dyn Stepper {
        match &mut self.running {
            Running::Nothing(pattern) => pattern,
            Running::Dense(engine) => &mut **engine,
            Running::Tiles(engine) => &mut **engine,
            Running::Bytes(engine) => &mut **engine,
            Running::HashLife(engine, _) => &mut **engine,
        }
    }

    pub fn pattern(&mut self) -> Pattern {
        self.stepper().pattern()
    }
}

/// Cells that no engine has.
impl Stepper for Pattern {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.clone_from(pattern);
        Ok(())
    }

    fn step(&mut self, _: &BigUint, _: bool) -> Result<BigUint, Halt> {
        Err(Halt::OutOfMemory)
    }

    fn pattern(&mut self) -> Pattern {
        self.clone()
    }
}
