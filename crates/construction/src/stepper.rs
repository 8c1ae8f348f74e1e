//! Advancing a board, in a rule of any family.

use life_domain::{Phase, Rule};
use life_engine::StripStepper;
use life_objects::{Sandbox, sandbox};

use crate::bits::Bits;
use crate::board::Board;

pub struct Stepper {
    /// Only two-state rules of the nearest neighbours step as bits.
    pub strips: Option<StripStepper>,
    spare: Bits,
    /// For the other rules, and for whoever wants a second opinion.
    pub sandbox: Box<dyn Sandbox>,
    first_phase: Phase,
}

impl Stepper {
    pub fn new(rule: &Rule) -> Self {
        Self {
            strips: rule.as_two_state().map(StripStepper::new),
            spare: Bits::default(),
            sandbox: sandbox(rule),
            first_phase: rule.first_phase(),
        }
    }

    /// The rule's phase at a time, which may be before 0.
    #[inline]
    pub fn phase(&self, time: i64) -> Phase {
        match self.first_phase.period() {
            1 => self.first_phase,
            period => self.first_phase.after(time.rem_euclid(period as i64) as usize),
        }
    }

    /// From `time` to the generation after it.
    #[inline]
    pub fn step(&mut self, board: &mut Board, time: i64) {
        let phase = self.phase(time);
        if let Some(strips) = &self.strips {
            board.layers[0].step_into(&mut self.spare, strips, phase);
            std::mem::swap(&mut board.layers[0], &mut self.spare);
        } else {
            self.sandbox.load(&board.cells(), phase);
            self.sandbox.advance(1);
            board.load(&self.sandbox.cells());
        }
    }
}
