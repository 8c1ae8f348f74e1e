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

impl Options {
    /// The automatic engine, within 4 GiB.
    #[must_use]
    pub fn with_threads(threads: NonZeroUsize) -> Self {
        Self { engine: Engine::Auto, threads, max_memory: 4 << 30 }
    }
}

impl Default for Options {
    /// Every core.
    fn default() -> Self {
        Self::with_threads(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}
