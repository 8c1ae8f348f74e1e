//! A [`Universe`] made of the steppers that suit its surface and its options.

use fearless_simd::Level;
use life_domain::{Halt, Observer, Pattern, Topology, Universe, World};
use num_bigint::BigUint;

use crate::auto::{GridChooser, PlaneChooser};
use crate::context::Context;
use crate::cycles::CycleSkipping;
use crate::dense::{Dense, Expanding};
use crate::hashlife::HashLife;
use crate::seams::Seamed;
use crate::stepper::Stepper;
use crate::tiles::Tiles;
use crate::{Engine, Options};

/// Sets a world in motion, in any rule and on any surface.
///
/// # Errors
/// When the engine cannot hold the pattern within the memory allowed.
pub fn universe(world: World, options: &Options) -> Result<Box<dyn Universe>, Halt> {
    let context = Context::new(&world.rule, Level::new(), options);
    Ok(Box::new(SteppedUniverse::new(world, options.engine, &context)?))
}

pub struct SteppedUniverse {
    stepper: Box<dyn Stepper>,
    /// All but the cells, which the stepper has.
    setting: World,
}

impl SteppedUniverse {
    pub fn new(mut world: World, engine: Engine, context: &Context) -> Result<Self, Halt> {
        let mut stepper = stepper(engine, world.topology, context)?;
        stepper.load(&std::mem::take::<Pattern>(&mut world.pattern))?;
        Ok(Self { stepper, setting: world })
    }
}

fn stepper(
    engine: Engine,
    topology: Topology,
    context: &Context,
) -> Result<Box<dyn Stepper>, Halt> {
    let on_plane = || -> Result<Box<dyn Stepper>, Halt> {
        Ok(match engine {
            Engine::Auto => Box::new(PlaneChooser::new(context)),
            Engine::Dense => Box::new(Expanding::new(context)),
            Engine::Tiles => Box::new(Tiles::new(context)),
            Engine::HashLife => Box::new(HashLife::new(context)?),
        })
    };
    let on_grid: Box<dyn Stepper> = match (topology, engine) {
        (Topology::Plane, _) => return on_plane(),
        (Topology::Finite { size, edges }, Engine::Auto) => {
            Box::new(GridChooser::new(context, size, edges))
        }
        (Topology::Finite { size, edges }, Engine::Dense) => {
            Box::new(Dense::new(context, size, edges)?)
        }
        _ => Box::new(Seamed::new(on_plane()?, topology)),
    };
    Ok(Box::new(CycleSkipping::new(on_grid, topology, context.thresholds.first_cycle_stride)))
}

impl Universe for SteppedUniverse {
    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn advance(&mut self, generations: &BigUint, observer: &dyn Observer) -> Result<(), Halt> {
        let mut left = generations.clone();
        while left != BigUint::ZERO {
            if observer.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            let done = self.stepper.step(&left, self.setting.generation.bit(0))?;
            left -= &done;
            self.setting.generation += done;
            observer.reached(&self.setting.generation);
        }
        Ok(())
    }

    fn world(&mut self) -> World {
        self.setting.with_pattern(self.stepper.pattern())
    }
}
