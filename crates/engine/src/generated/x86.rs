//! The bytes of the dozen instructions that a routine needs, as volume 2 of Intel's manual has them.
//!
//! They are written here because the assembler crates either lack AVX-512 or take longer to build
//! than this whole crate.

use crate::circuit::{Basis, Gate};

/// The number of a vector register.
pub type Register = usize;

/// The general registers, by their numbers. A routine's caller expects none of them to be kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pointer {
    Written = 0,
    To = 6,
    From = 7,
    Spills = 8,
    FirstRow = 9,
    SecondRow = 10,
    ThirdRow = 11,
}

impl Pointer {
    pub const ROWS: [Self; 3] = [Self::FirstRow, Self::SecondRow, Self::ThirdRow];
}

/// The register of the third argument.
const STRIDE: u8 = 2;

/// A pointer, and the bytes after it.
pub type Address = (Pointer, usize);

#[derive(Clone, Copy)]
pub enum Operand {
    Register(Register),
    Memory(Address),
}

/// An opcode map, and the opcode in it.
type Opcode = [u8; 2];

const VMOVDQA_LOAD: Opcode = [1, 0x6f];
const VMOVDQA_STORE: Opcode = [1, 0x7f];
const SHIFT_BY_CONSTANT: Opcode = [1, 0x72];
const VALIGND: Opcode = [3, 0x03];
const VPALIGNR: Opcode = [3, 0x0f];
const VPTERNLOGD: Opcode = [3, 0x25];
const VPERM2I128: Opcode = [3, 0x46];

fn opcode_of(table: u8) -> Option<Opcode> {
    match table {
        Gate::AND => Some([1, 0xdb]),
        Gate::SECOND_ONLY => Some([1, 0xdf]),
        Gate::OR => Some([1, 0xeb]),
        // A gate that is never on has the same signal for both inputs.
        Gate::XOR | 0 => Some([1, 0xef]),
        _ => None,
    }
}

pub struct Code {
    bytes: Vec<u8>,
    is_avx512: bool,
}

#[expect(clippy::cast_possible_truncation, reason = "registers and offsets are small numbers")]
impl Code {
    pub fn new(basis: Basis) -> Self {
        Self { bytes: Vec::new(), is_avx512: basis == Basis::ThreeInputs }
    }

    pub fn registers(&self) -> usize {
        if self.is_avx512 { 32 } else { 16 }
    }

    /// Whether a gate of two inputs is an instruction.
    pub fn has(table: u8) -> bool {
        opcode_of(table).is_some()
    }

    pub fn load(&mut self, to: Register, from: Operand) {
        self.vector(VMOVDQA_LOAD, to, 0, from, None);
    }

    pub fn store(&mut self, from: Register, to: Address) {
        self.vector(VMOVDQA_STORE, from, 0, Operand::Memory(to), None);
    }

    pub fn gate_of_two(&mut self, table: u8, to: Register, a: Register, b: Operand) -> Option<()> {
        opcode_of(table).map(|opcode| self.vector(opcode, to, a, b, None))
    }

    /// The result replaces `a`.
    pub fn gate_of_three(&mut self, table: u8, a: Register, b: Register, c: Operand) {
        self.vector(VPTERNLOGD, a, b, c, Some(table));
    }

    pub fn shift(&mut self, to: Register, from: Register, from_after: bool) {
        let direction = if from_after { 2 } else { 6 };
        self.vector(SHIFT_BY_CONSTANT, direction, to, Operand::Register(from), Some(1));
    }

    /// `to` is another register than `from`.
    pub fn rotate(&mut self, to: Register, from: Register, from_after: bool) {
        let source = Operand::Register(from);
        if self.is_avx512 {
            return self.vector(VALIGND, to, from, source, Some(if from_after { 1 } else { 15 }));
        }
        self.vector(VPERM2I128, to, from, source, Some(1));
        if from_after {
            self.vector(VPALIGNR, to, to, source, Some(4));
        } else {
            self.vector(VPALIGNR, to, from, Operand::Register(to), Some(12));
        }
    }

    /// `lea to, [from + stride]`
    pub fn next_row(&mut self, to: Pointer, from: Pointer) {
        let (to, from) = (to as u8, from as u8);
        let prefix = 0x48 | to >> 3 << 2 | from >> 3;
        self.bytes.extend([prefix, 0x8d, (to & 7) << 3 | 0b100, STRIDE << 3 | from & 7]);
    }

    /// Ends the routine, which goes round once for each turn, `advance` bytes further each time.
    pub fn into_loop(mut self, advance: usize) -> Vec<u8> {
        const ADD: [u8; 2] = [0x48, 0x81];
        const COUNT_DOWN_AND_JUMP: [u8; 5] = [0x48, 0xff, 0xc9, 0x0f, 0x85];
        const VZEROUPPER_AND_RETURN: [u8; 4] = [0xc5, 0xf8, 0x77, 0xc3];
        for pointer in [Pointer::From, Pointer::To] {
            self.bytes.extend(ADD.into_iter().chain([0xc0 | pointer as u8]));
            self.bytes.extend((advance as u32).to_le_bytes());
        }
        self.bytes.extend(COUNT_DOWN_AND_JUMP);
        self.bytes.extend((self.bytes.len() as u32 + 4).wrapping_neg().to_le_bytes());
        self.bytes.extend(VZEROUPPER_AND_RETURN);
        self.bytes
    }

    /// An instruction on whole vectors of 32-bit lanes, with an EVEX prefix or a VEX prefix.
    fn vector(
        &mut self,
        [map, opcode]: Opcode,
        a: Register,
        b: Register,
        c: Operand,
        constant: Option<u8>,
    ) {
        let (mode, last) = match c {
            Operand::Register(register) => (0b11, register as u8),
            Operand::Memory((pointer, _)) => (0b10, pointer as u8),
        };
        // The prefixes hold their bits of the registers' numbers inverted.
        let (a, b) = (a as u8, b as u8);
        let high_bits = (!a & 8) << 4 | (!last & 0x18) << 2 | map;
        let second = (!b & 15) << 3 | 0b101;
        if self.is_avx512 {
            self.bytes.extend([0x62, high_bits | !a & 16, second, 0x40 | (!b & 16) >> 1]);
        } else {
            self.bytes.extend([0xc4, high_bits, second]);
        }
        self.bytes.extend([opcode, mode << 6 | (a & 7) << 3 | last & 7]);
        if let Operand::Memory((_, offset)) = c {
            self.bytes.extend((offset as u32).to_le_bytes());
        }
        self.bytes.extend(constant);
    }
}
