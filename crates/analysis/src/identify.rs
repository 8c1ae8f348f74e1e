//! What a pattern is.
//!
//! The pattern runs in strides, and is compared with its own beginning after each. At generations
//! that double it is also examined: has it settled into objects, or is it growing steadily?

mod emitter;
mod finite;
mod identity;
mod linear;
mod periodic;
mod plane;
mod quadratic;
mod recurrence;
#[cfg(test)]
mod tests;
mod trend;

use std::time::Duration;

use life_domain::{Halt, Observer, Topology, Unobserved, World};
use life_engine::Options;
use num_bigint::BigUint;
use web_time::Instant;

use crate::marks;
use crate::runner::Runner;
pub use identity::{Emitter, EmitterKind, Identity, Periodic, Settled};
pub use life_objects::fingerprint;
use plane::Sought;

/// How far to look when nobody says.
pub const DEFAULT_MAX_GENERATIONS: u64 = 1 << 17;

/// How long to look. A plain count of generations sets no limit on the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub max_generations: u64,
    /// After this long, the answer is what is known by then.
    pub time: Option<Duration>,
}

impl Default for Budget {
    /// With the step that is under way when the time is up, it comes to less than ten seconds.
    fn default() -> Self {
        Self { max_generations: DEFAULT_MAX_GENERATIONS, time: Some(Duration::from_secs(8)) }
    }
}

impl From<u64> for Budget {
    fn from(max_generations: u64) -> Self {
        Self { max_generations, time: None }
    }
}

/// Calls a run off when its observer does, or when the time is up.
pub struct Deadline<'a> {
    observer: &'a dyn Observer,
    end: Option<Instant>,
}

impl<'a> Deadline<'a> {
    /// A time too long to count is as good as none.
    #[must_use]
    pub fn after(time: Option<Duration>, observer: &'a dyn Observer) -> Self {
        Self { observer, end: time.and_then(|time| Instant::now().checked_add(time)) }
    }
}

impl Observer for Deadline<'_> {
    fn is_cancelled(&self) -> bool {
        self.observer.is_cancelled() || self.end.is_some_and(|end| Instant::now() >= end)
    }

    fn reached(&self, generation: &BigUint) {
        self.observer.reached(generation);
    }
}

/// Finds out what a world is. Generations in the answer count from the world's own. Marks that do
/// not change the live cells are left out of account.
///
/// # Errors
/// When it is cancelled, or the engine runs out of memory.
pub fn identify(
    world: &World,
    budget: impl Into<Budget>,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Identity, Halt> {
    let Budget { max_generations, time } = budget.into();
    let deadline = Deadline::after(time, observer);
    let mut so_far = Identity::Unknown { generations: 0 };
    match search(&Runner::new(options, &deadline), world, max_generations, &mut so_far) {
        Err(Halt::Cancelled) if !observer.is_cancelled() => Ok(so_far),
        answer => answer,
    }
}

/// Keeps in `so_far` what could be answered if it were stopped.
fn search(
    runner: &Runner,
    world: &World,
    max_generations: u64,
    so_far: &mut Identity,
) -> Result<Identity, Halt> {
    let world = &marks::without_trails(runner, world)?;
    if world.is_dead() {
        Ok(Identity::Dies { lifespan: 0 })
    } else if world.topology != Topology::Plane {
        finite::identify(runner, world, max_generations, so_far)
    } else if let Some(periodic) = periodic::small(runner, world, max_generations) {
        Ok(Identity::Periodic(periodic))
    } else {
        plane::identify(runner, world, max_generations, Sought::Anything, so_far)
    }
}

/// The lifespan of a world on the plane that was seen to have settled or died by some age.
pub(crate) fn lifespan(world: &World, age: u64, options: &Options) -> Option<u64> {
    let (runner, unused) =
        (Runner::new(options, &Unobserved), &mut Identity::Unknown { generations: 0 });
    match plane::identify(&runner, world, DEFAULT_MAX_GENERATIONS, Sought::EndBy(age), unused)
        .ok()?
    {
        Identity::Settles(Settled { lifespan, .. }) | Identity::Dies { lifespan } => Some(lifespan),
        _ => None,
    }
}
