//! On the plane: dense or tiles by their cost a generation, and HashLife by trial.
//!
//! The pattern runs on one of the two flat engines. At ever longer intervals that choice is
//! reviewed, and HashLife gets a [`Trial`], which lasts for as long as it earns its time. It keeps
//! its nodes between trials. Times are in seconds.

use std::time::Instant;

use life_domain::{Halt, Pattern};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::estimate;
use super::trial::Trial;
use crate::context::Context;
use crate::dense::Expanding;
use crate::hashlife::HashLife;
use crate::stepper::Stepper;
use crate::tiles::Tiles;

const FIRST_REVIEW: f64 = if cfg!(test) { 0.0 } else { 1e-3 };

/// Between reviews, a flat engine runs this many times as long as moving the pattern takes.
const PATIENCE: f64 = if cfg!(test) { 0.1 } else { 20.0 };

enum State {
    /// No engine has the cells yet, or none had the memory for them.
    Parked(Pattern),
    Dense(Box<Expanding>),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>, Trial),
}

pub struct PlaneChooser {
    context: Context,
    state: State,
    resting: Option<Box<HashLife>>,
    /// How many tiles were awake at the last review.
    awake: Option<u64>,
    /// Which flat engine a lost trial returns to: the dense one, or tiles.
    was_dense: Option<bool>,
    /// The flat engine's seconds and generations, both fading with each slice.
    recent: (f64, f64),
    flat_time: f64,
    next_review: f64,
    /// When the dense engine next asks whether tiles would be cheaper.
    next_sample: f64,
    /// A trial that waits for the generations left to be a multiple of its first step, which is
    /// two to this power.
    planned: Option<(Trial, u32)>,
    /// The next trial's allowance: a share of the flat time, and what the last trial won.
    share: f64,
    winnings: f64,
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
            recent: (0.0, 0.0),
            flat_time: 0.0,
            next_review: FIRST_REVIEW,
            next_sample: FIRST_REVIEW,
            planned: None,
            share: 1.0,
            winnings: 0.0,
            failures: 0,
        }
    }

    /// Frees the running engine, whose cells are `pattern`.
    fn park(&mut self, pattern: &Pattern) {
        self.planned = None;
        if let State::HashLife(engine, _) =
            std::mem::replace(&mut self.state, State::Parked(pattern.clone()))
        {
            self.resting =
                Some(engine).filter(|engine| engine.bytes() < self.context.max_memory / 8);
        }
    }

    fn start(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let moving = estimate::seconds_to_move(pattern);
        self.next_review = self.next_review.max(moving);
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

    fn flat_cost(&self) -> f64 {
        self.recent.0 / self.recent.1
    }

    fn change_flat_engine(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.recent = (0.0, 0.0);
        self.park(pattern);
        self.start(pattern)
    }

    fn sample(&mut self, most: &BigUint, odd: bool) -> Result<(), Halt> {
        let (State::Dense(dense), started) = (&self.state, Instant::now()) else { return Ok(()) };
        self.awake = estimate::awake_tiles(&self.context, dense, odd);
        let seconds = started.elapsed().as_secs_f64();
        self.next_sample = self.flat_time + (self.flat_time / 4.0).max(PATIENCE * seconds);
        let is_dearer = self
            .awake
            .is_some_and(|awake| estimate::work_of_tiles(&self.context, awake) < dense.work());
        if is_dearer && self.flat_cost() * as_float(most) > PATIENCE * seconds {
            let pattern = self.pattern();
            return self.change_flat_engine(&pattern);
        }
        Ok(())
    }

    fn review(&mut self, most: &BigUint) -> Result<(), Halt> {
        let (cost, pattern) = (self.flat_cost(), self.pattern());
        let (still_to_spend, moving) = (cost * as_float(most), estimate::seconds_to_move(&pattern));
        self.next_review = self.flat_time + self.flat_time.max(PATIENCE * moving);
        if let State::Tiles(tiles) = &self.state {
            self.awake = Some(tiles.awake() as u64);
            if still_to_spend > PATIENCE * moving
                && estimate::dense_is_cheaper(&self.flat_context(), &pattern, self.awake)
            {
                return self.change_flat_engine(&pattern);
            }
        }
        let earned = self.flat_time.max(PATIENCE * moving) * self.share + self.winnings;
        let allowance = earned.min(still_to_spend / 24.0);
        if allowance > PATIENCE / 5.0 * moving {
            // Each step walks the whole pattern, so short ones would spend the allowance on that.
            let first_exponent = (0..64)
                .rfind(|&exponent| {
                    cost * f64::from(exponent).exp2() <= allowance.min(self.flat_time) / 2.0
                })
                .unwrap_or(0);
            self.planned = Some((Trial::new(cost, allowance), first_exponent));
        }
        Ok(())
    }

    /// Starts the planned trial if its time has come, and says how far to step now.
    fn follow_plan(&mut self, most: &BigUint) -> Result<BigUint, Halt> {
        let Some((trial, exponent)) = self.planned.take() else { return Ok(most.clone()) };
        let wait = most % (1u64 << exponent);
        if wait != BigUint::ZERO {
            self.planned = Some((trial, exponent));
            return Ok(wait);
        }
        let pattern = self.pattern();
        self.was_dense = Some(matches!(self.state, State::Dense(_)));
        self.park(&pattern);
        self.start_hashlife(&pattern, trial).or_else(|_| self.start_flat(&pattern))?;
        if let State::HashLife(engine, _) = &mut self.state {
            engine.start_with_steps_of(exponent);
        }
        Ok(most.clone())
    }

    fn end_trial(&mut self) -> Result<(), Halt> {
        let pattern = self.pattern();
        let State::HashLife(_, trial) = &mut self.state else { return Ok(()) };
        let (moving, won) = (estimate::seconds_to_move(&pattern), trial.speed() > 1.0);
        // The pattern may have outgrown the flat engines since they were measured.
        if moving * if won { PATIENCE } else { 1.0 } > trial.spent() {
            trial.extend();
            return Ok(());
        }
        self.share = (2.0 * trial.speed()).clamp(0.1, 1.0);
        self.winnings = if won { trial.spent() } else { 0.0 };
        if won {
            self.was_dense = None;
            (self.next_review, self.recent, self.awake) =
                (self.flat_time + 2.0 * moving, (0.0, 0.0), None);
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
        let (pattern, was_tiles) = (self.pattern(), matches!(self.state, State::Tiles(_)));
        self.park(&pattern);
        (self.resting, self.was_dense) = (None, Some(false));
        self.next_review = 4.0 * self.flat_time;
        if !was_tiles && self.start_flat(&pattern).is_ok() {
            return Ok(());
        }
        self.start_hashlife(&pattern, Trial::unopposed())
    }

    fn record(&mut self, seconds: f64, generations: f64) {
        if let State::HashLife(_, trial) = &mut self.state {
            trial.record(seconds, generations);
        } else {
            self.flat_time += seconds;
            self.recent = (self.recent.0 * 0.75 + seconds, self.recent.1 * 0.75 + generations);
        }
        if generations > 0.0 {
            self.failures = 0;
        }
    }
}

impl Stepper for PlaneChooser {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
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
        let is_due = |time: f64| self.flat_time >= time && self.recent.1 > 0.0;
        match &self.state {
            State::Parked(pattern) => self.start(&pattern.clone())?,
            State::HashLife(engine, trial) if trial.is_lost(engine.step_length(most, odd)) => {
                self.end_trial()?;
            }
            State::Dense(_) if is_due(self.next_sample) => self.sample(most, odd)?,
            State::Dense(_) | State::Tiles(_) if is_due(self.next_review) => self.review(most)?,
            _ => {}
        }
        let most = &self.follow_plan(most)?;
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
                Ok(done)
            }
            Err(halt) => self.recover(halt).map(|()| BigUint::ZERO),
        }
    }

    fn pattern(&mut self) -> Pattern {
        match &mut self.state {
            State::Parked(pattern) => pattern.clone(),
            State::Dense(engine) => engine.pattern(),
            State::Tiles(engine) => engine.pattern(),
            State::HashLife(engine, _) => engine.pattern(),
        }
    }
}
