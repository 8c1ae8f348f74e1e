//! A circuit laid over several rows, as one straight run of steps in which nothing is done twice.

use rustc_hash::FxHashMap;

use super::x86::{Address, Pointer};
use crate::circuit::{Circuit, Gate};
use crate::vectors::Group;

/// The number of the step that makes a vector.
pub type Value = usize;

const GROUP: usize = size_of::<Group>();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// A vector in memory. The row tells apart those that a pointer reaches in turn.
    Read {
        at: Address,
        row: usize,
    },
    Gate(Gate),
    /// Each bit becomes the one after it in its lane, or the one before.
    Shift {
        of: Value,
        from_after: bool,
    },
    /// The same for whole lanes.
    Rotate {
        of: Value,
        from_after: bool,
    },
    Write {
        value: Value,
        at: Address,
    },
    /// Points `to` one row below `from`.
    NextRow {
        to: Pointer,
        from: Pointer,
    },
}

impl Step {
    pub fn inputs(&self) -> &[Value] {
        match self {
            Self::Gate(gate) => &gate.inputs,
            Self::Shift { of, .. } | Self::Rotate { of, .. } | Self::Write { value: of, .. } => {
                std::slice::from_ref(of)
            }
            Self::Read { .. } | Self::NextRow { .. } => &[],
        }
    }
}

/// One turn of a loop.
#[derive(Default)]
pub struct Program {
    pub steps: Vec<Step>,
    /// The bytes from one turn's cells to the next one's.
    pub advance: usize,
    known: FxHashMap<Step, Value>,
}

/// A column of `height` vectors, from the three columns that start one row higher.
pub fn rows(circuit: &Circuit, height: usize, vectors_per_group: usize) -> Program {
    let mut program = Program { advance: GROUP / vectors_per_group, ..Program::default() };
    let (mut window, mut source, mut target) = (Vec::new(), Pointer::From, Pointer::To);
    for row in 0..height + 2 {
        if row > 0 {
            let to = Pointer::ROWS[row % 3];
            program.steps.push(Step::NextRow { to, from: std::mem::replace(&mut source, to) });
        }
        window.push([0, 1, 2].map(|x| program.add(Step::Read { at: (source, x * GROUP), row })));
        if row > 2 {
            let to = Pointer::Written;
            program.steps.push(Step::NextRow { to, from: std::mem::replace(&mut target, to) });
        }
        if let Some(&around) = window.last_chunk() {
            let value = program.apply(circuit, around, row);
            program.steps.push(Step::Write { value, at: (target, GROUP) });
        }
    }
    program
}

/// A pair of squares: see [`crate::kernel::square`].
pub fn squares(circuit: &Circuit, vectors_per_group: usize) -> Program {
    let mut program = Program { advance: 4 * GROUP, ..Program::default() };
    for start in (0..GROUP).step_by(GROUP / vectors_per_group) {
        for quarter in 0..4 {
            let around = [3, 4, 5].map(|row| {
                let row = quarter + row;
                let of = program
                    .add(Step::Read { at: (Pointer::From, start + row % 4 * GROUP), row: 0 });
                let [west, east] =
                    [false, true].map(|from_after| program.add(Step::Shift { of, from_after }));
                [west, of, east].map(|of| match row {
                    4..8 => of,
                    _ => program.add(Step::Rotate { of, from_after: row == 8 }),
                })
            });
            let value = program.apply(circuit, around, quarter);
            program.steps.push(Step::Write { value, at: (Pointer::To, start + quarter * GROUP) });
        }
    }
    program
}

impl Program {
    fn apply(&mut self, circuit: &Circuit, mut around: [[Value; 3]; 3], row: usize) -> Value {
        if circuit.is_flippable && row % 2 == 1 {
            around.reverse();
        }
        let mut values = around.concat();
        for gate in &circuit.gates {
            values.push(self.add_gate(Gate { inputs: gate.inputs.map(|it| values[it]), ..*gate }));
        }
        values[circuit.output]
    }

    /// A gate on rotated vectors is the rotation of a gate that the same row has anyway.
    fn add_gate(&mut self, gate: Gate) -> Value {
        let gate = gate.simplest();
        if let Some(value) = gate.as_wire() {
            return value;
        }
        for from_after in [false, true] {
            let unrotated = |value: Value| match self.steps[value] {
                Step::Rotate { of, from_after: direction } if direction == from_after => Some(of),
                _ => None,
            };
            if let [Some(a), Some(b), Some(c)] = gate.inputs.map(unrotated) {
                let of = self.add_gate(Gate { inputs: [a, b, c], ..gate });
                return self.add(Step::Rotate { of, from_after });
            }
        }
        self.add(Step::Gate(gate))
    }

    fn add(&mut self, step: Step) -> Value {
        *self.known.entry(step).or_insert_with(|| {
            self.steps.push(step);
            self.steps.len() - 1
        })
    }
}
