//! Machine code for one rule, made while the program runs.
//!
//! `unroll` lays the rule's [`Circuit`] over a few rows, or over a square, so that neighbours share
//! their gates. `assemble` gives each value a register, and `x86` turns instructions into bytes.
//! The code is written to pages that cannot run, which then become pages that cannot be written.

mod assemble;
mod unroll;
mod x86;

use std::mem::MaybeUninit;

use fearless_simd::Level;
use life_domain::TwoStateRule;
use memmap2::{Mmap, MmapMut};

use crate::circuit::{Basis, Circuit};
use crate::offer::roughly;
use crate::vectors::Group;
use assemble::{SPILLS, assemble};

/// The rows that one routine steps. A slab takes the tallest that fit, one after another.
const HEIGHTS: [usize; 5] = [16, 10, 4, 2, 1];

/// `from`, `to`, the bytes from one row to the next, the turns of its loop, and room for spills.
type Routine = unsafe extern "sysv64" fn(*const Group, *mut Group, usize, usize, *mut Group);

pub struct Generated {
    code: Mmap,
    /// Where the routine for each of the [`HEIGHTS`] starts. That for squares comes first.
    rows: [usize; HEIGHTS.len()],
    vectors_per_group: usize,
    slowness: f64,
}

impl Generated {
    /// Absent if the CPU has no AVX2, the rule no short circuit, or the system refuses new code.
    pub fn new(rule: &TwoStateRule, level: Level) -> Option<Self> {
        let (basis, vectors_per_group) = match level {
            Level::Avx512(_) => (Basis::ThreeInputs, 1),
            Level::Avx2(_) => (Basis::TwoInputs, 2),
            _ => return None,
        };
        let circuit = Circuit::of(rule, basis)?;
        log::debug!("the rule has a circuit of {} instructions", circuit.instructions);
        let mut bytes = assemble(&unroll::squares(&circuit, vectors_per_group), basis)?;
        let mut rows = [0; HEIGHTS.len()];
        for (start, height) in rows.iter_mut().zip(HEIGHTS) {
            *start = bytes.len();
            bytes.extend(assemble(&unroll::rows(&circuit, height, vectors_per_group), basis)?);
        }
        let mut pages = MmapMut::map_anon(bytes.len()).ok()?;
        pages.copy_from_slice(&bytes);
        let slowness = 0.3 + 7.0 * roughly(circuit.instructions) / roughly(basis.lookup_cost());
        Some(Self { code: pages.make_exec().ok()?, rows, vectors_per_group, slowness })
    }

    /// How many times as long as Life it takes, roughly.
    pub fn slowness(&self) -> f64 {
        self.slowness
    }

    #[expect(unsafe_code, reason = "it runs generated code")]
    pub fn step_rows(&self, mut from: &[Group], mut to: &mut [Group], stride: usize) {
        assert!(stride > 2 && from.len() >= to.len() + 2 * stride);
        for (start, height) in self.rows.into_iter().zip(HEIGHTS) {
            while let Some(rows) = to.split_off_mut(..height * stride) {
                let turns = (stride - 2) * self.vectors_per_group;
                // SAFETY: it writes all but the end groups of `height` rows, and reads two rows more.
                unsafe { self.run(start, from, rows, stride, turns) };
                from = &from[height * stride..];
            }
        }
    }

    #[expect(unsafe_code, reason = "it runs generated code")]
    pub fn step_squares(&self, from: &[[Group; 4]], to: &mut [[Group; 4]]) {
        let pairs = from.len().min(to.len());
        if pairs > 0 {
            // SAFETY: each turn reads four groups and writes four.
            unsafe { self.run(0, from.as_flattened(), to.as_flattened_mut(), 0, pairs) };
        }
    }

    /// # Safety
    /// A routine starts at `start`, `turns` is not zero, and the slices hold all that it touches.
    #[expect(unsafe_code, reason = "it runs generated code")]
    #[inline]
    unsafe fn run(
        &self,
        start: usize,
        from: &[Group],
        to: &mut [Group],
        stride: usize,
        turns: usize,
    ) {
        let mut spills = MaybeUninit::<[Group; SPILLS]>::uninit();
        let (stride, spills) = (stride * size_of::<Group>(), spills.as_mut_ptr().cast());
        // SAFETY: a `Level` proves that the CPU has the instructions. The routine keeps to its
        // calling convention, and reads only those spills that it has written.
        unsafe {
            let routine = std::mem::transmute::<*const u8, Routine>(self.code[start..].as_ptr());
            routine(from.as_ptr(), to.as_mut_ptr(), stride, turns, spills);
        }
    }
}
