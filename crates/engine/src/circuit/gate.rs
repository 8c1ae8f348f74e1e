//! Functions of three bits, and what each costs in instructions.
//!
//! No gate gives a one from three zeros. So none needs a negation, which AVX2 does not have.

use std::sync::LazyLock;

pub type Signal = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    pub inputs: [Signal; 3],
    /// Bit 4a + 2b + c is the output for the inputs a, b and c.
    pub table: u8,
}

/// The tables of the gates that pass on one input.
pub const A: u8 = 0b1111_0000;
pub const B: u8 = 0b1100_1100;
pub const C: u8 = 0b1010_1010;

impl Gate {
    /// The tables of the gates that are one instruction on any CPU.
    pub const AND: u8 = A & B;
    pub const OR: u8 = A | B;
    pub const XOR: u8 = A ^ B;
    pub const SECOND_ONLY: u8 = !A & B;

    pub fn of_two(table: u8, a: Signal, b: Signal) -> Self {
        Self { inputs: [a, b, b], table }
    }

    /// The output for each bit of some words.
    #[inline(always)]
    pub fn apply(&self, [a, b, c]: [u64; 3]) -> u64 {
        let row = |row: u8| u64::from(self.table >> row & 1).wrapping_neg();
        let choose = |by: u64, if_off: u64, if_on: u64| if_off ^ by & (if_off ^ if_on);
        let half =
            |at| choose(b, choose(c, row(at), row(at + 1)), choose(c, row(at + 2), row(at + 3)));
        choose(a, half(0), half(4))
    }

    /// The same function with its inputs in another order. All that matter must be among them.
    pub fn reordered(self, inputs: [Signal; 3]) -> Self {
        let column =
            |input| inputs.iter().position(|&it| it == input).map_or(0, |at| [A, B, C][at]);
        Self { inputs, table: self.apply(self.inputs.map(|it| column(it).into())).to_le_bytes()[0] }
    }

    /// The same on just the inputs that matter, in rising order, with the last one repeated.
    pub fn simplest(self) -> Self {
        let Self { inputs, table } = self.reordered(self.inputs);
        let matters =
            [(table ^ table << 4) & A, (table ^ table << 2) & B, (table ^ table << 1) & C];
        let mut kept = [0, 1, 2].map(|at| if matters[at] == 0 { Signal::MAX } else { inputs[at] });
        kept.sort_unstable();
        let last = kept.into_iter().rfind(|&it| it != Signal::MAX).unwrap_or(inputs[0]);
        self.reordered(kept.map(|input| input.min(last)))
    }

    /// The input that a simplest gate only passes on.
    pub fn as_wire(self) -> Option<Signal> {
        (self.table == A).then_some(self.inputs[0])
    }
}

/// The gates that are one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// AVX2 has and, or, exclusive or, and and-not.
    TwoInputs,
    /// AVX-512 has them all.
    ThreeInputs,
}

impl Basis {
    /// The length of a circuit that is as slow as the table lookup.
    pub fn lookup_cost(self) -> usize {
        match self {
            Self::TwoInputs => 130,
            Self::ThreeInputs => 55,
        }
    }
}

/// A shortest formula for a table: a gate of two inputs, applied to the outputs of two other tables.
#[derive(Clone, Copy)]
pub struct Formula {
    pub gates: u8,
    pub last: u8,
    pub parts: [u8; 2],
}

impl Formula {
    pub fn of(table: u8) -> Self {
        static ALL: LazyLock<[Formula; 256]> = LazyLock::new(shortest_formulas);
        ALL[usize::from(table)]
    }
}

fn shortest_formulas() -> [Formula; 256] {
    let mut all = [Formula { gates: u8::MAX, last: 0, parts: [0; 2] }; 256];
    let mut by_length = vec![vec![A, B, C]];
    for input in [A, B, C] {
        all[usize::from(input)].gates = 0;
    }
    for gates in 1..8 {
        let mut found = Vec::new();
        for (firsts, seconds) in by_length.iter().zip(by_length.iter().rev()) {
            for (a, b) in firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| (a, b))) {
                let lasts = [Gate::XOR, Gate::AND, Gate::OR, Gate::SECOND_ONLY];
                for (last, table) in lasts.into_iter().zip([a ^ b, a & b, a | b, !a & b]) {
                    if all[usize::from(table)].gates > gates {
                        all[usize::from(table)] = Formula { gates, last, parts: [a, b] };
                        found.push(table);
                    }
                }
            }
        }
        by_length.push(found);
    }
    all
}
