//! On a grid: an engine that knows its edges while the cells fill it or are near them, and
//! otherwise the engines of the plane.
//!
//! Where the dense engine could take over, those of the plane are on a [`Trial`] against it.

use std::time::Duration;

use life_domain::{Edges, Halt, Pattern, Size, Summary, Topology};
use num_bigint::BigUint;
use web_time::Instant;

use super::estimate::{self, as_float};
use super::plane::PlaneChooser;
use super::trial::Trial;
use crate::byte_tiles::ByteTiles;
use crate::context::{AnyKernel, Context};
use crate::dense::Dense;
use crate::seams::{Seamed, clearance};
use crate::stepper::Stepper;

/// The seconds that the engines of the plane may lose in a trial, however small the pattern.
const LEAST_ALLOWANCE: f64 = 2e-3;

/// Setting up a dense grid takes about as long as this many of its generations.
const GENERATIONS_TO_FILL: f64 = 32.0;

pub struct GridChooser {
    context: Context<AnyKernel>,
    topology: Topology,
    inner: Box<dyn Stepper>,
    /// Whether the engine knows the edges itself.
    is_direct: bool,
    trial: Option<Trial>,
    /// The seconds and the generations of the direct engine's last turn.
    direct_turn: (f64, f64),
    until_review: Duration,
    spent: Duration,
}

impl GridChooser {
    pub fn new(context: &Context<AnyKernel>, topology: Topology) -> Self {
        Self {
            context: context.clone(),
            topology,
            inner: seamed(context, topology),
            is_direct: false,
            trial: None,
            direct_turn: (0.0, 0.0),
            until_review: context.thresholds.first_grid_review,
            spent: Duration::ZERO,
        }
    }

    fn review_gap(&self, review_started: Instant) -> Duration {
        self.context.thresholds.grid_review_gap * review_started.elapsed()
    }

    /// What a dense engine would be made of, if there can be one.
    fn dense_grid(&self) -> Option<(Context, Size, Edges)> {
        let Topology::Finite { size, edges } = self.topology else { return None };
        let context = self.context.for_bits().filter(|context| Dense::fits(context, size))?;
        Some((context, size, edges))
    }

    fn prefers_direct(&self, pattern: &Pattern) -> bool {
        let thresholds = self.context.thresholds;
        if let Some((_, size, edges)) = self.dense_grid() {
            let cells = size.area().saturating_add(Dense::work_on_edges(size, edges));
            let is_half_full = pattern.live_blocks() >= cells / (2 * 64 * 64);
            return is_half_full || Dense::work_with(size, edges) <= thresholds.small_grid;
        }
        let AnyKernel::Bytes(kernel) = &self.context.kernel else { return false };
        let least = if kernel.is_table() {
            thresholds.table_clear_of_edges
        } else {
            thresholds.clear_of_edges
        };
        pattern.bounds().is_some_and(|bounds| clearance(self.topology, &bounds) < least)
    }

    fn direct(&self) -> Option<Box<dyn Stepper>> {
        if let AnyKernel::Bytes(kernel) = &self.context.kernel {
            return Some(Box::new(ByteTiles::new(
                &self.context.with_kernel(kernel),
                self.topology,
            )));
        }
        let (context, size, edges) = self.dense_grid()?;
        log::debug!("running on dense");
        Some(Box::new(Dense::new(&context, size, edges).ok()?))
    }

    fn new_trial(&self, pattern: &Pattern) -> Option<Trial> {
        let (context, size, edges) = self.dense_grid()?;
        let rival_cost = match self.direct_turn {
            (seconds, generations @ 1.0..) => seconds / generations,
            _ => estimate::seconds_on_dense(&context, size, edges),
        };
        let moving = estimate::seconds_to_move(pattern) + rival_cost * GENERATIONS_TO_FILL;
        Some(Trial::new(rival_cost, LEAST_ALLOWANCE + 4.0 * moving))
    }

    fn start(&mut self, pattern: &Pattern, direct: bool) -> Result<(), Halt> {
        let started = Instant::now();
        if direct != self.is_direct {
            // The old engine's memory is freed first.
            (self.inner, self.is_direct) = (seamed(&self.context, self.topology), false);
            if direct && let Some(direct) = self.direct() {
                (self.inner, self.is_direct, self.direct_turn) = (direct, true, (0.0, 0.0));
            }
        }
        self.trial = if direct { None } else { self.new_trial(pattern) };
        if self.is_direct && self.inner.load(pattern).is_ok() {
            self.until_review = self.until_review.max(self.review_gap(started));
            return Ok(());
        }
        if std::mem::take(&mut self.is_direct) {
            self.inner = seamed(&self.context, self.topology);
        }
        self.inner.load(pattern)
    }

    fn review(&mut self) -> Result<(), Halt> {
        let (started, pattern) = (Instant::now(), self.inner.pattern());
        match &self.trial {
            // One slow spell does not outweigh a good record, but the next one counts afresh.
            Some(trial) if trial.has_won() => self.trial = self.new_trial(&pattern),
            Some(_) => self.start(&pattern, true)?,
            None if self.prefers_direct(&pattern) != self.is_direct => self.load(&pattern)?,
            None => {}
        }
        // After a lost trial the grid is still mostly empty, and the next may well be won.
        let gap = self.review_gap(started) / if self.prefers_direct(&pattern) { 1 } else { 8 };
        self.until_review = (2 * self.spent).max(gap);
        Ok(())
    }

    /// Does something with the engine, and counts the time and the generations towards its cost.
    fn timed<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Stepper) -> T,
        generations: impl FnOnce(&T) -> f64,
    ) -> T {
        let started = Instant::now();
        let outcome = work(&mut *self.inner);
        let (time, generations) = (started.elapsed(), generations(&outcome));
        self.spent += time;
        self.until_review = self.until_review.saturating_sub(time);
        if let Some(trial) = &mut self.trial {
            trial.record(time.as_secs_f64(), generations);
        } else if self.is_direct {
            self.direct_turn.0 += time.as_secs_f64();
            self.direct_turn.1 += generations;
        }
        outcome
    }
}

fn seamed(context: &Context<AnyKernel>, topology: Topology) -> Box<dyn Stepper> {
    Box::new(Seamed::new(Box::new(PlaneChooser::new(context)), topology, context.for_bits()))
}

impl Stepper for GridChooser {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.start(pattern, self.prefers_direct(pattern))
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        if self.trial.as_ref().map_or(self.until_review.is_zero(), Trial::is_in_debt) {
            self.review()?;
        }
        let done = self.timed(|it| it.step(most, odd), |done| done.as_ref().map_or(0.0, as_float));
        if done.is_err() && self.trial.is_some() {
            let pattern = self.inner.pattern();
            return self.start(&pattern, true).map(|()| BigUint::ZERO);
        }
        done
    }

    fn pattern(&mut self) -> Pattern {
        self.timed(|it| it.pattern(), |_| 0.0)
    }

    fn summary(&mut self) -> Summary {
        self.timed(|it| it.summary(), |_| 0.0)
    }
}
