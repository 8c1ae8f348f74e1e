//! Whether a world comes back as it is.
//!
//! The first few generations are fingerprinted one by one. After that a stride as long as all of
//! them can be taken at once: if the world recurs within the stride, it ends on one of those few.

use life_domain::{Axis, Halt, Position, Topology, World};
use life_formats::apgcode::{self, Limits};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashSet;

use super::fingerprint::fingerprint;
use super::runner::{Runner, RunningWorld};
use super::{Motion, Periodic};
use crate::common_name;
use crate::objects::Namer;

const STRIDE: u64 = 256;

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
            first: vec![fingerprint(&start.pattern)],
            populations: [start.pattern.population()].into_iter().collect(),
        })
    }

    pub fn age(&self) -> u64 {
        self.run.age()
    }

    /// Runs on to `age`, unless the world recurs or dies first.
    pub fn until(&mut self, age: u64) -> Result<Option<Motion>, Halt> {
        while self.age() < age && !self.now.pattern.is_empty() {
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
            let hash = fingerprint(&self.now.pattern);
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
    let shift = match (start.pattern.bounds(), later.pattern.bounds()) {
        (Some(start), Some(later)) => &later.corner - &start.corner,
        _ => Position::default(),
    };
    let may_move = |axis, by: &BigInt| *by == BigInt::ZERO || start.topology.length(axis).is_none();
    let is_allowed = may_move(Axis::X, &shift.x)
        && may_move(Axis::Y, &shift.y)
        && !(start.rule.is_triangular() && (&shift.x + &shift.y).bit(0))
        && !(start.rule.strobes() && period % 2 == 1);
    let (dx, dy) = (i64::try_from(&shift.x).ok()?, i64::try_from(&shift.y).ok()?);
    (is_allowed && start.pattern.translated(&shift) == later.pattern).then_some(Motion {
        period,
        dx,
        dy,
    })
}

/// Goes once through the period, for the range of populations and the apgcode.
pub fn describe(runner: &Runner, world: &World, motion: Motion) -> Result<Periodic, Halt> {
    let on_plane = World { topology: Topology::Plane, ..world.clone() };
    let is_own_doing = world.topology == Topology::Plane
        || motion.period <= STRIDE
            && RecurrenceSearch::new(runner, &on_plane)?.until(motion.period)? == Some(motion);
    let namer = world.rule.as_two_state().filter(|_| is_own_doing);
    let namer = namer.map(|rule| Namer::new(rule, Limits::GENEROUS));
    let (mut best, mut run) = (None, runner.run(world)?);
    let population = world.pattern.population();
    let (mut min_population, mut max_population) = (population.clone(), population.clone());
    for age in 0..motion.period {
        let phase = run.at(age)?;
        min_population = min_population.min(phase.pattern.population());
        max_population = max_population.max(phase.pattern.population());
        let bounds = phase
            .pattern
            .bounds()
            .filter(|bounds| &bounds.width * &bounds.height <= Limits::GENEROUS.area.into());
        if let Some(namer) = &namer
            && let Some(cells) = bounds.and_then(|bounds| phase.pattern.cells(&bounds.corner).ok())
        {
            namer.consider(&cells.collect::<Vec<_>>(), phase.generation.bit(0), &mut best);
        }
    }
    let apgcode =
        namer.map(|_| apgcode::code(motion.period, motion.moves(), &population, best.as_deref()));
    let name = apgcode.as_deref().and_then(|code| common_name(&world.rule, code));
    Ok(Periodic { motion, apgcode, name, min_population, max_population })
}
