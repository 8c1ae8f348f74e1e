//! The variables that have a value, in the order that they got it, and why.

use crate::deductions::Knowledge;
use crate::problem::Variable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is given or guessed.
    None,
    /// With its other value, a transition would have this knowledge, which breaks the rule.
    Transition(u32, Knowledge),
    Lesson(u32),
}

/// That a variable has a value: twice the variable, and 1 more for alive.
pub type Literal = u32;

pub struct Trail {
    /// For each literal: whether it holds.
    truths: Vec<Option<bool>>,
    /// For each variable with a value: how many guesses stood when it got it.
    levels: Vec<u32>,
    reasons: Vec<Reason>,
    variables: Vec<Variable>,
    /// How many of those have had their consequences drawn.
    followed: usize,
    /// The places of the guesses among them.
    guesses: Vec<usize>,
}

impl Trail {
    pub fn new(variables: Variable) -> Self {
        let count = variables as usize;
        let (truths, levels) = (vec![None; 2 * count], vec![0; count]);
        let (reasons, variables) = (vec![Reason::None; count], Vec::with_capacity(count));
        Self { truths, levels, reasons, variables, followed: 0, guesses: Vec::new() }
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> Option<bool> {
        self.truths[literal as usize]
    }

    #[inline]
    pub fn value(&self, variable: Variable) -> Option<bool> {
        self.holds(2 * variable + 1)
    }

    /// The literal of a variable with a value that does not hold.
    #[inline]
    pub fn opposite(&self, variable: Variable) -> Literal {
        2 * variable + Literal::from(self.value(variable) == Some(false))
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    #[inline]
    pub fn level_of(&self, variable: Variable) -> usize {
        self.levels[variable as usize] as usize
    }

    #[inline]
    pub fn reason(&self, variable: Variable) -> Reason {
        self.reasons[variable as usize]
    }

    pub fn change_reason(&mut self, variable: Variable, reason: Reason) {
        self.reasons[variable as usize] = reason;
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// From a variable on, or else the number of variables.
    #[inline]
    pub fn first_unknown(&self, mut variable: Variable) -> Variable {
        while self.truths.get(2 * variable as usize).is_some_and(Option::is_some) {
            variable += 1;
        }
        variable
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "each guess is a variable")]
    pub fn set(&mut self, variable: Variable, is_alive: bool, reason: Reason) {
        let index = variable as usize;
        self.truths.as_chunks_mut().0[index] = [Some(!is_alive), Some(is_alive)];
        (self.levels[index], self.reasons[index]) = (self.guesses.len() as u32, reason);
        self.variables.push(variable);
    }

    #[inline]
    pub fn guess(&mut self, variable: Variable, is_alive: bool) {
        self.guesses.push(self.variables.len());
        self.set(variable, is_alive, Reason::None);
    }

    /// The guess that came after so many.
    #[inline]
    pub fn guess_after(&self, level: usize) -> Option<Variable> {
        self.guesses.get(level).map(|&place| self.variables[place])
    }

    #[inline]
    pub fn follow_next(&mut self) -> Option<Variable> {
        self.variables.get(self.followed).copied().inspect(|_| self.followed += 1)
    }

    /// Keeps fewer guesses, and tells of each followed value that goes.
    #[inline]
    pub fn go_back_to(&mut self, level: usize, mut forget: impl FnMut(Variable, bool)) {
        let start = self.guesses[level];
        for &variable in &self.variables[start..self.followed] {
            forget(variable, self.value(variable) == Some(true));
        }
        for variable in self.variables.drain(start..) {
            self.truths.as_chunks_mut().0[variable as usize] = [None, None];
        }
        self.guesses.truncate(level);
        self.followed = start;
    }
}
