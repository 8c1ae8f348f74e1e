//! On the plane: dense or tiles by their cost a generation, and HashLife by trial.
//!
//! The pattern runs on one of the two flat engines. At ever longer intervals that choice is
//! reviewed, and HashLife gets a [`Trial`], which lasts for as long as it earns its time. It keeps
//! its nodes between trials.

use std::time::Instant;

use life_domain::{Halt, Pattern};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::estimate;
use super::schedule::{Plan, Schedule, can_repay};
use super::trial::Trial;
use crate::context::Context;
use crate::dense::Expanding;
use crate::hashlife::HashLife;
use crate::stepper::Stepper;
use crate::tiles::Tiles;

enum State {
    /// No engine has the cells yet, or none had the memory for them.
    Parked(Pattern),
    Dense(Box<Expanding>),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>, Trial),
}

impl State {
    fn pattern(&mut self) -> Pattern {
        match self {
            Self::Parked(pattern) => pattern.clone(),
            Self::Dense(engine) => engine.pattern(),
            Self::Tiles(engine) => engine.pattern(),
            Self::HashLife(engine, _) => engine.pattern(),
        }
    }
}

pub struct PlaneChooser {
    context: Context,
    state: State,
    resting: Option<Box<HashLife>>,
    /// How many tiles were awake at the last review.
    awake: Option<u64>,
    /// Which flat engine a lost trial returns to: the dense one, or tiles.
    was_dense: Option<bool>,
    schedule: Schedule,
    plan: Option<Plan>,
    /// Engines that have run out of memory since a generation was last completed.
    failures: u8,
}

fn as_float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e100)
}

