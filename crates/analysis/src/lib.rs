//! What a pattern is, and what random soups leave behind.
//!
//! Both questions come down to `objects`: splitting cells into periodic objects, with a proof that
//! they never meet again.

pub mod census;
pub mod describe;
mod growth;
mod identify;
mod names;
mod objects;
pub mod soup;
#[cfg(test)]
mod testing;

pub use growth::Growth;
pub use identify::{
    DEFAULT_MAX_GENERATIONS, Identity, Motion, Periodic, Recurrence, Settled, identify,
};
pub use names::common_name;
