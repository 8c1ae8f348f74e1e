//! Guess a cell, deduce all that follows, and at a dead end go back to the guess that is to blame.
//!
//! The cells are guessed in one fixed order along the box, which keeps each guess close to its
//! consequences. A dead end is traced to its first unique implication point, as in Marques-Silva and
//! Sakallah's GRASP, and gives a lesson. Unlike in a SAT solver, the rule stays a table, and only a
//! few hundred lessons are kept: more would cost more to consult than they save.
//!
//! No answer is left that comes before the values of the variables up to the front.

mod comparisons;
mod lessons;
mod trail;
mod transitions;

use crate::deductions::Deductions;
use crate::meeting::Meeting;
use crate::problem::{ALIVE, DEAD, Problem, Variable};
use crate::solver::{Outcome, Shared, Solver};
use comparisons::Comparisons;
use lessons::Lessons;
use trail::{Reason, Trail};
use transitions::Transitions;

/// The guesses and dead ends between looks at what the solvers share.
const STEPS_AT_ONCE: u64 = 1 << 9;

/// The memory for a transition and its share of the variables.
pub const BYTES_PER_TRANSITION: u64 = 800;

pub struct DepthFirst<'a> {
    problem: Problem,
    shared: &'a Shared<'a>,
    meeting: &'a Meeting,
    first_guess: bool,
    trail: Trail,
    transitions: Transitions<'a>,
    comparisons: Comparisons,
    lessons: Lessons,
    /// All variables before this one have values.
    front: Variable,
    /// The furthest front that it has told of.
    record: Variable,
    /// Going back beyond this many guesses would forget which answers have been given.
    floor: usize,
    /// The variables whose values cannot stand together, and for each variable whether it has been
    /// among them.
    culprits: Vec<Variable>,
    is_traced: Vec<bool>,
}

impl<'a> DepthFirst<'a> {
    pub fn new(
        problem: Problem,
        deductions: &'a Deductions,
        shared: &'a Shared<'a>,
        meeting: &'a Meeting,
        first_guess: bool,
    ) -> Self {
        let mut trail = Trail::new(problem.variables);
        trail.set(DEAD, false, Reason::None);
        trail.set(ALIVE, true, Reason::None);
        Self {
            trail,
            transitions: Transitions::new(&problem, deductions),
            comparisons: Comparisons::new(&problem),
            lessons: Lessons::new(problem.variables),
            is_traced: vec![false; problem.variables as usize],
            problem,
            shared,
            meeting,
            first_guess,
            front: DEAD,
            record: DEAD,
            floor: 0,
            culprits: Vec::new(),
        }
    }

    /// Sets all that follows from the trail. At a dead end it names the culprits.
    fn deduce(&mut self) -> bool {
        while let Some(variable) = self.trail.follow_next() {
            let followed = self.transitions.follow(variable, &mut self.trail);
            if let Err(reason) =
                followed.and_then(|()| self.lessons.follow(variable, &mut self.trail))
            {
                let mut culprits = std::mem::take(&mut self.culprits);
                explain(reason, &self.transitions, &mut self.lessons, |it| culprits.push(it));
                self.culprits = culprits;
                return false;
            }
        }
        if self.comparisons.hold(&self.trail, &mut self.culprits) && self.is_small_enough() {
            return true;
        }
        // These are noticed late, so the last guesses may have had no part in it.
        let level = self.culprits.iter().map(|&it| self.trail.level_of(it)).max().unwrap_or(0);
        self.go_back_to(level.max(self.floor));
        false
    }

    fn is_small_enough(&mut self) -> bool {
        let (most, answer) = (self.shared.max_population(), &self.problem.answer);
        let live = || answer.iter().map(|it| it.1).filter(|&it| self.trail.value(it) == Some(true));
        let is_small = most >= answer.len() || live().count() <= most;
        if !is_small {
            self.culprits.extend(live());
        }
        is_small
    }

    /// Keeps this many guesses.
    fn go_back_to(&mut self, level: usize) {
        if let Some(guess) = self.trail.guess_after(level) {
            self.front = guess;
            self.trail
                .go_back_to(level, |variable, value| self.transitions.forget(variable, value));
            self.comparisons.go_back_to(level);
        }
    }

