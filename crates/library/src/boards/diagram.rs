//! Any two-state rule as a decision diagram: a list of choices, each made by one of the nine cells.

#![expect(
    clippy::inline_always,
    reason = "loops must be inlined where their instructions are enabled"
)]

use life_domain::TwoStateRule;

/// The words that go through all the choices together.
const CHUNK: usize = 64;

pub struct Diagram {
    /// The cell that chooses, and the values that it chooses between.
    choices: Vec<[usize; 3]>,
    result: usize,
    /// Dead, alive, and then the outcome of each choice.
    values: Vec<[u64; CHUNK]>,
}

#[inline(always)]
pub fn choose(by: u64, if_clear: u64, if_set: u64) -> u64 {
    by & if_set | !by & if_clear
}

impl Diagram {
    pub fn of(rule: &TwoStateRule) -> Self {
        let mut choices = Vec::new();
        let result = value(rule, 0, 0, &mut choices);
        let mut values = vec![[0; CHUNK]; choices.len() + 2];
        values[1] = [u64::MAX; CHUNK];
        Self { choices, result, values }
    }

    /// `around` holds the nine cells of each neighbourhood, in reading order.
    #[inline(always)]
    pub fn apply(&mut self, around: [&[u64]; 9], next: &mut [u64]) {
        for (start, next) in (0..).step_by(CHUNK).zip(next.chunks_mut(CHUNK)) {
            for (index, &[cell, if_dead, if_alive]) in self.choices.iter().enumerate() {
                let (earlier, rest) = self.values.split_at_mut(index + 2);
                let options = earlier[if_dead].iter().zip(&earlier[if_alive]);
                for ((value, &by), (&dead, &alive)) in
                    rest[0].iter_mut().zip(&around[cell][start..]).zip(options)
                {
                    *value = choose(by, dead, alive);
                }
            }
            next.copy_from_slice(&self.values[self.result][..next.len()]);
        }
    }
}

/// The value that holds once the cells before `cell` are known to be `known`.
fn value(rule: &TwoStateRule, cell: usize, known: usize, choices: &mut Vec<[usize; 3]>) -> usize {
    if cell == 9 {
        return rule.lives(known).into();
    }
    let [if_dead, if_alive] = [0, 1].map(|bit| value(rule, cell + 1, 2 * known + bit, choices));
    if if_dead == if_alive {
        return if_dead;
    }
    let choice = [cell, if_dead, if_alive];
    2 + choices.iter().position(|&it| it == choice).unwrap_or_else(|| {
        choices.push(choice);
        choices.len() - 1
    })
}
