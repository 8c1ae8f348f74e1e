//! When the choice of engine is looked at again, and how much HashLife may then spend.
//!
//! The clock is the time spent on the flat engines. Intervals grow with it, so that looking takes
//! an ever smaller share. All amounts are in seconds.

use num_bigint::BigUint;
use num_integer::Integer;

use super::estimate::as_float;
use super::trial::Trial;
use crate::stepper::at_most;
use crate::thresholds::Thresholds;
use crate::tiles::STRIDE;

/// In requests for fewer generations than this, HashLife cannot leap.
const LEAST_LEAP: usize = 16;

/// A soup spreads too, but with a lower power of its age than this.
const LEAST_GROWTH_POWER: f64 = 0.5;

/// Nobody gains from a bolder bet on a run that has less time left than this.
const NOTICEABLE: f64 = 0.03;

/// How likely HashLife is to win.
#[derive(Clone, Copy, Debug)]
pub enum Prospect {
    /// The pattern is made of few different blocks, or its rule is a table.
    Regular,
    /// It keeps as busy as it was, which ships, guns and machines do and soups do not.
    Sustained,
    Unknown,
}

/// A trial that waits for the generations left to be a multiple of its first step.
pub struct Plan {
    pub trial: Trial,
    /// The first step is two to this power generations.
    pub exponent: u32,
}

/// For a pattern that starts on HashLife. Each length of step walks the whole pattern anew, so the
/// first is an eighth of the request, if that is short enough to be lost.
pub fn first_exponent(most: &BigUint) -> u32 {
    u32::try_from(most.bits().saturating_sub(4)).unwrap_or(u32::MAX).clamp(5, 11)
}

pub struct Schedule {
    patience: f64,
    clock: f64,
    /// The generations done, on any engine.
    age: f64,
    /// The age at the last review, and what it then took to move the pattern, which stands for its size.
    last_size: Option<(f64, f64)>,
    /// The power of its age with which it has lately grown.
    growth_power: f64,
    /// The flat engine's seconds and generations, both fading with each slice.
    recent: (f64, f64),
    next_review: f64,
    /// When the dense engine next asks whether tiles would be cheaper.
    next_sample: f64,
    /// The next trial's allowance: a share of the clock, and what the last trial won.
    share: f64,
    winnings: f64,
    /// How many of the caller's requests have been completed.
    requests: u32,
    /// The generations done of the request in hand, and the length of the one before.
    served: usize,
    last_request: usize,
    plan: Option<Plan>,
}

impl Schedule {
    pub fn new(thresholds: &Thresholds) -> Self {
        Self {
            patience: thresholds.patience,
            clock: 0.0,
            age: 0.0,
            last_size: None,
            growth_power: 0.0,
            recent: (0.0, 0.0),
            next_review: thresholds.first_plane_review,
            next_sample: thresholds.first_plane_review,
            share: 1.0,
            winnings: 0.0,
            requests: 0,
            served: 0,
            last_request: usize::MAX,
            plan: None,
        }
    }

    /// Whether work that is still to do can repay a change that costs `price`.
    pub fn can_repay(&self, still_to_spend: f64, price: f64) -> bool {
        still_to_spend > self.patience * price
    }

    /// Records a slice of a flat engine's work.
    pub fn record(&mut self, seconds: f64, generations: f64) {
        self.clock += seconds;
        self.recent = (self.recent.0 * 0.75 + seconds, self.recent.1 * 0.75 + generations);
    }

    /// Records the time that a flat engine took to hand its cells to the caller.
    pub fn record_export(&mut self, seconds: f64) {
        self.clock += seconds;
        self.recent.0 += seconds;
    }

    /// Records generations that were done, out of the `most` that were left of a request.
    pub fn served(&mut self, done: &BigUint, most: &BigUint) {
        self.age += as_float(done);
        self.served = self.served.saturating_add(at_most(done, usize::MAX));
        if done == most {
            self.requests = self.requests.saturating_add(1);
            self.last_request = std::mem::take(&mut self.served);
        }
    }

    /// How many times as many sweeps the tiles make because the caller's requests are short.
    pub fn sweeps_a_stride(&self) -> u64 {
        match self.last_request {
            _ if !self.are_requests_short() => 1,
            // Tiles then take turns at sweeps of two, and the dense engine is slowed as well.
            1 => 2,
            generations => (STRIDE / generations.gcd(&STRIDE)) as u64,
        }
    }

