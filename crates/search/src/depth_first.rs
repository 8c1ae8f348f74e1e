//! Guess a cell, deduce all that follows, and take the last guess back at a contradiction.
//!
//! It learns nothing, but a step is only a few lookups. Sweeping along a narrow box keeps each
//! guess close to its consequences, so little is lost.

use crate::deductions::{
    CONTRADICTION, Deduction, Deductions, Knowledge, NOTHING_KNOWN, UNKNOWN, WEIGHTS,
};
use crate::meeting::Meeting;
use crate::problem::{ALIVE, DEAD, Problem, Variable};
use crate::solver::{Outcome, Shared, Solver};

/// The guesses between looks at what the solvers share.
const GUESSES_AT_ONCE: u64 = 1 << 8;

/// The memory for a transition and its share of the variables.
pub const BYTES_PER_TRANSITION: u64 = 400;

/// A transition that a variable is in, and its weight there.
type Use = (u32, Knowledge);

pub struct DepthFirst<'a> {
    problem: Problem,
    deductions: &'a Deductions,
    shared: &'a Shared<'a>,
    first_guess: bool,
    meeting: Option<&'a Meeting>,
    /// For each variable.
    uses: Vec<Vec<Use>>,
    /// For each variable: how many cells of the answer it is.
    sizes: Vec<usize>,
    /// For each list of differences: the last variable in it.
    ends: Vec<Variable>,
    values: Vec<Option<bool>>,
    /// For each transition: the values of its cells that have been followed.
    knowledge: Vec<Knowledge>,
    /// Room for what follows from one variable, by transition.
    pending: Vec<(u32, Deduction)>,
    population: usize,
    /// The variables that have a value, in the order that they got it.
    trail: Vec<Variable>,
    /// How many of those have had their consequences drawn.
    followed: usize,
    /// The places in the trail of the guesses whose other value is yet to be tried.
    guesses: Vec<usize>,
    /// All variables before this one have values, and the differences among them hold.
    front: Variable,
    guesses_made: u64,
}

impl<'a> DepthFirst<'a> {
    pub fn new(
        problem: Problem,
        deductions: &'a Deductions,
        shared: &'a Shared<'a>,
        first_guess: bool,
        meeting: Option<&'a Meeting>,
    ) -> Self {
        let count = problem.variables as usize;
        let (mut uses, mut sizes) = (vec![Vec::<Use>::new(); count], vec![0; count]);
        for (number, transition) in (0..).zip(&problem.transitions) {
            for (cell, weight) in transition.cells.into_iter().zip(WEIGHTS) {
                match uses[cell as usize].last_mut() {
                    Some((last, sum)) if *last == number => *sum += weight,
                    _ => uses[cell as usize].push((number, weight)),
                }
            }
        }
        problem.answer.iter().for_each(|&(_, cell)| sizes[cell as usize] += 1);
        let end =
            |pairs: &Vec<[Variable; 2]>| pairs.as_flattened().iter().fold(DEAD, |a, &b| a.max(b));
        let mut solver = Self {
            ends: problem.differences.iter().map(end).collect(),
            knowledge: vec![NOTHING_KNOWN; problem.transitions.len()],
            pending: vec![(0, 0); problem.transitions.len()],
            values: vec![None; count],
            problem,
            deductions,
            shared,
            first_guess,
            meeting,
            uses,
            sizes,
            population: 0,
            trail: Vec::new(),
            followed: 0,
            guesses: Vec::new(),
            front: DEAD,
            guesses_made: 0,
        };
        solver.set(DEAD, false);
        solver.set(ALIVE, true);
        solver
    }

    pub fn guesses_made(&self) -> u64 {
        self.guesses_made
    }

    #[inline]
    fn set(&mut self, variable: Variable, is_alive: bool) {
        self.values[variable as usize] = Some(is_alive);
        self.population += self.sizes[variable as usize] * usize::from(is_alive);
        self.trail.push(variable);
    }

    /// Returns the value that the variable had.
    #[inline]
    fn unset_last(&mut self) -> Option<(Variable, bool)> {
        let variable = self.trail.pop()?;
        let was_alive = self.values[variable as usize].take()?;
        self.population -= self.sizes[variable as usize] * usize::from(was_alive);
        if self.trail.len() < self.followed {
            let (knowledge, change) =
                (&mut self.knowledge[..], UNKNOWN - Knowledge::from(was_alive));
            for &(transition, weight) in &self.uses[variable as usize] {
                knowledge[transition as usize] += weight * change;
            }
        }
        Some((variable, was_alive))
    }

