//! The account that decides how long an engine may go on in place of a rival.
//!
//! HashLife starts slowly and may then become faster without limit, so no single measurement
//! says much. It is given an allowance, earns what its generations would have cost the other
//! engines, and pays for its time. All amounts are in seconds.

pub struct Trial {
    /// What a generation costs on the rival.
    rival_cost: f64,
    allowance: f64,
    /// Time spent beyond what was earned, in finished steps. Savings are not carried forward.
    debt: f64,
    in_step: f64,
    spent: f64,
    earned: f64,
}

impl Trial {
    pub fn new(rival_cost: f64, allowance: f64) -> Self {
        Self { rival_cost, allowance, debt: 0.0, in_step: 0.0, spent: 0.0, earned: 0.0 }
    }

    /// For when no other engine can hold the pattern.
    pub fn unopposed() -> Self {
        Self::new(0.0, f64::INFINITY)
    }

    /// Records a slice of work, which finished a step if it completed any generations.
    pub fn record(&mut self, seconds: f64, generations: f64) {
        self.spent += seconds;
        self.in_step += seconds;
        if generations > 0.0 {
            let worth = generations * self.rival_cost;
            self.earned += worth;
            self.debt = (self.debt + std::mem::take(&mut self.in_step) - worth).max(0.0);
        }
    }

    /// Whether it would be over its allowance even if the step in hand ended now.
    pub fn is_lost(&self, step: f64) -> bool {
        self.debt + self.in_step > self.allowance + step * self.rival_cost
    }

    /// Whether its finished steps alone have put it over its allowance.
    pub fn is_in_debt(&self) -> bool {
        self.debt > self.allowance
    }

    /// Gives it as long again.
    pub fn extend(&mut self) {
        self.allowance = 2.0 * self.spent;
    }

    pub fn spent(&self) -> f64 {
        self.spent
    }

    pub fn has_won(&self) -> bool {
        self.speed() > 1.0
    }

    /// Its speed so far, as a multiple of the rival's.
    pub fn speed(&self) -> f64 {
        self.earned / self.spent.max(1e-9)
    }
}

#[cfg(test)]
mod tests {
    use super::Trial;

    #[test]
    fn a_slow_start_is_forgiven_once_steps_pay() {
        let mut trial = Trial::new(0.01, 1.0);
        trial.record(1.0, 32.0);
        assert!(!trial.is_lost(32.0));
        trial.record(1.0, 1024.0);
        trial.record(10.0, 0.0);
        assert!(!trial.is_lost(1024.0));
    }

    #[test]
    fn old_savings_do_not_pay_for_new_chaos() {
        let mut trial = Trial::new(0.01, 1.0);
        trial.record(1.0, 1e9);
        trial.record(2.0, 0.0);
        assert!(trial.is_lost(64.0));
        trial.extend();
        assert!(!trial.is_lost(64.0));
    }
}
