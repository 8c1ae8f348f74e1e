//! A search as unknown cells and what must hold between them.

use life_domain::Coordinates;

/// One or more cells that are all alive or all dead. Solvers take them roughly in this order.
pub type Variable = u32;

/// Two variables whose values are given.
pub const DEAD: Variable = 0;
pub const ALIVE: Variable = 1;

/// The place of the cell itself in a transition, and of what it becomes.
pub const CENTRE: usize = 4;
pub const NEXT: usize = 9;

/// A cell obeys the rule.
#[derive(Clone, Copy)]
pub struct Transition {
    /// Its neighbourhood in reading order, and then the cell a generation later.
    pub cells: [Variable; 10],
    pub is_in_even_column: bool,
}

pub type Pairs = Vec<[Variable; 2]>;

pub struct Problem {
    pub variables: Variable,
    pub transitions: Vec<Transition>,
    /// In each of these lists, the two variables of some pair differ.
    pub differences: Vec<Pairs>,
    /// In the first pair of each of these that differs, it may be taken that the first one lives.
    /// Any other answer is an image of one that has that.
    pub orders: Vec<Pairs>,
    /// The cells of the first generation that may live. They are the answer.
    pub answer: Vec<(Coordinates, Variable)>,
}

impl Problem {
    pub fn new() -> Self {
        Self {
            variables: ALIVE + 1,
            transitions: Vec::new(),
            differences: Vec::new(),
            orders: Vec::new(),
            answer: Vec::new(),
        }
    }

    pub fn new_variable(&mut self) -> Variable {
        self.variables += 1;
        self.variables - 1
    }

    /// The cell at `at`, among those of `generation`, becomes `next`.
    pub fn require_transition(
        &mut self,
        at: Coordinates,
        generation: impl Fn(Coordinates) -> Variable,
        next: Variable,
    ) {
        let mut seen = at.neighbourhood().map(generation);
        let cells = std::array::from_fn(|_| seen.next().unwrap_or(next));
        if cells != [DEAD; 10] {
            self.transitions.push(Transition { cells, is_in_even_column: at.x % 2 == 0 });
        }
    }

    pub fn require_one_alive(&mut self, cells: impl Iterator<Item = Variable>) {
        self.require_difference(cells.map(|cell| [cell, DEAD]));
    }

    pub fn require_difference(&mut self, pairs: impl Iterator<Item = [Variable; 2]>) {
        self.differences.push(in_order(pairs));
    }

    /// Every order has to go through the same cells first in its pairs.
    pub fn allow_order(&mut self, pairs: impl Iterator<Item = [Variable; 2]>) {
        self.orders.push(in_order(pairs));
    }

    pub fn live_cells(&self, is_alive: impl Fn(Variable) -> bool) -> Vec<Coordinates> {
        self.answer.iter().filter(|&&(_, cell)| is_alive(cell)).map(|&(at, _)| at).collect()
    }
}

/// The pairs that can differ, each once, by their first variables.
fn in_order(pairs: impl Iterator<Item = [Variable; 2]>) -> Pairs {
    let mut pairs: Pairs = pairs.filter(|[one, other]| one != other).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