    /// Sets all that follows from the trail, and says whether that is free of contradiction.
    fn deduce(&mut self) -> bool {
        while let Some(&variable) = self.trail.get(self.followed) {
            self.followed += 1;
            let Some(count) = self.follow(variable) else { return false };
            for index in 0..count {
                let (transition, mut deduction) = self.pending[index];
                while deduction != 0 {
                    let bit = deduction.trailing_zeros() as usize;
                    deduction &= deduction - 1;
                    let cell = self.problem.transitions[transition as usize].cells[bit % 10];
                    match self.values[cell as usize] {
                        None => self.set(cell, bit >= 10),
                        Some(is_alive) if is_alive != (bit >= 10) => return false,
                        Some(_) => {}
                    }
                }
            }
        }
        true
    }

    /// Tells a variable's transitions of its value, and counts the deductions that are then pending.
    /// Nobody can foresee which transitions have one, so it does not branch.
    #[inline]
    fn follow(&mut self, variable: Variable) -> Option<usize> {
        let change = UNKNOWN - Knowledge::from(self.values[variable as usize] == Some(true));
        let (knowledge, pending) = (&mut self.knowledge[..], &mut self.pending[..]);
        let (deductions, mut count, mut highest) = (self.deductions, 0, 0);
        for &(transition, weight) in &self.uses[variable as usize] {
            knowledge[transition as usize] -= weight * change;
            let deduction = deductions.from(knowledge[transition as usize]);
            pending[count] = (transition, deduction);
            count += usize::from(deduction != 0);
            highest = deduction.max(highest);
        }
        (highest != CONTRADICTION).then_some(count)
    }

    /// Moves on to the next unknown variable, and says whether the differences passed all hold.
    fn move_front(&mut self) -> bool {
        let start = self.front;
        while self.values.get(self.front as usize).is_some_and(Option::is_some) {
            self.front += 1;
        }
        let differ =
            |pair: &[Variable; 2]| self.values[pair[0] as usize] != self.values[pair[1] as usize];
        let mut lists = self.ends.iter().zip(&self.problem.differences);
        lists.all(|(end, pairs)| !(start..self.front).contains(end) || pairs.iter().any(differ))
    }

    /// Tries the other value of the last guess, if there is one.
    fn take_back(&mut self) -> Option<()> {
        let place = self.guesses.pop()?;
        while self.trail.len() > place + 1 {
            self.unset_last();
        }
        let (variable, was_alive) = self.unset_last()?;
        (self.followed, self.front) = (place, variable);
        self.set(variable, !was_alive);
        Some(())
    }

    /// The outcome, if one comes within a few guesses.
    fn guess_for_a_while(&mut self) -> Option<Outcome> {
        let max_population = self.shared.max_population();
        self.guesses_made += GUESSES_AT_ONCE;
        for _ in 0..GUESSES_AT_ONCE {
            // A front at the end is that of an answer that has been given.
            let is_open = self.front < self.problem.variables
                && self.deduce()
                && self.population <= max_population
                && self.move_front();
            if !is_open {
                if self.take_back().is_none() {
                    return Some(Outcome::Exhausted);
                }
            } else if self.front == self.problem.variables {
                let is_alive = |cell| self.values[cell as usize] == Some(true);
                return Some(Outcome::Found(self.problem.live_cells(is_alive)));
            } else {
                self.guesses.push(self.trail.len());
                self.set(self.front, self.first_guess);
            }
        }
        let place = self.values[..self.front as usize].iter().map(|&value| value == Some(true));
        if self.meeting.is_some_and(|meeting| meeting.has_passed(self.first_guess, place)) {
            return Some(Outcome::Exhausted);
        }
        self.shared.count_dead_ends(GUESSES_AT_ONCE / 2);
        self.shared.is_over().then_some(Outcome::Paused)
    }
}

impl Solver for DepthFirst<'_> {
    fn advance(&mut self, effort: u64) -> Outcome {
        let mut rounds = 0..effort.div_ceil(GUESSES_AT_ONCE);
        rounds.find_map(|_| self.guess_for_a_while()).unwrap_or(Outcome::Paused)
    }
}
