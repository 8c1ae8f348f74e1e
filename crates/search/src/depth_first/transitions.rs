//! What is known of each transition, and what follows from it.

use super::trail::{Reason, Trail};
use crate::deductions::{
    CONTRADICTION, Deduction, Deductions, Knowledge, NOTHING_KNOWN, UNKNOWN, WEIGHTS,
};
use crate::problem::{Problem, Variable};

/// A transition that a variable is in, and its weight there.
type Use = (u32, Knowledge);

pub struct Transitions<'a> {
    deductions: &'a Deductions,
    /// For each variable.
    uses: Vec<Vec<Use>>,
    /// For each transition: its cells, and the values of those that have been followed.
    cells: Vec<[Variable; 10]>,
    knowledge: Vec<Knowledge>,
    /// Room for what follows from one variable, by transition.
    pending: Vec<(u32, Deduction)>,
}

impl<'a> Transitions<'a> {
    pub fn new(problem: &Problem, deductions: &'a Deductions) -> Self {
        let cells: Vec<_> = problem.transitions.iter().map(|it| it.cells).collect();
        let mut uses = vec![Vec::<Use>::new(); problem.variables as usize];
        for (number, cells) in (0..).zip(&cells) {
            for (&cell, weight) in cells.iter().zip(WEIGHTS) {
                match uses[cell as usize].last_mut() {
                    Some((last, sum)) if *last == number => *sum += weight,
                    _ => uses[cell as usize].push((number, weight)),
                }
            }
        }
        let (knowledge, pending) = (vec![NOTHING_KNOWN; cells.len()], vec![(0, 0); cells.len()]);
        Self { deductions, uses, cells, knowledge, pending }
    }

    /// Sets what follows from a variable's value, or else gives the transition that it breaks.
    #[inline]
    pub fn follow(&mut self, variable: Variable, trail: &mut Trail) -> Result<(), Reason> {
        let count = self.tell(variable, trail.value(variable) == Some(true));
        for &(number, mut deduction) in &self.pending[..count] {
            let knowledge = self.knowledge[number as usize];
            if deduction == CONTRADICTION {
                return Err(Reason::Transition(number, knowledge));
            }
            while deduction != 0 {
                let bit = deduction.trailing_zeros() as usize;
                deduction &= deduction - 1;
                let (place, is_alive) = (bit % 10, bit >= 10);
                let otherwise = knowledge - WEIGHTS[place] * (UNKNOWN - Knowledge::from(!is_alive));
                let (cell, reason) =
                    (self.cells[number as usize][place], Reason::Transition(number, otherwise));
                match trail.value(cell) {
                    None => trail.set(cell, is_alive, reason),
                    Some(value) if value != is_alive => return Err(reason),
                    Some(_) => {}
                }
            }
        }
        Ok(())
    }

    /// Tells a variable's transitions of its value, and counts the deductions that are then pending.
    /// Nobody can foresee which transitions have one, so it does not branch.
    #[inline]
    fn tell(&mut self, variable: Variable, is_alive: bool) -> usize {
        let (knowledge, pending) = (&mut self.knowledge[..], &mut self.pending[..]);
        let (change, mut count) = (UNKNOWN - Knowledge::from(is_alive), 0);
        for &(number, weight) in &self.uses[variable as usize] {
            knowledge[number as usize] -= weight * change;
            let deduction = self.deductions.from(knowledge[number as usize]);
            pending[count] = (number, deduction);
            count += usize::from(deduction != 0);
        }
        count
    }

    #[inline]
    pub fn forget(&mut self, variable: Variable, was_alive: bool) {
        let (knowledge, change) = (&mut self.knowledge[..], UNKNOWN - Knowledge::from(was_alive));
        for &(number, weight) in &self.uses[variable as usize] {
            knowledge[number as usize] += weight * change;
        }
    }

    /// Names enough of a transition's cells for some knowledge to break the rule.
    #[inline]
    pub fn explain(&self, number: u32, knowledge: Knowledge, mut name: impl FnMut(Variable)) {
        let (cells, mut places) = (&self.cells[number as usize], self.deductions.blame(knowledge));
        while places != 0 {
            name(cells[places.trailing_zeros() as usize]);
            places &= places - 1;
        }
    }
}