    fn are_requests_short(&self) -> bool {
        self.requests > 2 && self.served < LEAST_LEAP && self.last_request < LEAST_LEAP
    }

    pub fn forget_requests(&mut self) {
        self.requests = 0;
    }

    /// What the flat engine would yet take, with `generations` left of the request in hand. A
    /// caller that keeps asking for more, to report or to draw, is expected to go on doing so.
    pub fn still_to_spend(&self, generations: f64) -> f64 {
        self.flat_cost() * generations + if self.requests > 2 { 16.0 * self.clock } else { 0.0 }
    }

    /// How many times as large the pattern will be after these generations, if it goes on as it has.
    pub fn growth(&self, generations: f64) -> f64 {
        let grows = self.growth_power >= LEAST_GROWTH_POWER;
        if grows { (1.0 + generations / self.age).powf(self.growth_power.min(2.0)) } else { 1.0 }
    }

    /// What a generation has lately cost on the flat engine.
    fn flat_cost(&self) -> f64 {
        self.recent.0 / self.recent.1
    }

    pub fn forget_flat_cost(&mut self) {
        self.recent = (0.0, 0.0);
    }

    pub fn is_review_due(&self) -> bool {
        self.has_reached(self.next_review)
    }

    pub fn is_sample_due(&self) -> bool {
        self.has_reached(self.next_sample)
    }

    fn has_reached(&self, time: f64) -> bool {
        self.clock >= time && self.recent.1 > 0.0
    }

    /// `moving`, here and below, is what it takes to move the pattern to another engine.
    pub fn started(&mut self, moving: f64) {
        self.last_size.get_or_insert((self.age, moving));
        self.next_review = self.next_review.max(moving);
    }

    pub fn sampled(&mut self, seconds: f64) {
        self.next_sample = self.clock + (self.clock / 4.0).max(self.patience * seconds);
    }

    pub fn reviewed(&mut self, moving: f64) {
        if let Some((age, size)) = self.last_size.replace((self.age, moving)) {
            self.growth_power = (1.0 - size / moving) / (1.0 - age / self.age).max(0.1);
        }
        self.next_review = self.clock + self.interval(moving);
    }

    pub fn postpone_review(&mut self) {
        self.next_review = self.clock + self.interval(self.last_size.map_or(0.0, |(_, size)| size));
    }

    pub fn ran_out_of_memory(&mut self) {
        self.next_review = 4.0 * self.clock;
    }

    fn interval(&self, moving: f64) -> f64 {
        self.clock.max(self.patience * moving)
    }

    /// Plans a trial, if its allowance would be worth the move. More is staked on a likely or growing pattern,
    /// and less on short requests, in which HashLife cannot leap.
    pub fn plan_trial(
        &mut self,
        still_to_spend: f64,
        growth: f64,
        moving: f64,
        prospect: Prospect,
    ) {
        // A breeder's price of moving keeps up with the clock, so a small share would never pay it.
        let is_breeding = matches!(prospect, Prospect::Sustained) && growth > 2.0;
        let share = if is_breeding { self.share.max(0.5) } else { self.share };
        let (cost, earned) = (self.flat_cost(), self.interval(moving) * share + self.winnings);
        let odds = match prospect {
            Prospect::Regular => 4.0,
            _ if self.are_requests_short() => 1024.0,
            Prospect::Sustained if still_to_spend > NOTICEABLE => 8.0,
            _ if growth > 2.0 => 24.0,
            _ => 64.0,
        };
        let allowance = earned.min(still_to_spend * growth / odds);
        log::debug!(
            "at age {}, {prospect:?}: {allowance:.4} s to stake, {moving:.4} s to move",
            self.age
        );
        // Each step walks the whole pattern, so short ones would spend the allowance on that.
        let is_affordable =
            |&exponent: &u32| cost * f64::from(exponent).exp2() <= allowance.min(self.clock) / 2.0;
        self.plan = self.can_repay(allowance, moving / 5.0).then(|| Plan {
            trial: Trial::new(cost, allowance),
            exponent: (0..64).rfind(is_affordable).unwrap_or(0),
        });
    }

    pub fn forget_plan(&mut self) {
        self.plan = None;
    }

