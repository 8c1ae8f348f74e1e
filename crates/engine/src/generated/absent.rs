//! Only x86-64 has generated code. Elsewhere the compiled logic runs every rule.

use fearless_simd::Level;
use life_domain::TwoStateRule;

use crate::vectors::Group;

pub enum Generated {}

impl Generated {
    pub fn new(_: &TwoStateRule, _: Level) -> Option<Self> {
        None
    }

    pub fn slowness(&self) -> f64 {
        match *self {}
    }

    pub fn step_rows(&self, _: &[Group], _: &mut [Group], _: usize) {
        match *self {}
    }

    pub fn step_squares(&self, _: &[[Group; 4]], _: &mut [[Group; 4]]) {
        match *self {}
    }
}
