//! Universes that are fast.

mod options;

pub use options::{Engine, Options};
