//! Choosing the engine, and choosing again as the pattern changes.
//!
//! The cells go to the engine that expects to be cheapest. Each time the run has grown longer by
//! half, the engines are asked again, and the cells move if the saving repays the move. An engine
//! that cannot know its cost gets a [`Trial`] instead, each time the run has doubled in length.

mod pace;
#[cfg(test)]
mod tests;
mod trial;

use life_domain::{Halt, Pattern, Phase, Summary};
use num_bigint::BigUint;

use crate::offer::{Cost, Offer, Outlook};
use crate::stepper::{Stepper, at_most};
use pace::{Pace, as_float};
use trial::Trial;

/// Every number that the choice depends on.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The seconds before the first review.
    pub first_review: f64,
    /// The run grows this many times as long between reviews, and between trials.
    pub review_growth: f64,
    pub trial_growth: f64,
    /// The time between reviews is at least this many times what one takes.
    pub patience: f64,
    /// Another engine must expect to be this many times as fast.
    pub margin: f64,
    /// A trial may lose at least this many times what moving the cells takes, or it is not held.
    pub least_trial_in_moves: f64,
    /// An engine whose trial is worth this share of the run gets it at once, with these seconds.
    pub share_to_go_first: f64,
    pub first_trial: f64,
    /// With this trend or more, the cells are expected to keep growing.
    pub growing: f64,
}

impl Tuning {
    pub const SHIPPED: Self = Self {
        first_review: 1e-3,
        review_growth: 1.5,
        trial_growth: 2.0,
        patience: 20.0,
        margin: 1.2,
        least_trial_in_moves: 4.0,
        share_to_go_first: 0.25,
        first_trial: 1e-2,
        growing: 1.15,
    };
}

/// Seconds since some fixed moment.
pub type Clock = Box<dyn Fn() -> f64 + Send>;

struct Candidate {
    name: &'static str,
    offer: Box<dyn Offer>,
    /// How many times as long it took as it expected, when it last ran.
    slowness: Option<f64>,
    /// The length that the run must reach before a review considers it.
    not_before: f64,
    /// Its next trial may lose this share of the time spent so far.
    budget_share: f64,
    /// Why it has failed, if it has since a generation was last completed.
    failure: Option<Halt>,
    /// An engine that remembers is kept between its turns.
    idle: Option<Box<dyn Stepper>>,
}

/// Who has the cells.
enum Holder {
    Nobody(Pattern),
    Engine { index: usize, stepper: Box<dyn Stepper>, trial: Option<Trial> },
}

/// A trial that waits until its first step, of two to this power generations, divides what is left.
struct Plan {
    index: usize,
    trial: Trial,
    exponent: u32,
}

pub struct Chooser {
    candidates: Vec<Candidate>,
    holder: Holder,
    plan: Option<Plan>,
    pace: Pace,
    next_review: f64,
    /// The engine did no generation in its last slice, as it is about to move the cells itself.
    has_paused: bool,
    is_regular: bool,
    max_memory: u64,
    tuning: Tuning,
    clock: Clock,
}

