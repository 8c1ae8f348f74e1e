//! The problem as clauses, for a SAT solver that learns from each dead end.

mod clauses;
mod encoding;

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use crate::problem::Problem;
use crate::solver::{Outcome, Shared, Solver};
use clauses::Clauses;
pub use encoding::Encoding;

/// A decision counts as this many steps of the depth-first solver, which is a few times what it
/// takes. In a box that solver is usually the quicker, and so gets most of the time.
const EFFORT_OF_A_DECISION: u64 = 64;

/// The decisions between looks at what the solvers share, and the dead ends between reports.
const BATCH: u64 = 64;

/// The memory for a clause of a few literals, and for a learnt one to go with it.
pub const BYTES_PER_CLAUSE: u64 = 160;

pub struct Sat<'a> {
    problem: Problem,
    encoding: &'a Encoding,
    clauses: Clauses<Supervisor<'a>>,
    /// How many of the transitions are clauses so far.
    encoded: usize,
    /// The answer's population in unary, once it has been limited.
    population: Vec<Lit>,
}

/// Tells the solver when to pause.
struct Supervisor<'a> {
    shared: &'a Shared<'a>,
    decisions_left: Cell<u64>,
    max_population: usize,
    dead_ends: u64,
}

impl<'a> Sat<'a> {
    /// Each `variant` searches in another way.
    pub fn new(
        problem: Problem,
        encoding: &'a Encoding,
        shared: &'a Shared<'a>,
        variant: u16,
    ) -> Self {
        let options = SolverOpts {
            random_seed: 1970.0 + f64::from(variant),
            rnd_init_act: variant > 1,
            restart_first: [100, 400, 32][usize::from(variant % 3)],
            ..SolverOpts::default()
        };
        let supervisor = Supervisor {
            shared,
            decisions_left: Cell::new(0),
            max_population: usize::MAX,
            dead_ends: 0,
        };
        let mut clauses = Clauses::new(batsat::Solver::new(options, supervisor), problem.variables);
        problem.differences.iter().for_each(|pairs| clauses.require_difference(pairs));
        Self { problem, encoding, clauses, encoded: 0, population: Vec::new() }
    }

    /// Says whether it got to the end.
    fn encode(&mut self) -> bool {
        for transition in &self.problem.transitions[self.encoded..] {
            if self.clauses.solver.cb().shared.is_over() {
                return false;
            }
            self.encoding.add(transition, &mut self.clauses);
            self.encoded += 1;
        }
        true
    }

    fn limit_population(&mut self, most: usize) {
        if most >= self.problem.answer.len() {
            return;
        }
        if self.population.is_empty() {
            let cells = self.problem.answer.iter().map(|&(_, cell)| clauses::literal(cell));
            self.population = self.clauses.at_least(&cells.collect::<Vec<_>>(), most + 1);
        }
        self.clauses.add([!self.population[most]]);
    }

    fn take_answer(&mut self) -> Outcome {
        let solver = &self.clauses.solver;
        let is_alive = |cell| solver.value_lit(clauses::literal(cell)) == lbool::TRUE;
        let found = self.problem.live_cells(is_alive);
        let cells = self.problem.answer.iter();
        let another: Vec<_> = cells.map(|&(_, it)| clauses::literal(it) ^ is_alive(it)).collect();
        self.clauses.add(another);
        Outcome::Found(found)
    }
}

impl Solver for Sat<'_> {
    fn advance(&mut self, effort: u64) -> Outcome {
        if !self.encode() {
            return Outcome::Paused;
        }
        let supervisor = self.clauses.solver.cb_mut();
        let most = supervisor.shared.max_population();
        supervisor.max_population = most;
        supervisor.decisions_left.set(effort / EFFORT_OF_A_DECISION);
        self.limit_population(most);
        match self.clauses.solver.solve_limited(&[]) {
            verdict if verdict == lbool::TRUE => self.take_answer(),
            verdict if verdict == lbool::FALSE => Outcome::Exhausted,
            _ => Outcome::Paused,
        }
    }
}

impl Callbacks for Supervisor<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.dead_ends += 1;
            if self.dead_ends.is_multiple_of(BATCH) {
                self.shared.count_dead_ends(BATCH);
            }
        }
    }

    fn stop(&self) -> bool {
        let left = self.decisions_left.get();
        let is_called_off =
            || self.shared.is_over() || self.shared.max_population() < self.max_population;
        let stops = left == 0 || left.is_multiple_of(BATCH) && is_called_off();
        self.decisions_left.set(if stops { 0 } else { left - 1 });
        stops
    }
}
