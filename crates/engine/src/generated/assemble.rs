//! Registers for a program's values. When they run out, the value that is needed last gives way.

use super::unroll::{Program, Step, Value};
use super::x86::{Address, Code, Operand, Pointer, Register};
use crate::circuit::{Basis, Gate};
use crate::vectors::Group;

/// The values that may wait in memory at once.
pub const SPILLS: usize = 60;

/// The program as a routine, unless it needs too many spills.
pub fn assemble(program: &Program, basis: Basis) -> Option<Vec<u8>> {
    let mut uses = vec![Vec::new(); program.steps.len()];
    let mut needed = Vec::new();
    for (value, step) in program.steps.iter().enumerate().rev() {
        if matches!(step, Step::Write { .. } | Step::NextRow { .. }) || !uses[value].is_empty() {
            step.inputs().iter().for_each(|&input| uses[input].push(value));
            needed.push(value);
        }
    }
    let code = Code::new(basis);
    let mut assembler = Assembler {
        held: vec![None; code.registers()],
        code,
        homes: vec![None; uses.len()],
        uses,
        free_spills: (0..SPILLS)
            .rev()
            .map(|it| (Pointer::Spills, it * size_of::<Group>()))
            .collect(),
        busy: Vec::new(),
    };
    for value in needed.into_iter().rev() {
        assembler.add(value, program.steps[value], basis)?;
    }
    Some(assembler.code.into_loop(program.advance))
}

struct Assembler {
    code: Code,
    /// By register.
    held: Vec<Option<Value>>,
    /// By value: where it is in memory, and the steps that still need it, the next one last.
    homes: Vec<Option<Address>>,
    uses: Vec<Vec<Value>>,
    free_spills: Vec<Address>,
    /// The inputs of the step in hand, which must keep their registers.
    busy: Vec<Value>,
}

impl Assembler {
    fn add(&mut self, value: Value, step: Step, basis: Basis) -> Option<()> {
        self.busy = step.inputs().to_vec();
        for &input in step.inputs() {
            self.uses[input].pop();
        }
        let result = match step {
            Step::Read { at, .. } => {
                self.homes[value] = Some(at);
                None
            }
            Step::NextRow { to, from } => {
                self.code.next_row(to, from);
                None
            }
            Step::Write { value, at } => {
                let from = self.in_register(value)?;
                self.code.store(from, at);
                None
            }
            Step::Shift { of, from_after } => {
                let (from, to) = (self.in_register(of)?, self.free_register()?);
                self.code.shift(to, from, from_after);
                Some(to)
            }
            Step::Rotate { of, from_after } => {
                let (from, to) = (self.in_register(of)?, self.free_register()?);
                self.code.rotate(to, from, from_after);
                Some(to)
            }
            Step::Gate(gate) if gate.inputs[1] == gate.inputs[2] => Some(self.gate_of_two(gate)?),
            Step::Gate(gate) if basis == Basis::ThreeInputs => Some(self.gate_of_three(gate)?),
            Step::Gate(_) => return None,
        };
        step.inputs().iter().for_each(|&input| self.release(input));
        if let Some(register) = result {
            self.held[register] = Some(value);
        }
        Some(())
    }

    fn gate_of_two(&mut self, gate: Gate) -> Option<Register> {
        let [a, b, _] = gate.inputs;
        let mut orders = [[a, b, b], [b, a, a]].map(|inputs| gate.reordered(inputs));
        // Only the second operand may be in memory.
        orders.sort_by_key(|gate| self.register_of(gate.inputs[0]).is_none());
        let Gate { inputs: [a, b, _], table } =
            orders.into_iter().find(|it| Code::has(it.table))?;
        let (first, second) = (self.in_register(a)?, self.operand(b)?);
        let to = self.last_used(a).or(self.last_used(b)).or_else(|| self.free_register())?;
        self.code.gate_of_two(table, to, first, second)?;
        Some(to)
    }

    /// The instruction overwrites its first operand, and only its last may be in memory.
    fn gate_of_three(&mut self, gate: Gate) -> Option<Register> {
        let mut inputs = gate.inputs;
        inputs.sort_by_key(|&it| (self.last_used(it).is_none(), self.register_of(it).is_none()));
        let [a, b, c] = inputs;
        let (first, second, third) = (self.in_register(a)?, self.in_register(b)?, self.operand(c)?);
        let to = self.last_used(a).or_else(|| self.free_register())?;
        if to != first {
            self.code.load(to, Operand::Register(first));
        }
        self.code.gate_of_three(gate.reordered(inputs).table, to, second, third);
        Some(to)
    }

    fn register_of(&self, value: Value) -> Option<Register> {
        self.held.iter().position(|&held| held == Some(value))
    }

    /// The register of a value that no later step needs.
    fn last_used(&self, value: Value) -> Option<Register> {
        self.register_of(value).filter(|_| self.uses[value].is_empty())
    }

    /// A value is read straight from memory unless it is needed again and a register is to spare.
    fn operand(&mut self, value: Value) -> Option<Operand> {
        let has_room = self.held.iter().filter(|held| held.is_none()).count() > 1;
        if self.register_of(value).is_some() || has_room && !self.uses[value].is_empty() {
            self.in_register(value).map(Operand::Register)
        } else {
            self.homes[value].map(Operand::Memory)
        }
    }

    fn in_register(&mut self, value: Value) -> Option<Register> {
        self.register_of(value).or_else(|| {
            let register = self.free_register()?;
            self.code.load(register, Operand::Memory(self.homes[value]?));
            self.held[register] = Some(value);
            Some(register)
        })
    }

    fn free_register(&mut self) -> Option<Register> {
        self.held.iter().position(Option::is_none).or_else(|| {
            let held = self.held.iter().flatten().filter(|value| !self.busy.contains(value));
            let value = *held.max_by_key(|&&value| self.uses[value].last())?;
            let register = self.register_of(value)?;
            if self.homes[value].is_none() {
                let home = *self.homes[value].insert(self.free_spills.pop()?);
                self.code.store(register, home);
            }
            self.held[register] = None;
            Some(register)
        })
    }

    fn release(&mut self, value: Value) {
        if let Some(register) = self.last_used(value) {
            self.held[register] = None;
        }
        let is_over = self.uses[value].is_empty();
        self.free_spills.extend(self.homes[value].take_if(|it| is_over && it.0 == Pointer::Spills));
    }
}
