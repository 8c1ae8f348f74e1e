//! All that follows from knowing some of a transition's ten cells, as one table.

use life_domain::TwoStateRule;

use crate::problem::NEXT;

/// A digit in base 3 for each cell of a transition: dead, alive or [`UNKNOWN`].
pub type Knowledge = u16;

pub const UNKNOWN: Knowledge = 2;
pub const NOTHING_KNOWN: Knowledge = 3 * WEIGHTS[NEXT] - 1;
pub const WEIGHTS: [Knowledge; 10] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];

const ALL_CELLS: u32 = (1 << 10) - 1;

/// A bit for each unknown cell that must be dead, and ten bits higher for those that must live.
pub type Deduction = u32;

pub const CONTRADICTION: Deduction = Deduction::MAX;

pub struct Deductions(Vec<Deduction>);

impl Deductions {
    pub fn new(rule: &TwoStateRule) -> Self {
        // In the same bits, the values that each cell has in some way of filling in the rest.
        let mut possible = Vec::with_capacity(usize::from(NOTHING_KNOWN) + 1);
        let mut table = Vec::with_capacity(possible.capacity());
        let (mut alive, mut unknown) = (0u32, 0u32);
        for knowledge in 0..=usize::from(NOTHING_KNOWN) {
            let values = if let Some(&weight) = WEIGHTS.get(unknown.trailing_zeros() as usize) {
                let weight = usize::from(weight);
                possible[knowledge - weight] | possible[knowledge - 2 * weight]
            } else {
                let lives = rule.lives((alive.reverse_bits() >> (32 - NEXT)) as usize);
                if lives == (alive >> NEXT == 1) { alive << 10 | alive ^ ALL_CELLS } else { 0 }
            };
            let settled = (values ^ values >> 10) & unknown;
            possible.push(values);
            table.push(if values == 0 {
                CONTRADICTION
            } else {
                values & (settled << 10 | settled)
            });
            // The next number in base 3.
            let carried = 1 << unknown.trailing_ones();
            unknown = unknown & !(carried - 1) | alive & carried;
            alive ^= carried;
        }
        Self(table)
    }

    #[inline]
    pub fn from(&self, knowledge: Knowledge) -> Deduction {
        self.0[usize::from(knowledge)]
    }

    /// Each least set of cells and values that breaks the rule.
    pub fn forbidden(&self) -> Vec<Vec<(usize, bool)>> {
        let known = |knowledge: Knowledge| {
            let digits = WEIGHTS.map(|weight| knowledge / weight % 3).into_iter().enumerate();
            digits.filter(|&(_, digit)| digit != UNKNOWN)
        };
        let breaks = |knowledge| self.from(knowledge) == CONTRADICTION;
        let is_least = |&knowledge: &Knowledge| {
            let without =
                |(cell, digit): (usize, Knowledge)| knowledge + (UNKNOWN - digit) * WEIGHTS[cell];
            breaks(knowledge) && !known(knowledge).map(without).any(breaks)
        };
        let values = |knowledge| known(knowledge).map(|(cell, digit)| (cell, digit == 1)).collect();
        (0..=NOTHING_KNOWN).filter(is_least).map(values).collect()
    }
}
