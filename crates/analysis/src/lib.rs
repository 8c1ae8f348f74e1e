//! What a pattern is, and what random soups leave behind.
//!
//! Both questions come down to `life_objects`: splitting cells into periodic objects, with a proof that
//! they never meet again.

pub mod census;
pub mod describe;
mod growth;
mod identify;
mod inventory;
mod marks;
mod named;
mod names;
mod runner;
pub mod soup;
mod stats;
#[cfg(test)]
mod testing;

pub use growth::Growth;
pub use identify::{
    Budget, DEFAULT_MAX_GENERATIONS, Deadline, Emitter, EmitterKind, Identity, Periodic, Settled,
    fingerprint, identify,
};
pub use inventory::{PlacedObject, Unsuitable, core, objects};
pub use life_objects::{Motion, Recurrence, has_apgcodes};
pub use named::{code_named, is_same_name, named_codes};
pub use names::common_name;
pub use stats::{Rotor, Stats, StatsError, check_for_stats, stats};
