//! What a search may use, and why one may not start.

use std::num::NonZeroUsize;
use std::time::Duration;

use life_domain::printable::excerpt;
use life_domain::{Observer, Rule, TwoStateRule};
use web_time::Instant;

use crate::TemplateError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// With one thread, the same search always gives the same finds.
    pub threads: NonZeroUsize,
    pub max_memory: u64,
    pub timeout: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error(
        "a search needs a two-state rule of the nearest neighbours without B0, and {0} is not one"
    )]
    Rule(String),
    #[error("the search is too large for the memory that it may use")]
    TooLarge,
    #[error("there are more finds than can be told apart in the memory that the search may use")]
    TooManyFinds,
    #[error("that symmetry needs a box whose width and height are both odd or both even")]
    LopsidedBox,
    #[error("the cells to start with do not fit the box")]
    DoesNotFit,
    #[error(transparent)]
    Template(#[from] TemplateError),
    #[error("a ship can be sought up to a width of {0}, in that symmetry and direction")]
    TooWide(usize),
    #[error("{0}")]
    NoSuchSymmetry(&'static str),
    #[error("the front to extend does not fit that width and symmetry, with its head upwards")]
    FrontDoesNotFit,
    #[error("the solver's find did not behave when it was run; this is a fault in life")]
    FalseFind,
}

pub fn searchable(rule: &Rule) -> Result<&TwoStateRule, SearchError> {
    let two_state = rule.as_two_state().filter(|rule| !rule.lives(0));
    two_state.ok_or_else(|| SearchError::Rule(excerpt(&rule.to_string())))
}

/// The limits of one search, whose clock has started.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub limits: Limits,
    pub observer: &'a dyn Observer,
    started: Instant,
}

impl<'a> Allowance<'a> {
    pub fn start(limits: Limits, observer: &'a dyn Observer) -> Self {
        Self { limits, observer, started: Instant::now() }
    }

    pub fn is_spent(&self) -> bool {
        self.observer.is_cancelled()
            || self.limits.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout)
    }
}
