//! Tiles for a caller that may look at every generation.
//!
//! In sweeps of one generation no blinker sleeps. So even and odd generations each get a copy of the
//! tiles, and the two take turns at sweeps of two.

use life_domain::{Halt, Pattern, Phase, Summary};
use num_bigint::BigUint;
use num_traits::One;

use super::Tiles;
use crate::context::Context;
use crate::stepper::{Activity, Stepper};

pub struct AlternatingTiles {
    now: Tiles,
    /// The generation before, while the caller asks for one at a time.
    before: Option<Tiles>,
    /// How often in a row it has done so.
    single_steps: usize,
}

impl AlternatingTiles {
    pub fn new(context: &Context) -> Self {
        Self { now: Tiles::new(context), before: None, single_steps: 0 }
    }

    fn alternates(&self) -> bool {
        let tiles = self.now.map.len().max(self.before.as_ref().map_or(0, |it| it.map.len()));
        self.single_steps > self.now.context.thresholds.single_steps_to_alternate
            && tiles < self.now.max_tiles() / 4
    }
}

impl Stepper for AlternatingTiles {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        (self.before, self.single_steps) = (None, 0);
        self.now.load(pattern)
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        self.single_steps = if most.is_one() { self.single_steps.saturating_add(1) } else { 0 };
        if !self.alternates() {
            if self.before.take().is_some() {
                self.single_steps = 0;
            }
            return self.now.step(most, phase);
        }
        if let Some(before) = &mut self.before {
            before.threaded_slice(2, phase.previous());
            std::mem::swap(before, &mut self.now);
        } else {
            self.before = Some(self.now.copy());
            self.now.threaded_slice(1, phase);
        }
        Ok(BigUint::one())
    }

    fn pattern(&mut self) -> Pattern {
        self.now.pattern()
    }

    fn activity(&mut self, phase: Phase) -> Activity {
        self.now.activity(phase)
    }

    fn summary(&mut self) -> Summary {
        self.now.summary()
    }
}
