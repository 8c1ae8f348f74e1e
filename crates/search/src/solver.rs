//! What the solvers have in common.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use life_domain::Coordinates;

use crate::limits::Allowance;
use crate::problem::Variable;

pub trait Solver {
    /// Goes on for about `effort` steps of the depth-first solver, or the time that those take.
    /// No answer is given twice.
    fn advance(&mut self, effort: u64) -> Outcome;
}

pub enum Outcome {
    Found(Vec<Coordinates>),
    /// It is proved that there is no further answer.
    Exhausted,
    Paused,
}

/// What the solvers of one race share.
pub struct Shared<'a> {
    allowance: Allowance<'a>,
    is_decided: AtomicBool,
    max_population: AtomicUsize,
    dead_ends: AtomicU64,
    /// The most variables that have had values together, and the live cells then.
    partial: Mutex<(Variable, Vec<Coordinates>)>,
}

impl<'a> Shared<'a> {
    pub fn new(allowance: Allowance<'a>, max_population: usize) -> Self {
        let (is_decided, dead_ends, partial) = Default::default();
        Self { allowance, is_decided, max_population: max_population.into(), dead_ends, partial }
    }

    pub fn is_over(&self) -> bool {
        self.is_decided.load(Relaxed) || self.allowance.is_spent()
    }

    pub fn end(&self) {
        self.is_decided.store(true, Relaxed);
    }

    pub fn max_population(&self) -> usize {
        self.max_population.load(Relaxed)
    }

    pub fn limit_population(&self, most: usize) {
        self.max_population.fetch_min(most, Relaxed);
    }

    pub fn offer_partial(&self, length: Variable, cells: impl FnOnce() -> Vec<Coordinates>) {
        let mut best = self.partial.lock().unwrap_or_else(PoisonError::into_inner);
        if length > best.0 {
            *best = (length, cells());
        }
    }

    pub fn into_partial(self) -> Vec<Coordinates> {
        self.partial.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }

    pub fn count_dead_ends(&self, more: u64) {
        self.allowance.observer.reached(&(self.dead_ends.fetch_add(more, Relaxed) + more).into());
    }
}
