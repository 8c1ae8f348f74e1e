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

pub struct Problem {
    pub variables: Variable,
    pub transitions: Vec<Transition>,
    /// In each of these lists, the two variables of some pair differ.
    pub differences: Vec<Vec<[Variable; 2]>>,
    /// The cells of the first generation that may live. They are the answer.
    pub answer: Vec<(Coordinates, Variable)>,
}

impl Problem {
    pub fn new() -> Self {
        Self {
            variables: ALIVE + 1,
            transitions: Vec::new(),
            differences: Vec::new(),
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
        self.differences.push(cells.map(|cell| [cell, DEAD]).collect());
    }

    pub fn live_cells(&self, is_alive: impl Fn(Variable) -> bool) -> Vec<Coordinates> {
        self.answer.iter().filter(|&&(_, cell)| is_alive(cell)).map(|&(at, _)| at).collect()
    }
}
