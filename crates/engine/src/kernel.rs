//! A two-state rule as logic on vectors: each bit of a vector is a cell, and all step at once.
//!
//! Cells come as [`rows`] or as [`square`]s. Life has gates of its own. Any other rule starts on
//! general logic, and gets [`Generated`] code once it has run for long enough to repay making it.

pub mod block;
mod compiled;
mod conway;
pub mod family;
mod logic;
mod lookup;
mod margolus;
mod permuted;
pub mod rows;
pub mod slices;
pub mod square;
pub mod strip;
mod sums;
mod ternary;
mod totalistic;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, Simd};
use life_domain::rule::Marks;
use life_domain::{Phase, Rule, TwoStateRule};

use crate::generated::Generated;
use crate::offer::roughly;
use crate::vectors::Group;
use compiled::Compiled;
use conway::Conway;
use family::Family;
use logic::Job;
use margolus::Blocks;
use rows::Rows;
use slices::Slices;
use square::Pairs;
use strip::{Extent, Strip};
pub use ternary::is_one_instruction;

/// What Life takes on one core, roughly.
pub const SECONDS_PER_CELL: f64 = 6e-12;

pub struct Kernel {
    level: Level,
    /// One for each phase of the rule. A Margolus rule has blocks in place of forms.
    forms: Vec<Form>,
    blocks: Vec<Blocks>,
    first_phase: Phase,
    /// Absent for two states.
    family: Option<Family>,
    /// For History: the rule that gives life to every cell that has a neighbour.
    beside_walls: Option<Arc<Kernel>>,
}

struct Form {
    rule: TwoStateRule,
    compiled: Compiled,
    /// The groups that are still to be stepped before code is generated.
    wait: AtomicUsize,
    generated: OnceLock<Option<Generated>>,
}

impl Kernel {
    /// Code is generated after `wait` groups of cells.
    pub fn new(rule: &TwoStateRule, level: Level, wait: usize) -> Self {
        let form = |rule: TwoStateRule| {
            let compiled = Compiled::new(&rule);
            Form { rule, compiled, wait: wait.into(), generated: OnceLock::new() }
        };
        let forms = rule.stored_phases().into_iter().map(form).collect();
        Self { forms, ..Self::blank(level, rule.first_phase()) }
    }

    fn blank(level: Level, first_phase: Phase) -> Self {
        let (forms, blocks, family, beside_walls) = Default::default();
        Self { level, forms, blocks, first_phase, family, beside_walls }
    }

    /// For a rule whose phases are rules of their own.
    fn in_turns(rule: &Rule, level: Level, wait: usize) -> Option<Self> {
        let mut kernel = Self::blank(level, rule.first_phase());
        for phase in rule.stored_phases() {
            if let Rule::Margolus(phase) = phase {
                kernel.blocks.push(Blocks::new(&phase));
            } else {
                let Self { forms, family, .. } = Self::for_rule(&phase, level, wait)?;
                kernel.forms.extend(forms);
                kernel.family = family;
            }
        }
        Some(kernel)
    }

    /// The kernel of any rule that can run on bits.
    pub fn for_rule(rule: &Rule, level: Level, wait: usize) -> Option<Self> {
        let two_state = |rule: &TwoStateRule| Self::new(rule, level, wait);
        let generations = |base: &TwoStateRule| {
            let last_state = u8::try_from(rule.states() - 1).ok().filter(|&last| last > 1);
            Self {
                family: last_state.map(|last_state| Family::Generations { last_state }),
                ..two_state(base)
            }
        };
        Some(match rule {
            Rule::TwoState(rule) => two_state(rule),
            Rule::Generations(rule) => generations(rule.base()),
            Rule::Range(rule) => generations(&rule.nearest_rule().filter(|base| !base.lives(0))?),
            Rule::Marked(rule) if rule.marks() == Marks::History => {
                let seen = rule.base().neighbourhood().mask();
                let beside = two_state(&TwoStateRule::from_fn(|index| index & seen != 0));
                Self {
                    family: Some(Family::History),
                    beside_walls: Some(beside.into()),
                    ..two_state(rule.base())
                }
            }
            Rule::Named(_) if rule.states() == 2 => two_state(&TwoStateRule::from_fn(|index| {
                rule.next_state(std::array::from_fn(|at| u8::from(index << at & 256 != 0))) == 1
            })),
            Rule::Margolus(_) | Rule::Alternating(_) => Self::in_turns(rule, level, wait)?,
            Rule::Marked(_) | Rule::Named(_) | Rule::Literal(_) => return None,
        })
    }