impl Chooser {
    pub fn new(
        offers: impl Iterator<Item = (&'static str, Box<dyn Offer>)>,
        max_memory: u64,
        tuning: Tuning,
        clock: Clock,
    ) -> Self {
        let candidate = |(name, offer)| Candidate {
            name,
            offer,
            slowness: None,
            not_before: 0.0,
            budget_share: 1.0,
            failure: None,
            idle: None,
        };
        Self {
            candidates: offers.map(candidate).collect(),
            holder: Holder::Nobody(Pattern::default()),
            plan: None,
            pace: Pace::default(),
            next_review: tuning.first_review,
            has_paused: false,
            is_regular: false,
            max_memory,
            tuning,
            clock,
        }
    }

    /// The engines that may be considered now, with what they expect.
    fn costs(&self, outlook: &Outlook) -> impl Iterator<Item = (usize, Cost)> {
        let all = self.candidates.iter().enumerate();
        all.filter(|(_, it)| it.failure.is_none() && it.not_before <= self.pace.spent())
            .map(|(index, it)| (index, it.offer.expect(outlook)))
    }

    /// The cheapest of those that know their cost. One that has not run yet gets this `slowness`.
    fn cheapest(&self, outlook: &Outlook, slowness: f64) -> Option<(usize, f64)> {
        let known = self.costs(outlook).filter_map(|(index, cost)| {
            let Cost::Seconds(seconds) = cost else { return None };
            Some((index, seconds * self.candidates[index].slowness.unwrap_or(slowness)))
        });
        known.filter(|it| it.1.is_finite()).min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Of the others, the one whose trial is worth most.
    fn likeliest(&self, outlook: &Outlook) -> Option<(usize, f64)> {
        let unknown = self.costs(outlook).filter_map(|(index, cost)| {
            let Cost::Unknown { share } = cost else { return None };
            Some((index, share))
        });
        unknown.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Takes the cells from their engine, and frees it unless it remembers and is small.
    fn stop(&mut self) -> Pattern {
        let pattern = self.pattern();
        let holder = std::mem::replace(&mut self.holder, Holder::Nobody(pattern.clone()));
        if let Holder::Engine { index, mut stepper, .. } = holder
            && stepper.leaps().is_some_and(|it| it.bytes() < self.max_memory / 8)
        {
            self.candidates[index].idle = Some(stepper);
        }
        self.plan = None;
        pattern
    }

    /// Moves the cells to an engine. If that fails, nobody has them.
    fn move_to(&mut self, index: usize, trial: Option<Trial>, exponent: u32) {
        log::debug!("running on {} after {:.4} s", self.candidates[index].name, self.pace.spent());
        let (pattern, idle) = (self.stop(), self.candidates[index].idle.take());
        let others = self.candidates.iter_mut().filter_map(|it| it.idle.as_mut()?.leaps());
        let mut memory = self.max_memory - others.map(|it| it.bytes()).sum::<u64>();
        if trial.is_some() {
            // The pattern and its realigned copy are there while the engine's tables fill.
            memory = memory.saturating_sub(2 * pattern.bytes());
        }
        let started = idle.map_or_else(|| self.candidates[index].offer.start(memory), Ok);
        let loaded = started.and_then(|mut stepper| {
            stepper.leaps().into_iter().for_each(|it| it.begin_with(exponent));
            stepper.load(&pattern).map(|()| stepper)
        });
        match loaded {
            Ok(stepper) => self.holder = Holder::Engine { index, stepper, trial },
            Err(halt) => self.note_failure(index, halt),
        }
        self.pace.forget_engine();
    }

    fn note_failure(&mut self, index: usize, halt: Halt) {
        self.candidates.iter_mut().for_each(|it| it.idle = None);
        let candidate = &mut self.candidates[index];
        candidate.failure = Some(halt);
        candidate.not_before = self.tuning.trial_growth.powi(2) * self.pace.spent();
    }

    /// Finds an engine for cells that nobody has. Any that has not just failed will do.
    fn start(&mut self, pattern: &Pattern, most: &BigUint) -> Result<(), Halt> {
        let outlook = Outlook::of(pattern, self.pace.request(most));
        let (moving, is_first) = (outlook.seconds_to_move(), self.pace.is_new());
        self.is_regular |= is_first && outlook.is_regular;
        self.next_review = self.next_review.max(self.pace.spent() + moving);
        // Each length of step walks the whole pattern anew, so the first is an eighth of the request.
        let exponent =
            u32::try_from(most.bits().saturating_sub(4)).unwrap_or(u32::MAX).clamp(5, 11);
        let cheapest = self.cheapest(&outlook, 1.0);
        let tuning = self.tuning;
        let budget = tuning.first_trial.max(tuning.least_trial_in_moves * moving);
        // In a long run, a large pattern is spared the move that a later trial would take.
        let goes_first = |cost: f64, share: f64| {
            let worth = share * cost * as_float(most);
            share >= tuning.share_to_go_first
                || budget > tuning.first_trial && worth > tuning.patience * budget
        };
        let (index, rival_cost) = match (cheapest, self.likeliest(&outlook)) {
            (Some((_, cost)), Some((index, share))) if is_first && goes_first(cost, share) => {
                (index, Some(cost))
            }
            (Some((index, _)), _) => (index, None),
            (None, Some((index, _))) => (index, Some(f64::INFINITY)),
            (None, None) => (self.last_resort()?, None),
        };
        self.move_to(index, rival_cost.map(|cost| Trial::new(cost, budget, &outlook)), exponent);
        Ok(())
    }

    /// An engine that has not failed since the last generation, or else why all have.
    fn last_resort(&mut self) -> Result<usize, Halt> {
        self.candidates.iter().position(|it| it.failure.is_none()).ok_or_else(|| {
            let failures: Vec<_> = self.candidates.iter_mut().map(|it| it.failure.take()).collect();
            if failures.contains(&Some(Halt::OutOfMemory)) {
                Halt::OutOfMemory
            } else {
                Halt::TooWideForAll
            }
        })
    }

    fn review(&mut self, most: &BigUint, phase: Phase) {
        let started = (self.clock)();
        let (Holder::Engine { index, stepper, .. }, Some(cost)) =
            (&mut self.holder, self.pace.cost())
        else {
            return;
        };
        let (index, activity) = (*index, stepper.activity(phase));
        let Some(bounds) = stepper.summary().bounds else {
            return self.next_review *= self.tuning.review_growth;
        };
        let trend = self.pace.trend(activity, self.tuning.growing);
        let request = self.pace.request(most);
        let outlook = Outlook { bounds, activity, trend, is_regular: self.is_regular, request };
        let (spent, tuning) = (self.pace.spent(), self.tuning);
        let gap = tuning.patience * ((self.clock)() - started);
        self.next_review = (spent * tuning.review_growth).max(spent + gap);
        if let Cost::Seconds(expected @ ..f64::INFINITY) =
            self.candidates[index].offer.expect(&outlook)
        {
            self.candidates[index].slowness = Some(cost / expected);
        }
        let slowness = self.pace.machine_slowness(self.candidates[index].slowness);
        let (generations, moving) =
            (self.pace.generations_to_come(most), outlook.seconds_to_move());
        let price = if self.has_paused { 0.0 } else { moving };
        log::trace!("{cost:e} s a generation, {slowness:.2} slow, {outlook:?}");
        if let Some((other, less)) = self.cheapest(&outlook, slowness)
            && other != index
            && (cost - tuning.margin * less) * generations > price
        {
            return self.move_to(other, None, 0);
        }
        let Some((index, share)) = self.likeliest(&outlook) else { return };
        let earned = self.candidates[index].budget_share * spent.max(tuning.patience * moving);
        let is_growing = trend.is_some_and(|trend| trend >= tuning.growing);
        let rise = if is_growing { self.pace.rise_over(generations) } else { 1.0 };
        let budget = earned.min(share * cost * rise * generations);
        if budget > tuning.least_trial_in_moves * moving {
            // Each step walks the whole pattern, so short ones would spend the budget on that.
            let is_affordable =
                |&bit: &u32| cost * f64::from(bit).exp2() <= budget.min(spent) / 2.0;
            let exponent = (0..64).rfind(is_affordable).unwrap_or(0);
            self.plan = Some(Plan { index, trial: Trial::new(cost, budget, &outlook), exponent });
        }
    }

    /// Starts the planned trial, or else says how many generations it must still wait.
    fn follow_plan(&mut self, most: &BigUint) -> Option<BigUint> {
        let Plan { exponent, .. } = self.plan.as_mut()?;
        *exponent = (0..=*exponent).rfind(|&bit| u64::from(bit) < most.bits()).unwrap_or(0);
        let wait = most % (1u64 << *exponent);
        if wait == BigUint::ZERO {
            let Plan { index, trial, exponent } = self.plan.take()?;
            self.move_to(index, Some(trial), exponent);
        }
        self.plan.is_some().then_some(wait)
    }

    /// Ends a trial that is over its budget, unless the cells have outgrown the other engines.
    fn judge_trial(&mut self, most: &BigUint) {
        let outlook = Outlook::of(&self.pattern(), self.pace.request(most));
        let Holder::Engine { index, trial: Some(trial), .. } = &mut self.holder else { return };
        if trial.goes_on(&outlook, self.tuning.patience) {
            return;
        }
        let candidate = &mut self.candidates[*index];
        candidate.budget_share = (2.0 * trial.speed()).clamp(0.1, 1.0);
        if trial.speed() > 1.0 {
            self.pace.add_time(trial.spent());
        } else {
            candidate.not_before = self.tuning.trial_growth * self.pace.spent();
        }
        self.stop();
    }

    /// Does something with the engine, and counts its time and the generations that it `did`.
    fn timed<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Stepper) -> T,
        did: impl FnOnce(&T) -> f64,
    ) -> Result<T, &Pattern> {
        let (stepper, trial) = match &mut self.holder {
            Holder::Nobody(pattern) => return Err(pattern),
            Holder::Engine { stepper, trial, .. } => (stepper, trial),
        };
        let started = (self.clock)();
        let outcome = work(&mut **stepper);
        let (seconds, generations) = ((self.clock)() - started, did(&outcome));
        match trial {
            Some(trial) => trial.record(seconds, generations),
            None => self.pace.record(seconds, generations),
        }
        Ok(outcome)
    }
}

impl Stepper for Chooser {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        (self.holder, self.plan) = (Holder::Nobody(pattern.clone()), None);
        Ok(())
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        match &mut self.holder {
            Holder::Nobody(pattern) => {
                let pattern = pattern.clone();
                self.start(&pattern, most)?;
            }
            Holder::Engine { stepper, trial: Some(trial), .. } => {
                if trial
                    .is_over_budget(stepper.leaps().map_or(0.0, |it| it.next_length(most, phase)))
                {
                    self.judge_trial(most);
                }
            }
            _ if self.has_paused || self.pace.spent() >= self.next_review => {
                self.review(most, phase);
            }
            Holder::Engine { .. } => {}
        }
        let wait = self.follow_plan(most);
        let Holder::Engine { index, .. } = self.holder else { return Ok(BigUint::ZERO) };
        let step = |it: &mut dyn Stepper| it.step(wait.as_ref().unwrap_or(most), phase);
        let done = self.timed(step, |done| done.as_ref().map_or(0.0, as_float));
        let done = done.unwrap_or(Ok(BigUint::ZERO)).unwrap_or_else(|halt| {
            self.stop();
            self.note_failure(index, halt);
            BigUint::ZERO
        });
        self.has_paused = done == BigUint::ZERO;
        if !self.has_paused {
            self.candidates.iter_mut().for_each(|it| it.failure = None);
            self.pace.serve(at_most(&done, usize::MAX), done == *most);
        }
        Ok(done)
    }

    /// For a caller that looks often, this is much of what an engine costs.
    fn pattern(&mut self) -> Pattern {
        self.timed(|it| it.pattern(), |_| 0.0).unwrap_or_else(Pattern::clone)
    }

    fn summary(&mut self) -> Summary {
        self.timed(|it| it.summary(), |_| 0.0).unwrap_or_else(Summary::from)
    }
}
