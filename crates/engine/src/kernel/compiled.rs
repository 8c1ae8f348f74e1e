//! The forms of a rule that need no generated code.

use fearless_simd::{Level, Simd};
use life_domain::TwoStateRule;
use life_domain::rule::Counts;

use super::conway::Conway;
use super::logic::Job;
use super::lookup::Lookup;
use super::permuted::Permuted;
use super::ternary::is_one_instruction;
use super::totalistic::Totalistic;
use crate::vectors::vectorized;

pub enum Compiled {
    Conway,
    Totalistic(Totalistic),
    Table(Box<(Lookup, Permuted)>),
}

impl Compiled {
    pub fn new(rule: &TwoStateRule) -> Self {
        match rule.counts() {
            Some(Counts::LIFE) => Self::Conway,
            Some(counts) => Self::Totalistic(Totalistic::new(counts)),
            None => Self::Table(Box::new((Lookup::new(rule), Permuted::new(rule)))),
        }
    }

    pub fn run(&self, level: Level, job: impl Job) {
        match self {
            Self::Conway => vectorized!(level, simd => job.run(simd, &Conway)),
            Self::Totalistic(logic) => vectorized!(level, simd => job.run(simd, logic)),
            Self::Table(tables) => vectorized!(level, simd => look_up(simd, job, tables)),
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, job: impl Job, (narrow, wide): &(Lookup, Permuted)) {
    if const { is_one_instruction::<S>() } { job.run(simd, wide) } else { job.run(simd, narrow) }
}
