//! The rule as clauses, in two ways.

use batsat::{Callbacks, Lit};
use life_domain::rule::Counts;

use super::clauses::{Clauses, literal, reaches};
use crate::deductions::Deductions;
use crate::problem::{CENTRE, DEAD, NEXT, Transition};

pub enum Encoding {
    /// For any rule: a clause against each least set of values that breaks it.
    Direct(Vec<Vec<(usize, bool)>>),
    /// For a rule that only counts: the neighbours are added up by pairs and fours.
    Sums { cases: Vec<Case>, cap: usize },
}

/// What becomes of a cell with from `least` to `most` neighbours.
pub struct Case {
    /// Absent if it does not matter.
    is_alive: Option<bool>,
    least: usize,
    most: usize,
    lives: bool,
}

const NEIGHBOURS: usize = 8;

impl Encoding {
    pub fn direct(deductions: &Deductions) -> Self {
        Self::Direct(deductions.forbidden())
    }

    pub fn sums(Counts { birth, survival }: Counts) -> Self {
        let mut cases = Vec::new();
        for lives in [false, true] {
            let [dead, alive] =
                [birth, survival].map(|counts| if lives { counts } else { !counts });
            for (is_alive, counts) in
                [(None, dead & alive), (Some(false), dead), (Some(true), alive)]
            {
                let has = |count: &usize| counts >> count & 1 == 1;
                let all: [usize; NEIGHBOURS + 1] = std::array::from_fn(|count| count);
                for span in all.split(|count| !has(count)).filter(|span| !span.is_empty()) {
                    let is_new = span.iter().any(|count| (dead & alive) >> count & 1 == 0);
                    if is_alive.is_none() || is_new {
                        cases.push(Case {
                            is_alive,
                            least: span[0],
                            most: span[span.len() - 1],
                            lives,
                        });
                    }
                }
            }
        }
        Self::Sums { cap: cases.iter().map(|case| case.least).max().unwrap_or(0).max(1), cases }
    }

    /// At the most, for one transition.
    pub fn clauses(&self) -> u64 {
        match self {
            Self::Direct(forbidden) => forbidden.len() as u64,
            Self::Sums { cap, .. } => 40 + 12 * *cap as u64,
        }
    }

    pub fn add(&self, transition: &Transition, clauses: &mut Clauses<impl Callbacks>) {
        let cells = transition.cells.map(literal);
        match self {
            Self::Direct(forbidden) => {
                for values in forbidden {
                    clauses.add(values.iter().map(|&(cell, is_alive)| cells[cell] ^ is_alive));
                }
            }
            Self::Sums { cases, cap } => {
                let count = count_neighbours(transition, *cap, clauses);
                for &Case { is_alive, least, most, lives } in cases {
                    let outside = [!reaches(&count, least), reaches(&count, most + 1)];
                    let other_state = is_alive.map(|is_alive| cells[CENTRE] ^ is_alive);
                    clauses
                        .add(outside.into_iter().chain(other_state).chain([cells[NEXT] ^ !lives]));
                }
            }
        }
    }
}

/// The pair above and below a cell serves three cells, and two such pairs together serve two.
fn count_neighbours(
    transition: &Transition,
    cap: usize,
    clauses: &mut Clauses<impl Callbacks>,
) -> Vec<Lit> {
    let number = |cell| if cell == DEAD { Vec::new() } else { vec![literal(cell)] };
    let cells = transition.cells.map(number);
    let pairs = [(0, 6), (1, 7), (2, 8), (3, 5)];
    let [west, own, east, sides] = pairs.map(|(a, b)| clauses.sum(&cells[a], &cells[b], cap));
    let (partner, other) = if transition.is_in_even_column { (east, west) } else { (west, east) };
    let (shared, rest) = (clauses.sum(&own, &partner, cap), clauses.sum(&other, &sides, cap));
    clauses.sum(&shared, &rest, cap)
}