    /// Tries the other value of the last guess, all of whose answers have been given.
    fn take_back(&mut self) -> Option<()> {
        self.floor = self.trail.level().checked_sub(1)?;
        self.go_back_to(self.floor);
        self.trail.set(self.front, !self.first_guess, Reason::None);
        self.culprits.clear();
        Some(())
    }

    /// Replaces culprits by their causes until only one is left since the last guess. Then it goes
    /// back as far as the others allow, and gives that one its other value.
    fn learn(&mut self) {
        let Self { trail, transitions, lessons, culprits, is_traced, .. } = self;
        let (level, mut recent) = (trail.level(), 0);
        let trace = |variable: Variable,
                     older: &mut Vec<Variable>,
                     recent: &mut usize,
                     is_traced: &mut [bool]| {
            let since = trail.level_of(variable);
            if since > 0 && !std::mem::replace(&mut is_traced[variable as usize], true) {
                if since == level { *recent += 1 } else { older.push(variable) }
            }
        };
        let mut older = lessons.draft();
        culprits.drain(..).for_each(|it| trace(it, &mut older, &mut recent, is_traced));
        let mut last = DEAD;
        for &variable in trail.variables().iter().rev() {
            if is_traced[variable as usize] {
                (last, recent) = (variable, recent - 1);
                if recent > 0 {
                    let reason = trail.reason(variable);
                    explain(reason, transitions, lessons, |it| {
                        trace(it, &mut older, &mut recent, is_traced);
                    });
                }
                is_traced[variable as usize] = false;
                if recent == 0 {
                    break;
                }
            }
        }
        for &variable in &older {
            is_traced[variable as usize] = false;
        }
        let value = trail.value(last) == Some(false);
        let (reason, level) = lessons.add(last, older, trail);
        self.go_back_to(level.max(self.floor));
        self.trail.set(last, value, reason);
        self.lessons.keep_few(&mut self.trail);
    }

    /// The outcome, if one comes within a few steps.
    fn work_for_a_while(&mut self) -> Option<Outcome> {
        for _ in 0..STEPS_AT_ONCE {
            // A front at the end is that of an answer that has been given.
            let is_given = self.front == self.problem.variables;
            if is_given || !self.deduce() {
                if !is_given && self.trail.level() > self.floor {
                    self.learn();
                } else if self.take_back().is_none() {
                    return Some(Outcome::Exhausted);
                }
                continue;
            }
            self.front = self.trail.first_unknown(self.front);
            if self.front == self.problem.variables {
                return Some(Outcome::Found(self.cells_so_far()));
            }
            if self.front > self.record && self.comparisons.have_differed() {
                self.record = self.front;
                self.shared.offer_partial(self.front, || self.cells_so_far());
            }
            self.trail.guess(self.front, self.first_guess);
        }
        let place = (0..self.front).map(|it| self.trail.value(it) == Some(true));
        if self.meeting.has_passed(self.first_guess, place) {
            return Some(Outcome::Exhausted);
        }
        self.shared.count_dead_ends(STEPS_AT_ONCE / 2);
        self.shared.is_over().then_some(Outcome::Paused)
    }

    fn cells_so_far(&self) -> Vec<life_domain::Coordinates> {
        self.problem.live_cells(|cell| self.trail.value(cell) == Some(true))
    }
}

/// Names the variables of a reason, the one that it gave a value included.
#[inline]
fn explain(
    reason: Reason,
    transitions: &Transitions,
    lessons: &mut Lessons,
    name: impl FnMut(Variable),
) {
    match reason {
        Reason::Transition(number, knowledge) => transitions.explain(number, knowledge, name),
        Reason::Lesson(start) => lessons.explain(start, name),
        Reason::None => {}
    }
}

impl Solver for DepthFirst<'_> {
    fn advance(&mut self, effort: u64) -> Outcome {
        let mut rounds = 0..effort.div_ceil(STEPS_AT_ONCE);
        rounds.find_map(|_| self.work_for_a_while()).unwrap_or(Outcome::Paused)
    }
}
