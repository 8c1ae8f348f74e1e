//! What the engines have in common.

use life_domain::{Halt, Pattern, Summary};
use num_bigint::BigUint;

/// Advances cells in slices of a few milliseconds. Between slices the caller is free to report,
/// to stop, or to move the cells to another engine, so no engine knows of such things.
pub trait Stepper: Send {
    /// Replaces the cells.
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt>;

    /// Does one slice of work towards `most` generations, which is not zero, and says how many
    /// it completed: perhaps none yet. `odd` is the parity of the present generation.
    ///
    /// After an error the cells are as they were before the call.
    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt>;

    /// The cells as they stand.
    fn pattern(&mut self) -> Pattern;

    fn summary(&mut self) -> Summary {
        Summary::from(&self.pattern())
    }
}

/// The lesser of two counts.
pub fn at_most(count: &BigUint, limit: usize) -> usize {
    usize::try_from(count).map_or(limit, |count| count.min(limit))
}
