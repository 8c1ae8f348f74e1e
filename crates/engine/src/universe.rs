//! A [`Universe`] made of the steppers that suit its surface and its options.

use fearless_simd::Level;
use life_domain::{Halt, Observer, Pattern, Summary, Topology, Universe, World};
use num_bigint::BigUint;

use crate::auto::{GridChooser, PlaneChooser};
use crate::byte_tiles::ByteTiles;
use crate::context::{AnyKernel, Context};
use crate::cycles::CycleSkipping;
use crate::dense::{Dense, Expanding};
use crate::hashlife;
use crate::seams::Seamed;
use crate::stepper::Stepper;
use crate::tiles::AlternatingTiles;
use crate::{Engine, Options};

/// Sets a world in motion, in any rule and on any surface.
///
/// # Errors
/// When the engine cannot hold the pattern within the memory allowed.
pub fn universe(world: World, options: &Options) -> Result<Box<dyn Universe>, Halt> {
    let context = Context::new(AnyKernel::new(&world.rule, Level::new()), options);
    Ok(Box::new(SteppedUniverse::new(world, options.engine, &context)?))
}

pub struct SteppedUniverse {
    stepper: Box<dyn Stepper>,
    /// All but the cells, which the stepper has.
    setting: World,
}

impl SteppedUniverse {
    pub fn new(
        mut world: World,
        engine: Engine,
        context: &Context<AnyKernel>,
    ) -> Result<Self, Halt> {
        let mut stepper = stepper(engine, &world, context)?;
        stepper.load(&std::mem::take::<Pattern>(&mut world.pattern))?;
        Ok(Self { stepper, setting: world })
    }
}

fn stepper(
    engine: Engine,
    world: &World,
    context: &Context<AnyKernel>,
) -> Result<Box<dyn Stepper>, Halt> {
    let topology = world.topology;
    let bent = |plane: Box<dyn Stepper>| -> Box<dyn Stepper> {
        if topology == Topology::Plane {
            plane
        } else {
            Box::new(Seamed::new(
                plane,
                topology,
                context.for_bits().filter(|_| engine == Engine::Tiles),
            ))
        }
    };
    let stepper: Box<dyn Stepper> = match (engine, &context.kernel, topology) {
        (Engine::HashLife, ..) => bent(hashlife::start(context)?),
        (Engine::Auto, kernel, Topology::Plane) if kernel.is_nearest() => {
            Box::new(PlaneChooser::new(context))
        }
        (Engine::Auto, kernel, _) if kernel.is_nearest() => {
            Box::new(GridChooser::new(context, topology))
        }
        (_, AnyKernel::Bytes(kernel), _) => {
            Box::new(ByteTiles::new(&context.with_kernel(kernel), topology))
        }
        (Engine::Tiles, AnyKernel::Bits(kernel), _) => {
            bent(Box::new(AlternatingTiles::new(&context.with_kernel(kernel))))
        }
        (_, AnyKernel::Bits(kernel), Topology::Finite { size, edges }) => {
            Box::new(Dense::new(&context.with_kernel(kernel), size, edges)?)
        }
        (_, AnyKernel::Bits(kernel), _) => {
            bent(Box::new(Expanding::new(&context.with_kernel(kernel))))
        }
    };
    Ok(match topology {
        // HashLife skips cycles by itself, where it runs the rule.
        Topology::Plane if context.kernel.is_nearest() => stepper,
        _ => Box::new(CycleSkipping::new(stepper, world, context.thresholds.first_cycle_stride)),
    })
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

    fn summary(&mut self) -> Summary {
        self.stepper.summary()
    }
}
