//! On the plane: dense or tiles by their cost a generation, and HashLife by trial.
//!
//! The pattern runs on one of the two flat engines. At ever longer intervals that choice is
//! reviewed, and HashLife gets a [`Trial`], which lasts for as long as it earns its time. It keeps
//! its nodes between trials.

use life_domain::{Halt, Pattern, Summary};
use num_bigint::BigUint;
use web_time::Instant;

use super::engines::{Engines, Running};
use super::estimate::{self, as_float};
use super::schedule::{Plan, Prospect, Schedule, first_exponent};
use super::trial::Trial;
use crate::context::{AnyKernel, Context};
use crate::stepper::Stepper;

pub struct PlaneChooser {
    engines: Engines,
    /// How many tiles were awake at the last review, each counted once for each sweep of a stride.
    awake: Option<u64>,
    /// The population at the start, or when a review last counted it.
    population: f64,
    /// Which flat engine a lost trial returns to: the dense one, or tiles.
    was_dense: Option<bool>,
    schedule: Schedule,
    /// Engines that have run out of memory since a generation was last completed.
    failures: u8,
}

impl PlaneChooser {
    pub fn new(context: &Context<AnyKernel>) -> Self {
        Self {
            engines: Engines::new(context),
            awake: None,
            population: 0.0,
            was_dense: None,
            schedule: Schedule::new(context.thresholds),
            failures: 0,
        }
    }

    fn stop(&mut self, pattern: &Pattern) {
        self.schedule.forget_plan();
        self.engines.stop(pattern);
    }

    fn start(&mut self, pattern: &Pattern, most: &BigUint) -> Result<(), Halt> {
        let moving = estimate::seconds_to_move(pattern);
        self.schedule.started(moving);
        self.population = as_float(&pattern.population());
        let allowance = (4.0 * moving).max(self.engines.context.thresholds.least_first_allowance);
        let trial = Trial::new(estimate::seconds_a_generation(pattern), allowance);
        if self.suits_hashlife(pattern) && self.engines.start_hashlife(pattern, trial).is_ok() {
            self.engines.start_with_steps_of(first_exponent(most));
            return Ok(());
        }
        self.start_any(pattern)
    }

    /// Rule tables are mostly for machines, which repeat themselves, and are dear to step.
    fn suits_hashlife(&self, pattern: &Pattern) -> bool {
        let is_table =
            matches!(&self.engines.context.kernel, AnyKernel::Bytes(it) if it.is_table());
        is_table || estimate::is_regular(pattern)
    }

    /// Starts the cheaper flat engine, or else the other.
    fn start_flat(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let dense = self.was_dense.take().unwrap_or_else(|| self.dense_is_cheaper(pattern));
        self.engines
            .start_flat(pattern, dense)
            .or_else(|_| self.engines.start_flat(pattern, !dense))
    }

    fn start_any(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.start_flat(pattern)
            .or_else(|_| self.engines.start_hashlife(pattern, Trial::unopposed()))
    }

    fn dense_is_cheaper(&self, pattern: &Pattern) -> bool {
        let context = self.engines.flat_context().for_bits();
        context.is_some_and(|context| estimate::dense_is_cheaper(&context, pattern, self.awake))
    }

    fn change_flat_engine(&mut self, pattern: &Pattern, most: &BigUint) -> Result<(), Halt> {
        self.schedule.forget_flat_cost();
        self.stop(pattern);
        self.start(pattern, most)
    }

    fn sample(&mut self, most: &BigUint, odd: bool) -> Result<(), Halt> {
        let (Running::Dense(dense), started) = (&self.engines.running, Instant::now()) else {
            return Ok(());
        };
        let sweeps = self.schedule.sweeps_a_stride();
        self.awake = estimate::awake_tiles(dense, odd).map(|awake| awake * sweeps);
        let seconds = started.elapsed().as_secs_f64();
        self.schedule.sampled(seconds);
        // Growing moves the cells anyway.
        let price = if dense.is_about_to_grow() { 0.0 } else { seconds };
        let is_dearer = self
            .awake
            .is_some_and(|awake| estimate::work_of_tiles(dense.context(), awake) < dense.work());
        if is_dearer && self.schedule.can_repay(self.schedule.still_to_spend(as_float(most)), price)
        {
            let pattern = self.engines.pattern();
            return self.change_flat_engine(&pattern, most);
        }
        Ok(())
    }

    /// Compares the pattern with what it was at the last review, by its awake tiles if those were
    /// counted, and else by its population. `None` while it calms down, as the flat engines then get
    /// faster by themselves and HashLife finds little.
    fn prospect(&mut self) -> Option<Prospect> {
        if let Running::Tiles(tiles) = &self.engines.running {
            let awake = tiles.awake() as u64 * self.schedule.sweeps_a_stride();
            match self.awake.replace(awake) {
                Some(before) if awake < before / 3 * 2 => return None,
                Some(before) if awake < before - before / 8 => return Some(Prospect::Unknown),
                Some(_) => return Some(Prospect::Sustained),
                None => {}
            }
        }
        let population = as_float(&self.engines.stepper().summary().population);
        let is_dense = matches!(self.engines.running, Running::Dense(_));
        match population / std::mem::replace(&mut self.population, population) {
            ..0.875 if is_dense => None,
            0.97..1.03 => Some(Prospect::Sustained),
            _ => Some(Prospect::Unknown),
        }
    }

