//! How long an engine that cannot know its cost may go on in place of one that can, its rival.
//!
//! HashLife starts slowly and may then become faster without limit, so no single measurement says
//! much. It goes on until it is behind the rival's pace by more than a budget. Times are in seconds.

use crate::offer::Outlook;

pub struct Trial {
    /// What a generation costs on the rival, and the area of the cells for which it does.
    rival_cost: f64,
    occupied: f64,
    budget: f64,
    /// How far behind its finished steps have left it. A lead is not carried forward.
    behind: f64,
    in_step: f64,
    spent: f64,
    /// What its generations would have taken the rival.
    rival_time: f64,
}

impl Trial {
    pub fn new(rival_cost: f64, budget: f64, outlook: &Outlook) -> Self {
        let occupied = outlook.activity.occupied.max(1.0);
        Self {
            rival_cost,
            occupied,
            budget,
            behind: 0.0,
            in_step: 0.0,
            spent: 0.0,
            rival_time: 0.0,
        }
    }

    /// Records a slice of work, which finished a step if it completed any generations.
    pub fn record(&mut self, seconds: f64, generations: f64) {
        self.spent += seconds;
        self.in_step += seconds;
        if generations > 0.0 {
            let worth = generations * self.rival_cost;
            self.rival_time += worth;
            self.behind = (self.behind + std::mem::take(&mut self.in_step) - worth).max(0.0);
        }
    }

    /// Whether it would be so even if the step in hand, of this many generations, ended now.
    pub fn is_over_budget(&self, step: f64) -> bool {
        self.behind + self.in_step > self.budget + step * self.rival_cost
    }

    /// It gets as long again if the cells have grown so much that moving them is dearer than it has
    /// been so far. Once it has led, moving must be a `patience`th of that.
    pub fn goes_on(&mut self, outlook: &Outlook, patience: f64) -> bool {
        let moves = if self.speed() > 1.0 { patience } else { 1.0 };
        let goes_on = moves * outlook.seconds_to_move() > self.spent;
        if goes_on {
            self.rival_cost *= (outlook.activity.occupied / self.occupied).max(1.0);
            self.occupied = self.occupied.max(outlook.activity.occupied);
            self.budget = 2.0 * self.spent;
        }
        goes_on
    }

    pub fn spent(&self) -> f64 {
        self.spent
    }

    /// Its speed so far, as a multiple of the rival's.
    pub fn speed(&self) -> f64 {
        self.rival_time / self.spent.max(1e-9)
    }
}