    pub fn family(&self) -> Option<Family> {
        self.family
    }

    /// The planes of bits that hold the states.
    pub fn planes(&self) -> usize {
        self.family.map_or(1, Family::planes)
    }

    pub fn beside_walls(&self) -> Option<&Arc<Self>> {
        self.beside_walls.as_ref()
    }

    pub fn first_phase(&self) -> Phase {
        self.first_phase
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn is_life(&self) -> bool {
        matches!(self.forms[..], [Form { compiled: Compiled::Conway, .. }])
    }

    /// How many times as long as Life a cell takes, roughly.
    pub fn slowness(&self) -> f64 {
        let Some(Form { compiled, generated, .. }) = self.forms.first() else {
            return margolus::SLOWNESS;
        };
        let two_state = match (generated.get(), compiled) {
            (Some(Some(code)), _) => code.slowness(),
            (_, Compiled::Conway) => 1.0,
            (_, Compiled::Totalistic(_)) => 2.0,
            (_, Compiled::Table(..)) => 7.0,
        };
        two_state + self.family.map_or(0.0, |family| roughly(family.planes()) / 2.0)
    }

    /// Fills the rows of `to` from those of `from`, which starts one row higher: see [`rows`].
    pub fn step_rows(&self, from: &[Group], to: &mut [Group], stride: usize, phase: Phase) {
        let Some(form) = self.forms.get(phase.index()) else {
            return self.blocks[phase.index()].step_rows(self.level, from, to, stride, phase);
        };
        match form.generated(self.level, to.len()) {
            Some(code) => code.step_rows(from, to, stride),
            None => form.compiled.run(self.level, Rows { from, to, stride }),
        }
    }

    /// The same within vector code, where a call would take a twentieth of Life's time.
    #[inline(always)]
    pub fn step_rows_with(&self, simd: impl Simd, rows: Rows, phase: Phase) {
        if self.is_life() {
            rows.run(simd, &Conway);
        } else {
            self.step_rows(rows.from, rows.to, rows.stride, phase);
        }
    }

    /// The same for pairs of [`square`]s.
    pub fn step_squares(&self, from: &[Group], to: &mut [Group], phase: Phase) {
        let Some(form) = self.forms.get(phase.index()) else {
            return self.blocks[phase.index()].step_squares(self.level, from, to, phase);
        };
        let code = form.generated(self.level, to.len());
        let (from, to) = (from.as_chunks().0, to.as_chunks_mut().0);
        match code {
            Some(code) => code.step_squares(from, to),
            None => form.compiled.run(self.level, Pairs { from, to }),
        }
    }

    /// The same for a [`strip`], which is too small to repay generated code.
    #[inline]
    pub fn step_strip(&self, from: &[u64], to: &mut [u64], phase: Phase) -> Extent {
        let mut extent = Extent::default();
        self.forms[phase.index()].compiled.run(self.level, Strip { from, to, extent: &mut extent });
        extent
    }

    /// The same for [`slices`].
    pub fn step_slices(&self, slices: Slices, phase: Phase) {
        self.forms[phase.index()].compiled.run(self.level, slices);
    }
}

impl Form {
    /// The rule's own code, if it has any or has now earned it with these groups.
    #[inline]
    fn generated(&self, level: Level, groups: usize) -> Option<&Generated> {
        let count_down = |wait: usize| wait.checked_sub(groups);
        match self.generated.get() {
            Some(code) => code.as_ref(),
            None if matches!(self.compiled, Compiled::Conway) => None,
            None => (self.wait.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down))
                .err()
                .and_then(|_| {
                    self.generated.get_or_init(|| Generated::new(&self.rule, level)).as_ref()
                }),
        }
    }
}
