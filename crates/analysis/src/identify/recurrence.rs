//! Whether a world comes back as it is.
//!
//! The first few generations are fingerprinted one by one. After that a stride as long as all of
//! them can be taken at once: if the world recurs within the stride, it ends on one of those few.

use life_domain::{Axis, Halt, World};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashSet;

use crate::runner::{Runner, RunningWorld};
use life_objects::Motion;
use life_objects::fingerprint;

pub const STRIDE: u64 = 256;

/// A run that watches for its own beginning.
pub struct RecurrenceSearch<'a> {
    runner: &'a Runner<'a>,
    start: World,
    run: RunningWorld<'a>,
    pub now: World,
    /// The hash of each of the first generations. Emptied once they are known not to be a cycle.
    first: Vec<u64>,
    populations: FxHashSet<BigUint>,
}

impl<'a> RecurrenceSearch<'a> {
    pub fn new(runner: &'a Runner<'a>, start: &World) -> Result<Self, Halt> {
        Ok(Self {
            runner,
            start: start.clone(),
            run: runner.run(start)?,
            now: start.clone(),
            first: vec![fingerprint(start)],
            populations: [start.pattern.population()].into_iter().collect(),
        })
    }

    pub fn age(&self) -> u64 {
        self.run.age()
    }

    /// Runs on to `age`, unless the world recurs or dies first.
    pub fn until(&mut self, age: u64) -> Result<Option<Motion>, Halt> {
        while self.age() < age && !self.now.is_dead() {
            let before = self.age();
            let stride = if self.first.is_empty() {
                age - before
            } else if before < STRIDE {
                1
            } else {
                STRIDE.min(age - before)
            };
            self.now = self.run.at(before + stride)?;
            let population = self.now.pattern.population();
            if self.first.is_empty()
                || self.age() >= STRIDE && !self.populations.contains(&population)
            {
                continue;
            }
            let hash = fingerprint(&self.now);
            if let Some(motion) = self.confirm(hash, before)? {
                return Ok(Some(motion));
            }
            if self.age() < STRIDE && !self.first.is_empty() {
                self.first.push(hash);
                self.populations.insert(population);
            }
        }
        Ok(None)
    }

    /// Checks on the cells each period that an equal hash suggests, shortest first.
    fn confirm(&mut self, hash: u64, before: u64) -> Result<Option<Motion>, Halt> {
        let matches = (0..self.first.len()).rev().filter(|&earlier| self.first[earlier] == hash);
        for earlier in matches.map(|earlier| earlier as u64).collect::<Vec<_>>() {
            let period = self.age() - earlier;
            if period > before {
                let later = if earlier == 0 {
                    self.now.clone()
                } else {
                    self.runner.after(&self.start, period)?
                };
                if let Some(motion) = motion(&self.start, &later, period) {
                    return Ok(Some(motion));
                }
            }
            if self.age() >= STRIDE
                && motion(&self.runner.after(&self.start, earlier)?, &self.now, period).is_some()
            {
                // There is a cycle, and the beginning is not on it.
                self.first.clear();
                break;
            }
        }
        Ok(None)
    }
}

/// How `start` has moved to become `later`, if that is all that has happened.
pub fn motion(start: &World, later: &World, period: u64) -> Option<Motion> {
    let shift = start.pattern.shift_to(&later.pattern)?;
    let may_move = |axis, by: &BigInt| *by == BigInt::ZERO || start.topology.length(axis).is_none();
    let is_allowed = may_move(Axis::X, &shift.x)
        && may_move(Axis::Y, &shift.y)
        && start.rule.lattice().has_move(&shift)
        && later.phase() == start.phase();
    let (dx, dy) = (i64::try_from(&shift.x).ok()?, i64::try_from(&shift.y).ok()?);
    is_allowed.then_some(Motion { period, dx, dy })
}