    fn review(&mut self, most: &BigUint) -> Result<(), Halt> {
        let Some(prospect) = self.prospect() else {
            self.schedule.postpone_review();
            return Ok(());
        };
        let (still_to_spend, pattern) =
            (self.schedule.still_to_spend(as_float(most)), self.engines.pattern());
        let moving = estimate::seconds_to_move(&pattern);
        self.schedule.reviewed(moving);
        if matches!(self.engines.running, Running::Tiles(_))
            && self.schedule.can_repay(still_to_spend, moving)
            && self.dense_is_cheaper(&pattern)
        {
            return self.change_flat_engine(&pattern, most);
        }
        let growth = self.schedule.growth(as_float(most));
        let prospect = if self.suits_hashlife(&pattern) { Prospect::Regular } else { prospect };
        self.schedule.plan_trial(still_to_spend, growth, moving, prospect);
        Ok(())
    }

    fn start_trial(&mut self, Plan { trial, exponent }: Plan) -> Result<(), Halt> {
        let pattern = self.engines.pattern();
        self.was_dense = Some(matches!(self.engines.running, Running::Dense(_)));
        self.stop(&pattern);
        self.engines.start_hashlife(&pattern, trial).or_else(|_| self.start_flat(&pattern))?;
        self.engines.start_with_steps_of(exponent);
        Ok(())
    }

    fn end_trial(&mut self) -> Result<(), Halt> {
        let pattern = self.engines.pattern();
        let Running::HashLife(_, trial) = &mut self.engines.running else { return Ok(()) };
        let moving = estimate::seconds_to_move(&pattern);
        if self.schedule.is_too_soon_to_end(trial, moving) {
            trial.extend();
            return Ok(());
        }
        self.schedule.trial_ended(trial, moving);
        if trial.has_won() {
            (self.was_dense, self.awake) = (None, None);
        }
        self.stop(&pattern);
        self.start_any(&pattern)
    }

    /// Offers the cells to another engine after one has run out of memory.
    fn recover(&mut self, halt: Halt) -> Result<(), Halt> {
        self.failures += 1;
        if self.failures > 2 {
            self.failures = 0;
            return Err(halt);
        }
        let (pattern, was_tiles) = (
            self.engines.pattern(),
            matches!(self.engines.running, Running::Tiles(_) | Running::Bytes(_)),
        );
        self.stop(&pattern);
        self.engines.drop_idle();
        self.was_dense = Some(false);
        self.schedule.ran_out_of_memory();
        if !was_tiles && self.start_flat(&pattern).is_ok() {
            return Ok(());
        }
        self.engines.start_hashlife(&pattern, Trial::unopposed())
    }

    /// For a caller that looks often, this is much of what an engine costs.
    fn look<T>(&mut self, look: impl FnOnce(&mut dyn Stepper) -> T) -> T {
        let started = Instant::now();
        let seen = look(self.engines.stepper());
        let seconds = started.elapsed().as_secs_f64();
        match &mut self.engines.running {
            Running::HashLife(_, trial) => trial.record(seconds, 0.0),
            _ => self.schedule.record_export(seconds),
        }
        seen
    }

    fn record(&mut self, seconds: f64, generations: f64) {
        if let Running::HashLife(_, trial) = &mut self.engines.running {
            trial.record(seconds, generations);
        } else {
            self.schedule.record(seconds, generations);
        }
        if generations > 0.0 {
            self.failures = 0;
        }
    }
}

impl Stepper for PlaneChooser {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.schedule.forget_requests();
        if let Running::HashLife(engine, _) = &mut self.engines.running
            && engine.load(pattern).is_ok()
        {
            return Ok(());
        }
        self.was_dense = None;
        self.stop(pattern);
        Ok(())
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        match &self.engines.running {
            Running::Nothing(pattern) => self.start(&pattern.clone(), most)?,
            Running::HashLife(engine, trial) if trial.is_lost(engine.step_length(most, odd)) => {
                self.end_trial()?;
            }
            Running::Dense(dense) if dense.is_about_to_grow() || self.schedule.is_sample_due() => {
                self.sample(most, odd)?;
            }
            Running::Dense(_) | Running::Tiles(_) | Running::Bytes(_)
                if self.schedule.is_review_due() =>
            {
                self.review(most)?;
            }
            _ => {}
        }
        let wait = self.schedule.wait_for_trial(most);
        if wait.is_none()
            && let Some(plan) = self.schedule.take_plan()
        {
            self.start_trial(plan)?;
        }
        let started = Instant::now();
        match self.engines.stepper().step(wait.as_ref().unwrap_or(most), odd) {
            Ok(done) => {
                self.record(started.elapsed().as_secs_f64(), as_float(&done));
                self.schedule.served(&done, most);
                Ok(done)
            }
            Err(halt) => self.recover(halt).map(|()| BigUint::ZERO),
        }
    }

    fn pattern(&mut self) -> Pattern {
        self.look(|engine| engine.pattern())
    }

    fn summary(&mut self) -> Summary {
        self.look(|engine| engine.summary())
    }
}
