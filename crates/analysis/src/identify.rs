//! What a pattern is.
//!
//! The pattern runs in strides, and is compared with its own beginning after each. At generations
//! that double it is also examined: has it settled into objects, or is it growing steadily?

mod fingerprint;
mod finite;
mod identity;
mod linear;
mod plane;
mod recurrence;
mod runner;
#[cfg(test)]
mod tests;
mod trend;

use life_domain::{Halt, Observer, Topology, Unobserved, World};
use life_engine::Options;

pub use identity::{Identity, Motion, Periodic, Recurrence, Settled};
use runner::Runner;

/// How far to look when nobody says.
pub const DEFAULT_MAX_GENERATIONS: u64 = 1 << 17;

/// Finds out what a world is, searching at most `max_generations` ahead. Generations in the answer
/// count from the world's own.
///
/// # Errors
/// When it is cancelled, or the engine runs out of memory.
pub fn identify(
    world: &World,
    max_generations: u64,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Identity, Halt> {
    if world.pattern.is_empty() {
        return Ok(Identity::Dies { lifespan: 0 });
    }
    let runner = Runner { options, observer, may_grow: true };
    match world.topology {
        Topology::Plane => plane::identify(&runner, world, max_generations),
        _ => finite::identify(&runner, world, max_generations),
    }
}

/// The lifespan of a world on the plane that is known to settle or die.
pub(crate) fn lifespan(world: &World, max_generations: u64, options: &Options) -> Option<u64> {
    let runner = Runner { options, observer: &Unobserved, may_grow: false };
    match plane::identify(&runner, world, max_generations).ok()? {
        Identity::Settles(Settled { lifespan, .. }) | Identity::Dies { lifespan } => Some(lifespan),
        _ => None,
    }
}
