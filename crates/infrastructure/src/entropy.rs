//! Chance, from the operating system.

use std::hash::{BuildHasher, RandomState};

/// A seed that differs from call to call and from run to run.
#[must_use]
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
