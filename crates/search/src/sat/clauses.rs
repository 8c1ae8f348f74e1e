//! Clauses for differences and sums.
//!
//! Numbers are unary: the literal at index i says that the number is more than i.

use batsat::{Callbacks, Lit, Solver, SolverInterface, Var, lbool};
use rustc_hash::FxHashMap;

use crate::problem::{ALIVE, DEAD, Variable};

pub struct Clauses<C: Callbacks> {
    pub solver: Solver<C>,
    /// Sums by their terms, so that neighbouring cells share them, and what is learnt of them.
    sums: FxHashMap<[Vec<Lit>; 2], Vec<Lit>>,
    clause: Vec<Lit>,
}

/// That the variable is alive.
pub fn literal(variable: Variable) -> Lit {
    Lit::new(Var::unsafe_from_idx(variable), true)
}

/// That a number is at least `least`.
pub fn reaches(number: &[Lit], least: usize) -> Lit {
    let digit = |index| number.get(index).copied().unwrap_or(literal(DEAD));
    least.checked_sub(1).map_or(literal(ALIVE), digit)
}

impl<C: Callbacks> Clauses<C> {
    pub fn new(mut solver: Solver<C>, variables: Variable) -> Self {
        for _ in 0..variables {
            solver.new_var_default();
        }
        for given in [!literal(DEAD), literal(ALIVE)] {
            solver.add_clause_reuse(&mut vec![given]);
        }
        Self { solver, sums: FxHashMap::default(), clause: Vec::new() }
    }

    /// One of these holds.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        for literal in literals {
            match self.solver.value_lvl_0(literal) {
                value if value == lbool::TRUE => return,
                value if value == lbool::FALSE => {}
                _ => self.clause.push(literal),
            }
        }
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn new_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn require_difference(&mut self, pairs: &[[Variable; 2]]) {
        let mut differs = |&[one, other]: &[Variable; 2]| {
            if other == DEAD {
                return literal(one);
            }
            let differs = self.new_literal();
            self.add([!differs, literal(one), literal(other)]);
            self.add([!differs, !literal(one), !literal(other)]);
            differs
        };
        let some: Vec<_> = pairs.iter().map(&mut differs).collect();
        self.add(some);
    }

    /// The sum of two numbers, counted up to `cap`, which must be the same in every call.
    pub fn sum(&mut self, one: &[Lit], other: &[Lit], cap: usize) -> Vec<Lit> {
        let mut terms = [one, other].map(<[Lit]>::to_vec);
        terms.sort_unstable();
        if terms[0].is_empty() {
            return std::mem::take(&mut terms[1]);
        }
        if let Some(sum) = self.sums.get(&terms) {
            return sum.clone();
        }
        let sum = self.at_least_sum(one, other, cap);
        for i in 0..=one.len() {
            for j in (0..=other.len()).take(sum.len().saturating_sub(i)) {
                self.add([reaches(one, i + 1), reaches(other, j + 1), !reaches(&sum, i + j + 1)]);
            }
        }
        self.sums.insert(terms, sum.clone());
        sum
    }

    /// A number that is at least the count of the literals that hold, up to `cap`.
    pub fn at_least(&mut self, literals: &[Lit], cap: usize) -> Vec<Lit> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let halves = <[_; 2]>::from(literals.split_at(literals.len() / 2));
        let [one, other] = halves.map(|half| self.at_least(half, cap));
        self.at_least_sum(&one, &other, cap)
    }

    fn at_least_sum(&mut self, one: &[Lit], other: &[Lit], cap: usize) -> Vec<Lit> {
        let sum: Vec<_> =
            (0..cap.min(one.len() + other.len())).map(|_| self.new_literal()).collect();
        for i in 0..=one.len() {
            for j in (0..=other.len()).take((sum.len() + 1).saturating_sub(i)) {
                self.add([!reaches(one, i), !reaches(other, j), reaches(&sum, i + j)]);
            }
        }
        sum
    }
}