    /// The generations, out of `most`, that must pass before a planned trial starts.
    pub fn wait_for_trial(&mut self, most: &BigUint) -> Option<BigUint> {
        let Plan { exponent, .. } = self.plan.as_mut()?;
        *exponent = (0..=*exponent).rfind(|&bit| u64::from(bit) < most.bits()).unwrap_or(0);
        Some(most % (1u64 << *exponent)).filter(|wait| *wait != BigUint::ZERO)
    }

    pub fn take_plan(&mut self) -> Option<Plan> {
        self.plan.take()
    }

    /// Whether a trial that is over its allowance should go on all the same, because the pattern
    /// has outgrown the flat engines since they were measured.
    pub fn is_too_soon_to_end(&self, trial: &Trial, moving: f64) -> bool {
        moving * if trial.has_won() { self.patience } else { 1.0 } > trial.spent()
    }

    pub fn trial_ended(&mut self, trial: &Trial, moving: f64) {
        self.share = (2.0 * trial.speed()).clamp(0.1, 1.0);
        self.winnings = 0.0;
        if trial.has_won() {
            (self.winnings, self.next_review) = (trial.spent(), self.clock + 2.0 * moving);
            self.forget_flat_cost();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The growth that is expected of as many generations again, from a size at each of two ages.
    fn growth(size: fn(f64) -> f64) -> f64 {
        let mut schedule = Schedule::new(&Thresholds::SHIPPED);
        schedule.started(size(0.0));
        for age in [1000.0, 2000.0] {
            schedule.served(&1000u16.into(), &1_000_000u32.into());
            schedule.reviewed(size(age));
        }
        schedule.growth(2000.0)
    }

    #[test]
    fn guns_and_breeders_are_seen_to_grow_and_soups_are_not() {
        assert!((growth(|age| age) - 2.0).abs() < 0.01);
        assert!(growth(|age| age * age) > 2.5);
        assert!((growth(|age| 100.0 + age.sqrt()) - 1.0).abs() < 0.01);
        assert!((growth(|_| 0.0) - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_trial_starts_where_its_first_step_divides_what_is_left() {
        let mut schedule = Schedule::new(&Thresholds::SHIPPED);
        schedule.record(1.0, 1000.0);
        schedule.plan_trial(1000.0, 1.0, 0.001, Prospect::Unknown);
        assert_eq!(schedule.wait_for_trial(&1030u16.into()), Some(6u8.into()));
        assert_eq!(schedule.wait_for_trial(&1024u16.into()), None);
        assert_eq!(schedule.take_plan().map(|plan| plan.exponent), Some(8));
    }

    #[test]
    fn a_first_step_is_an_eighth_of_the_request_within_limits() {
        let exponents = [1u64, 1 << 10, 1 << 60].map(|most| first_exponent(&most.into()));
        assert_eq!(exponents, [5, 7, 11]);
    }

    #[test]
    fn a_breeder_is_tried_again_after_a_lost_trial() {
        for (growth, is_tried) in [(1.0, false), (3.0, true)] {
            let mut schedule = Schedule::new(&Thresholds::SHIPPED);
            schedule.record(0.01, 1000.0);
            schedule.trial_ended(&Trial::new(1e-5, 0.0), 0.001);
            schedule.plan_trial(1.0, growth, 0.001, Prospect::Sustained);
            assert_eq!(schedule.take_plan().is_some(), is_tried);
        }
    }

    #[test]
    fn no_trial_is_planned_when_little_is_left_to_win() {
        let mut schedule = Schedule::new(&Thresholds::SHIPPED);
        schedule.record(1.0, 1000.0);
        schedule.plan_trial(0.01, 1.0, 0.001, Prospect::Unknown);
        assert!(schedule.take_plan().is_none());
    }

    #[test]
    fn a_pattern_that_keeps_busy_is_tried_with_less_left_to_win() {
        for (prospect, is_tried) in [(Prospect::Unknown, false), (Prospect::Sustained, true)] {
            let mut schedule = Schedule::new(&Thresholds::SHIPPED);
            schedule.record(0.01, 1000.0);
            schedule.plan_trial(0.1, 1.0, 0.001, prospect);
            assert_eq!(schedule.take_plan().is_some(), is_tried);
        }
    }
}
