//! A world in motion.

use num_bigint::BigUint;

use crate::{Bounds, Pattern, Position, Rect, World};

/// A world that can advance. Which engine stands behind it never changes a result.
pub trait Universe: Send {
    /// The generation reached.
    fn generation(&self) -> BigUint;

    /// Goes `generations` further.
    ///
    /// # Errors
    /// When it stops early. The universe then stands, whole, at some generation on the way.
    fn advance(&mut self, generations: &BigUint, observer: &dyn Observer) -> Result<(), Halt>;

    /// The world as it stands, which later steps do not change.
    fn world(&mut self) -> World;

    /// Far cheaper than the world, for a caller that looks after every few generations.
    fn summary(&mut self) -> Summary;
}

/// How many cells live, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub population: BigUint,
    pub bounds: Option<Bounds>,
}

impl Summary {
    /// From an engine's own figures, in which `live` counts from `origin`.
    #[must_use]
    pub fn counted(population: u64, live: Option<Rect>, origin: &Position) -> Self {
        Self { population: population.into(), bounds: live.map(|live| live.bounds(origin)) }
    }
}

impl From<&Pattern> for Summary {
    fn from(pattern: &Pattern) -> Self {
        Self { population: pattern.population(), bounds: pattern.bounds() }
    }
}

/// Follows a run, and may call it off.
pub trait Observer: Sync {
    /// Asked every few milliseconds, so it must be cheap.
    fn is_cancelled(&self) -> bool;

    /// Told now and then which generation the run has reached.
    fn reached(&self, _generation: &BigUint) {}
}

/// Lets a run go on to its end.
#[derive(Clone, Copy, Debug)]
pub struct Unobserved;

impl Observer for Unobserved {
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Why a universe stopped early, or could not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("the run was interrupted")]
    Cancelled,
    #[error("the run needs more memory than it may use")]
    OutOfMemory,
    #[error("the pattern is too wide for this engine; let the program choose one")]
    TooWide,
    #[error("the cells lie too far apart for every engine that runs this rule")]
    TooWideForAll,
    #[error(
        "HashLife cannot run a rule of this range on this grid; let the program choose an engine"
    )]
    TooFarReaching,
}
