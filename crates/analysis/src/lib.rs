//! What a pattern is, and what random soups leave behind.
//!
//! Both questions come down to `objects`: splitting cells into periodic objects, with a proof that
//! they never meet again.

pub mod census;
mod growth;
mod identify;
mod names;
mod objects;
#[cfg(test)]
mod testing;

pub use identify::{
    DEFAULT_MAX_GENERATIONS, Growth, Identity, Motion, Periodic, Recurrence, Settled, identify,
};
pub use names::common_name;
