//! A [`Universe`] made of the steppers that suit its surface and its options.

use life_domain::{Halt, Observer, Pattern, Summary, Topology, Universe, World};
use num_bigint::BigUint;
use web_time::Instant;

use crate::chooser::Chooser;
use crate::context::{Context, Kernels};
use crate::cycles::CycleSkipping;
use crate::engines;
use crate::options::{Engine, Options};
use crate::stepper::Stepper;
use crate::thresholds::Thresholds;
use crate::vectors::best_level;

/// Sets a world in motion, in any rule and on any surface.
///
/// # Errors
/// When the engine cannot hold the pattern within the memory allowed.
pub fn universe(world: World, options: &Options) -> Result<Box<dyn Universe>, Halt> {
    let max_memory = options.max_memory.saturating_sub(world.rule.bytes());
    let options = &Options { max_memory, ..*options };
    let context =
        Context::new(Kernels::new(&world.rule, best_level(), &Thresholds::SHIPPED), options);
    Ok(Box::new(SteppedUniverse::new(world, options.engine, &context)?))
}

pub struct SteppedUniverse {
    stepper: Box<dyn Stepper>,
    /// All but the cells, which the stepper has.
    setting: World,
}

impl SteppedUniverse {
    pub fn new(mut world: World, engine: Engine, context: &Context<Kernels>) -> Result<Self, Halt> {
        let mut stepper = stepper(engine, &world, context)?;
        let is_alone = || engines::offers(Engine::Auto, context, world.topology).count() == 1;
        match stepper.load(&std::mem::take::<Pattern>(&mut world.pattern)) {
            Err(Halt::TooWide) if is_alone() => return Err(Halt::TooWideForAll),
            outcome => outcome?,
        }
        Ok(Self { stepper, setting: world })
    }
}

fn stepper(
    engine: Engine,
    world: &World,
    context: &Context<Kernels>,
) -> Result<Box<dyn Stepper>, Halt> {
    let topology = world.topology;
    let mut offers = engines::offers(engine, context, topology);
    let stepper: Box<dyn Stepper> = if engine == Engine::Auto {
        let (tuning, started) = (context.thresholds.chooser, Instant::now());
        let clock = Box::new(move || started.elapsed().as_secs_f64());
        Box::new(Chooser::new(offers, context.max_memory, tuning, clock))
    } else {
        offers.next().ok_or(Halt::TooFarReaching)?.1.start(context.max_memory)?
    };
    Ok(match topology {
        // HashLife skips cycles by itself, and in these rules it soon gets its turn.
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
        let origin = self.setting.rule.lattice_origin(self.setting.topology);
        while left != BigUint::ZERO {
            if observer.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            let done = self.stepper.step(&left, self.setting.phase().seen_from(&origin))?;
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
