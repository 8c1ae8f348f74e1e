//! The rule as logic on vectors: each bit of a vector is a cell, and all step at once.
//!
//! A [`Logic`] is written once for any vector. A [`Job`] is an engine's loop around it, written
//! once for any logic. [`Kernel::run`] picks the pair that suits the rule and the CPU.

mod conway;
mod gate;
mod lookup;
pub mod square;
mod sums;
mod totalistic;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use life_domain::TwoStateRule;
use life_domain::rule::Counts;

use conway::Conway;
pub use gate::is_one_instruction;
use lookup::Lookup;
use totalistic::Totalistic;

/// A rule, ready to be wired for any vector.
pub trait Logic {
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Circuit<V>;
}

/// A rule on one type of vector.
pub trait Circuit<V> {
    /// What a row contributes to itself and to the rows above and below.
    type Row: Copy;

    /// Each bit of `west` and `east` is the neighbour of that bit of `centre`.
    fn row(&self, west: V, centre: V, east: V) -> Self::Row;

    /// The next generation of the middle two of four rows. `odd` is this generation's parity.
    fn pair(&mut self, rows: [Self::Row; 4], odd: bool) -> [V; 2];

    /// The row with its lanes moved, which is cheaper than making it from moved cells.
    fn moved(row: Self::Row, by: impl Fn(V) -> V) -> Self::Row;
}

/// A loop over cells. Its `run`, and all that it calls, must be inlined.
pub trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S, logic: &impl Logic) -> Self::Output;
}

pub struct Kernel {
    level: Level,
    form: Form,
    strobes: bool,
}

enum Form {
    Conway,
    TwoToSeven(Totalistic<false, false>),
    TwoToNine(Totalistic<false, true>),
    AnyTotal(Totalistic<true, true>),
    Lookup(Box<Lookup>),
}

impl Kernel {
    pub fn new(rule: &TwoStateRule, level: Level) -> Self {
        let phases = rule.stored_phases();
        let totalistic = match phases.each_ref().map(TwoStateRule::counts) {
            [Some(Counts::LIFE), Some(Counts::LIFE)] => Some(Form::Conway),
            [Some(even), Some(odd)] => Totalistic::new([even, odd])
                .map(Form::TwoToSeven)
                .or_else(|| Totalistic::new([even, odd]).map(Form::TwoToNine))
                .or_else(|| Totalistic::new([even, odd]).map(Form::AnyTotal)),
            _ => None,
        };
        let form = totalistic.unwrap_or_else(|| Form::Lookup(Box::new(Lookup::new(&phases))));
        Self { level, form, strobes: rule.strobes() }
    }

    /// Whether even and odd generations follow different rules.
    pub fn strobes(&self) -> bool {
        self.strobes
    }

    /// Whether the rule takes so long that the work around it hardly counts.
    pub fn is_slow(&self) -> bool {
        matches!(self.form, Form::Lookup(_))
    }

    pub fn level(&self) -> Level {
        self.level
    }

    #[inline]
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.form {
            Form::Conway => dispatch!(self.level, simd => job.run(simd, &Conway)),
            Form::TwoToSeven(logic) => dispatch!(self.level, simd => job.run(simd, logic)),
            Form::TwoToNine(logic) => dispatch!(self.level, simd => job.run(simd, logic)),
            Form::AnyTotal(logic) => dispatch!(self.level, simd => job.run(simd, logic)),
            Form::Lookup(logic) => dispatch!(self.level, simd => job.run(simd, logic.as_ref())),
        }
    }
}

/// A vector whose every byte is `byte`.
#[inline(always)]
fn filled<S: Simd, V: SimdInt<S>>(simd: S, byte: u8) -> V {
    V::from_bytes(V::ByteVector::splat(simd, byte))
}
