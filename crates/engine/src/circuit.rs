//! A short circuit of logic gates for any two-state rule.
//!
//! Adders count the neighbours. `draft` adds gates until the rule is right: first those of the
//! nearest B/S rule, and then the corrections. `shrink` rewires that draft at random, and keeps what
//! is no longer. Every signal is known on all 512 neighbourhoods throughout, as a [`Truth`].

mod draft;
mod gate;
mod network;
mod shrink;
mod truth;

use life_domain::TwoStateRule;

pub use gate::{Basis, Gate, Signal};
use truth::Truth;

/// The first signals are the cells of the neighbourhood, in reading order.
pub const CELLS: usize = 9;

pub struct Circuit {
    /// Each makes the next signal from earlier ones.
    pub gates: Vec<Gate>,
    pub output: Signal,
    /// Whether it is right upside down too. Two rows that face each other can then share gates.
    pub is_flippable: bool,
    /// For each cell, roughly.
    pub instructions: usize,
}

impl Circuit {
    /// For a rule that gives no birth out of nothing. Absent if a table lookup would be faster.
    pub fn of(rule: &TwoStateRule, basis: Basis) -> Option<Self> {
        let truth = Truth::from_fn(|index| rule.lives(index));
        let is_flippable = truth
            == Truth::from_fn(|index| rule.lives(index >> 6 | index & 0o70 | (index & 7) << 6));
        let network = shrink::shrink(draft::draft(truth, basis, is_flippable)?);
        let (gates, instructions) = (network.gates(), network.instructions());
        let circuit = Self { gates, output: network.output, is_flippable, instructions };
        (instructions < basis.lookup_cost() && circuit.truth() == truth).then_some(circuit)
    }

    /// What it gives for every neighbourhood.
    fn truth(&self) -> Truth {
        let mut signals: Vec<_> = (0..CELLS).map(Truth::of_cell).collect();
        for gate in &self.gates {
            signals.push(Truth::of_gate(gate, &signals));
        }
        signals[self.output]
    }
}

#[cfg(test)]
mod tests {
    use life_domain::rule::{Counts, RuleSpec};
    use proptest::prelude::*;

    use super::*;

    const BASES: [Basis; 2] = [Basis::TwoInputs, Basis::ThreeInputs];

    fn check(rule: &TwoStateRule, basis: Basis) {
        let circuit = Circuit::of(rule, basis).unwrap_or_else(|| panic!("{rule} has no circuit"));
        for index in 0..512 {
            let mut signals: Vec<_> = (0..CELLS).map(|cell| index >> (8 - cell) & 1).collect();
            for Gate { inputs: [a, b, c], table } in &circuit.gates {
                let row = signals[*a] << 2 | signals[*b] << 1 | signals[*c];
                signals.push(usize::from(table >> row & 1));
            }
            assert_eq!(signals[circuit.output] == 1, rule.lives(index), "{rule} at {index}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(12))]

        #[test]
        fn every_counting_rule_has_a_circuit(birth in 0..256u16, survival in 0..512u16) {
            for basis in BASES {
                check(&TwoStateRule::totalistic(Counts { birth: birth << 1, survival }), basis);
            }
        }
    }

    #[test]
    fn so_have_smaller_neighbourhoods_and_rules_with_a_few_exceptions() {
        for text in ["B/S", "B/S012345678", "B2/S34H", "B13/S012V", "W30", "B3/S2-i34q"] {
            for basis in BASES {
                check(text.parse::<RuleSpec>().unwrap().rule.as_two_state().unwrap(), basis);
            }
        }
    }

    #[test]
    fn an_arbitrary_table_is_left_to_the_lookup() {
        let mut random = fastrand::Rng::with_seed(1);
        let table: Vec<_> = (0..512).map(|index| index > 0 && random.bool()).collect();
        assert!(Circuit::of(&TwoStateRule::from_fn(|it| table[it]), Basis::TwoInputs).is_none());
    }
}
