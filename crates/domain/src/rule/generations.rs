//! Generations: a live cell that does not survive passes through further states before it is dead.

use std::fmt;

use super::birth_survival::Halves;
use super::map::HexOrder;
use super::neighbourhood::Nearest;
use super::two_state::TwoStateRule;

/// Only state 1 counts as a neighbour, and only state 0 can be born.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Generations {
    base: TwoStateRule,
    last_state: u8,
}

impl Generations {
    /// # Errors
    /// When the base rule has B0.
    pub fn new(base: TwoStateRule, last_state: u8) -> Result<Self, &'static str> {
        if base.lives(0) {
            return Err("a rule with more than two states cannot have B0");
        }
        Ok(Self { base, last_state })
    }

    /// The rule that decides birth and survival.
    #[must_use]
    pub fn base(&self) -> &TwoStateRule {
        &self.base
    }

    #[must_use]
    pub fn states(&self) -> usize {
        usize::from(self.last_state) + 1
    }

    pub(super) fn next_state(&self, nearest: Nearest) -> u8 {
        decayed(nearest[4], self.base.lives_among(nearest, |state| state == 1), self.last_state)
    }
}

/// The next state of a cell, given whether it would be born or survive.
pub fn decayed(state: u8, lives: bool, last_state: u8) -> u8 {
    match state {
        0 | 1 if lives => 1,
        _ if state == 0 || state >= last_state => 0,
        _ => state + 1,
    }
}

/// Survival, birth and states, as in `345/2/4`.
impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, suffix) = (self.states(), self.base.neighbourhood().suffix());
        match self.base.halves() {
            Some(Halves { birth, survival }) => write!(f, "{survival}/{birth}/{states}{suffix}"),
            None => write!(f, "{}/{states}", self.base.text(HexOrder::Reading)),
        }
    }
}
