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

pub struct Deductions {
    table: Vec<Deduction>,
    /// For knowledge that breaks the rule: a least set of its cells that does, a bit each.
    blames: Vec<u16>,
}

impl Deductions {
    pub fn new(rule: &TwoStateRule) -> Self {
        let mut table = vec![0; usize::from(NOTHING_KNOWN) + 1];
        fill_in(&mut table, WEIGHTS.len(), 0, rule);
        for entry in &mut table {
            let settled = (*entry ^ *entry >> 10) & *entry >> 20;
            let is_possible = *entry & (ALL_CELLS << 10 | ALL_CELLS) != 0;
            *entry = if is_possible { *entry & (settled << 10 | settled) } else { CONTRADICTION };
        }
        let mut blames = vec![0; table.len()];
        for knowledge in (0..table.len()).rev().filter(|&it| table[it] == CONTRADICTION) {
            let mut forgetting = (0..).zip(WEIGHTS.map(usize::from)).map(|(cell, weight)| {
                (cell, knowledge + (usize::from(UNKNOWN) - knowledge / weight % 3) * weight)
            });
            let known =
                forgetting.clone().filter(|it| it.1 > knowledge).fold(0, |all, it| all | 1 << it.0);
            let less =
                forgetting.find(|&(_, less)| less > knowledge && table[less] == CONTRADICTION);
            blames[knowledge] = less.map_or(known, |(_, less)| blames[less]);
        }
        Self { table, blames }
    }

    #[inline]
    pub fn from(&self, knowledge: Knowledge) -> Deduction {
        self.table[usize::from(knowledge)]
    }

    #[inline]
    pub fn blame(&self, knowledge: Knowledge) -> u16 {
        self.blames[usize::from(knowledge)]
    }

    /// Each least set of cells and values that breaks the rule.
    pub fn forbidden(&self) -> Vec<Vec<(usize, bool)>> {
        let known = |knowledge: Knowledge| {
            let digits = WEIGHTS.map(|weight| knowledge / weight % 3).into_iter().enumerate();
            digits.filter(|&(_, digit)| digit != UNKNOWN)
        };
        let is_least = |&knowledge: &Knowledge| {
            self.from(knowledge) == CONTRADICTION
                && self.blame(knowledge).count_ones() as usize == known(knowledge).count()
        };
        let values = |knowledge| known(knowledge).map(|(cell, digit)| (cell, digit == 1)).collect();
        (0..=NOTHING_KNOWN).filter(is_least).map(values).collect()
    }
}

/// Fills the part of the table in which all but the first `cells` are known, and those in `alive` live.
///
/// An entry gets the values that each cell has in some way of filling in the rest, in the bits of a
/// deduction, and ten bits higher still the cells that are unknown.
fn fill_in(table: &mut [u32], cells: usize, alive: u32, rule: &TwoStateRule) {
    let Some(cell) = cells.checked_sub(1) else {
        let lives = rule.lives((alive.reverse_bits() >> (32 - NEXT)) as usize);
        table[0] = if lives == (alive >> NEXT == 1) { alive << 10 | alive ^ ALL_CELLS } else { 0 };
        return;
    };
    let (if_dead, rest) = table.split_at_mut(WEIGHTS[cell].into());
    let (if_alive, if_unknown) = rest.split_at_mut(if_dead.len());
    fill_in(if_dead, cell, alive, rule);
    fill_in(if_alive, cell, alive | 1 << cell, rule);
    for (entry, (dead, live)) in if_unknown.iter_mut().zip(if_dead.iter().zip(&*if_alive)) {
        *entry = dead | live | 1 << (20 + cell);
    }
}
