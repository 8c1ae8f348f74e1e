//! What a caller may decide about a run.

use std::num::NonZeroUsize;

/// The way to compute generations. It changes the speed, never the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Measures as it runs, and moves the pattern to whichever of the others is fastest.
    #[default]
    Auto,
    /// Every cell of a rectangle, in every generation.
    Dense,
    /// Only the small squares where something is happening.
    Tiles,
    /// Remembers the future of every square that it has seen.
    HashLife,
}

/// The engine, and what it may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub engine: Engine,
    pub threads: NonZeroUsize,
    /// Bytes, for the universe and for one copy of its world.
    pub max_memory: u64,
}

impl Default for Options {
    /// Every core, and up to 4 GiB.
    fn default() -> Self {
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { engine: Engine::Auto, threads, max_memory: 4 << 30 }
    }
}
