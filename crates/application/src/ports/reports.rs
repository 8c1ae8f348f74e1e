//! Word of a run on its way.

use std::collections::BTreeMap;

use life_domain::{Cell, Summary};
use num_bigint::BigUint;

use super::OutputError;

/// How a world stands at one generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub generation: BigUint,
    pub summary: Summary,
    /// How many cells are in each state, if that was asked for and the rule has more than two.
    pub states: Option<BTreeMap<Cell, BigUint>>,
}

/// Each method fails when nobody listens any longer.
#[expect(clippy::missing_errors_doc, reason = "said once above")]
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait Reporter {
    fn report(&mut self, report: Report) -> Result<(), OutputError>;

    /// Passes on any reports that it has gathered.
    fn flush(&mut self) -> Result<(), OutputError>;
}