impl PlaneChooser {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            state: State::Parked(Pattern::default()),
            resting: None,
            awake: None,
            was_dense: None,
            schedule: Schedule::default(),
            plan: None,
            failures: 0,
        }
    }

    /// Frees the running engine, whose cells are `pattern`.
    fn park(&mut self, pattern: &Pattern) {
        self.plan = None;
        if let State::HashLife(engine, _) =
            std::mem::replace(&mut self.state, State::Parked(pattern.clone()))
        {
            self.resting =
                Some(engine).filter(|engine| engine.bytes() < self.context.max_memory / 8);
        }
    }

    fn start(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let moving = estimate::seconds_to_move(pattern);
        self.schedule.started(moving);
        let trial = Trial::new(estimate::seconds_a_generation(pattern), moving);
        if estimate::is_regular(pattern) && self.start_hashlife(pattern, trial).is_ok() {
            return Ok(());
        }
        self.start_flat(pattern).or_else(|_| self.start_hashlife(pattern, Trial::unopposed()))
    }

    fn flat_context(&self) -> Context {
        let resting = self.resting.as_ref().map_or(0, |engine| engine.bytes());
        self.context.with_memory(self.context.max_memory - resting)
    }

    /// Starts the cheaper flat engine, or else the other.
    fn start_flat(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let context = self.flat_context();
        let start = |dense: bool| {
            log::debug!("running on {}", if dense { "dense" } else { "tiles" });
            if dense {
                let mut engine = Box::new(Expanding::new(&context));
                engine.load(pattern).map(|()| State::Dense(engine))
            } else {
                let mut engine = Box::new(Tiles::new(&context));
                engine.load(pattern).map(|()| State::Tiles(engine))
            }
        };
        let dense = self
            .was_dense
            .take()
            .unwrap_or_else(|| estimate::dense_is_cheaper(&context, pattern, self.awake));
        self.state = start(dense).or_else(|_| start(!dense))?;
        Ok(())
    }

    fn start_hashlife(&mut self, pattern: &Pattern, trial: Trial) -> Result<(), Halt> {
        log::debug!("running on hashlife");
        // The pattern and its realigned copy are there while the table fills.
        let context =
            self.context.with_memory(self.context.max_memory.saturating_sub(2 * pattern.bytes()));
        let mut engine =
            self.resting.take().map_or_else(|| HashLife::new(&context).map(Box::new), Ok)?;
        engine.load(pattern)?;
        self.state = State::HashLife(engine, trial);
        Ok(())
    }

    fn change_flat_engine(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.schedule.forget_flat_cost();
        self.park(pattern);
        self.start(pattern)
    }

    fn sample(&mut self, most: &BigUint, odd: bool) -> Result<(), Halt> {
        let (State::Dense(dense), started) = (&self.state, Instant::now()) else { return Ok(()) };
        self.awake = estimate::awake_tiles(&self.context, dense, odd);
        let seconds = started.elapsed().as_secs_f64();
        self.schedule.sampled(seconds);
        let is_dearer = self
            .awake
            .is_some_and(|awake| estimate::work_of_tiles(&self.context, awake) < dense.work());
        if is_dearer && can_repay(self.schedule.still_to_spend(as_float(most)), seconds) {
            let pattern = self.state.pattern();
            return self.change_flat_engine(&pattern);
        }
        Ok(())
    }

    fn review(&mut self, most: &BigUint) -> Result<(), Halt> {
        let (still_to_spend, pattern) =
            (self.schedule.still_to_spend(as_float(most)), self.state.pattern());
        let moving = estimate::seconds_to_move(&pattern);
        self.schedule.reviewed(moving);
        if let State::Tiles(tiles) = &self.state {
            let awake = tiles.awake() as u64;
            // While a pattern calms down, tiles get faster by themselves and HashLife finds little.
            if self.awake.replace(awake).is_some_and(|before| awake < before / 3 * 2) {
                return Ok(());
            }
            if can_repay(still_to_spend, moving)
                && estimate::dense_is_cheaper(&self.flat_context(), &pattern, self.awake)
            {
                return self.change_flat_engine(&pattern);
            }
        }
        self.plan = self.schedule.plan(still_to_spend, moving, estimate::is_regular(&pattern));
        Ok(())
    }

    /// Starts the planned trial if its time has come, and says how far to step now.
    fn follow_plan(&mut self, most: &BigUint) -> Result<BigUint, Halt> {
        let Some(Plan { trial, exponent }) = self.plan.take() else { return Ok(most.clone()) };
        let exponent = (0..=exponent).rfind(|&bit| u64::from(bit) < most.bits()).unwrap_or(0);
        let wait = most % (1u64 << exponent);
        if wait != BigUint::ZERO {
            self.plan = Some(Plan { trial, exponent });
            return Ok(wait);
        }
        let pattern = self.state.pattern();
        self.was_dense = Some(matches!(self.state, State::Dense(_)));
        self.park(&pattern);
        self.start_hashlife(&pattern, trial).or_else(|_| self.start_flat(&pattern))?;
        if let State::HashLife(engine, _) = &mut self.state {
            engine.start_with_steps_of(exponent);
        }
        Ok(most.clone())
    }

    fn end_trial(&mut self) -> Result<(), Halt> {
        let pattern = self.state.pattern();
        let State::HashLife(_, trial) = &mut self.state else { return Ok(()) };
        let moving = estimate::seconds_to_move(&pattern);
        if Schedule::is_too_soon_to_end(trial, moving) {
            trial.extend();
            return Ok(());
        }
        self.schedule.trial_ended(trial, moving);
        if trial.has_won() {
            (self.was_dense, self.awake) = (None, None);
        }
        self.park(&pattern);
        self.start_flat(&pattern).or_else(|_| self.start_hashlife(&pattern, Trial::unopposed()))
    }

    /// Offers the cells to another engine after one has run out of memory.
    fn recover(&mut self, halt: Halt) -> Result<(), Halt> {
        self.failures += 1;
        if self.failures > 2 {
            self.failures = 0;
            return Err(halt);
        }
        let (pattern, was_tiles) = (self.state.pattern(), matches!(self.state, State::Tiles(_)));
        self.park(&pattern);
        (self.resting, self.was_dense) = (None, Some(false));
        self.schedule.ran_out_of_memory();
        if !was_tiles && self.start_flat(&pattern).is_ok() {
            return Ok(());
        }
        self.start_hashlife(&pattern, Trial::unopposed())
    }

    fn record(&mut self, seconds: f64, generations: f64) {
        if let State::HashLife(_, trial) = &mut self.state {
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
        if let State::HashLife(engine, _) = &mut self.state
            && engine.load(pattern).is_ok()
        {
            return Ok(());
        }
        self.was_dense = None;
        self.park(pattern);
        Ok(())
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        match &self.state {
            State::Parked(pattern) => self.start(&pattern.clone())?,
            State::HashLife(engine, trial) if trial.is_lost(engine.step_length(most, odd)) => {
                self.end_trial()?;
            }
            State::Dense(_) if self.schedule.is_sample_due() => self.sample(most, odd)?,
            State::Dense(_) | State::Tiles(_) if self.schedule.is_review_due() => {
                self.review(most)?;
            }
            _ => {}
        }
        let (requested, most) = (most, &self.follow_plan(most)?);
        let started = Instant::now();
        let outcome = match &mut self.state {
            State::Parked(_) => Err(Halt::OutOfMemory),
            State::Dense(engine) => engine.step(most, odd),
            State::Tiles(engine) => engine.step(most, odd),
            State::HashLife(engine, _) => engine.step(most, odd),
        };
        match outcome {
            Ok(done) => {
                self.record(started.elapsed().as_secs_f64(), as_float(&done));
                if done == *requested {
                    self.schedule.request_completed();
                }
                Ok(done)
            }
            Err(halt) => self.recover(halt).map(|()| BigUint::ZERO),
        }
    }

    /// For a caller that looks often, this is much of what an engine costs.
    fn pattern(&mut self) -> Pattern {
        let started = Instant::now();
        let pattern = self.state.pattern();
        let seconds = started.elapsed().as_secs_f64();
        match &mut self.state {
            State::HashLife(_, trial) => trial.record(seconds, 0.0),
            _ => self.schedule.record_export(seconds),
        }
        pattern
    }
}
