//! What the engines have in common.

use life_domain::{Halt, Pattern, Phase, Summary};
use num_bigint::BigUint;

/// Advances cells in slices of a few milliseconds. Between slices the caller is free to report,
/// to stop, or to move the cells to another engine, so no engine knows of such things.
pub trait Stepper: Send {
    /// Replaces the cells.
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt>;

    /// Does one slice of work towards `most` generations, which is not zero, and says how many
    /// it completed: perhaps none yet. `phase` is that of the present generation.
    ///
    /// After an error the cells are as they were before the call.
    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt>;

    /// The cells as they stand.
    fn pattern(&mut self) -> Pattern;

    fn summary(&mut self) -> Summary {
        Summary::from(&self.pattern())
    }

    fn activity(&mut self, _: Phase) -> Activity {
        Activity::of(&self.pattern())
    }

    /// Present if the engine goes in leaps, and remembers them.
    fn leaps(&mut self) -> Option<&mut dyn Leaps> {
        None
    }
}

/// An engine that does many generations in one step of many slices, and gains from earlier steps.
pub trait Leaps {
    /// The memory that it has in use.
    fn bytes(&self) -> u64;

    /// Lets its first step after a load be two to this power generations.
    fn begin_with(&mut self, exponent: u32);

    /// The generations in its next step, roughly.
    fn next_length(&self, most: &BigUint, phase: Phase) -> f64;
}

/// Two areas, in cells, of small squares: those that have a live cell, and those that change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Activity {
    pub occupied: f64,
    pub changing: f64,
}

impl Activity {
    /// All is taken to change.
    #[expect(clippy::cast_precision_loss, reason = "an estimate")]
    pub fn of(pattern: &Pattern) -> Self {
        let occupied = pattern.live_blocks() as f64 * 64.0 * 64.0;
        Self { occupied, changing: occupied }
    }
}

/// The lesser of two counts.
pub fn at_most(count: &BigUint, limit: usize) -> usize {
    usize::try_from(count).map_or(limit, |count| count.min(limit))
}
