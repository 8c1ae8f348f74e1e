//! Listing the objects in a pattern.

use life_analysis::{PlacedObject, Unsuitable, objects};
use life_domain::{Halt, World};
use life_engine::{Options, Simulation};
use num_bigint::BigUint;

use crate::ports::Monitor;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ObjectsError {
    #[error("objects cannot be listed: {0}")]
    Unsuitable(#[from] Unsuitable),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// The objects that there are some generations on.
///
/// # Errors
/// When the run stops early, or the pattern cannot be taken apart.
pub fn list(
    world: &World,
    generations: &BigUint,
    options: Options,
    monitor: Monitor,
) -> Result<Vec<PlacedObject>, ObjectsError> {
    let span = world.generation.clone()..&world.generation + generations;
    let mut simulation = Simulation::new(world.seen_through_marks(), options);
    monitor.during("generation", span, || simulation.advance(generations, &monitor))?;
    simulation.stop();
    Ok(objects(simulation.world(), options.max_memory)?)
}
