//! Whether a reaction leaves the target.
//!
//! Nearly none does, and most soon pass through a state that an earlier one has been in. So the
//! states that led elsewhere are remembered, by a hash that does not depend on their place.

use life_domain::{Rect, Rule};
use life_objects::Separator;

use super::group::Joiner;
use crate::board::Board;
use crate::form::MAX_PERIOD;
use crate::stepper::Stepper;
use crate::target::Target;
use crate::workers::Workers;

/// A reaction is run on a board while it is no more than this much larger than the target, and for
/// no more than so many generations.
const SPREAD: i64 = 36;
const MAX_BOARD_GENERATIONS: i64 = 1024;

/// After that it is given this long to settle, and may have this many cells more than the target.
const MAX_SETTLING_GENERATIONS: usize = 4096;
const MAX_GROWTH: usize = 1024;

/// Longer than any way from the start of a collision to the target.
pub const LONGEST_RUN: u64 = 4 * (crate::MAX_WITHIN as u64 + MAX_PERIOD as u64);

const MAX_REMEMBERED: u64 = 1 << 19;

/// How long a reaction is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// One that has spread far hardly ever clears up again.
    WhileSmall,
    UntilSettled,
}

/// Whether a state is worth its hash. Choosing by size picks the same states of a reaction whenever
/// it happens, and choosing by time finds any cycle.
#[inline]
pub fn is_sampled(bounds: Rect, time: i64) -> bool {
    (bounds.width() + bounds.height()) % 4 == 0 || time % 8 == 0
}

pub struct Fates<'a> {
    target: &'a Target,
    /// Absent if only small reactions are followed.
    separator: Option<Separator>,
    max_side: i64,
    board: Board,
    misses: Vec<u64>,
    /// Where the reaction in hand is among those.
    path: Vec<usize>,
}

impl<'a> Fates<'a> {
    pub fn new(target: &'a Target, patience: Patience, rule: &Rule, workers: &Workers) -> Self {
        Self {
            target,
            separator: (patience == Patience::UntilSettled).then(|| Separator::new(rule)),
            max_side: target.longer_side + SPREAD * rule.reach() as i64,
            board: Board::empty(rule),
            misses: vec![0; 1 << (workers.bytes_each() / 8).clamp(1, MAX_REMEMBERED).ilog2()],
            path: Vec::new(),
        }
    }

    pub fn makes_target(&mut self, board: &Board, joiner: &Joiner, stepper: &mut Stepper) -> bool {
        self.board.clone_from(board);
        joiner.object.toggle_on(&mut self.board, joiner.time);
        self.path.clear();
        let makes_target = self.follow(joiner.time, stepper);
        if makes_target {
            self.path.iter().for_each(|&slot| self.misses[slot] = 0);
        }
        makes_target
    }

    /// States count as misses at once, so a reaction that repeats itself ends here too.
    fn follow(&mut self, start: i64, stepper: &mut Stepper) -> bool {
        let mut time = start;
        while time < start + MAX_BOARD_GENERATIONS {
            stepper.step(&mut self.board, time);
            time += 1;
            let (bounds, phase) = (self.board.bounds(), stepper.phase(time));
            if self.target.is(&self.board, bounds, phase) {
                return true;
            } else if bounds.longer_side() > self.max_side {
                break;
            }
            if is_sampled(bounds, time) {
                let hash = self.board.hash(phase);
                let slot = hash as usize & (self.misses.len() - 1);
                if std::mem::replace(&mut self.misses[slot], hash) == hash {
                    return false;
                }
                self.path.push(slot);
            }
        }
        self.settles_as_target(time, stepper)
    }

    fn settles_as_target(&mut self, time: i64, stepper: &mut Stepper) -> bool {
        let Self { target, separator: Some(separator), board, .. } = self else { return false };
        let (cells, phase, sandbox) = (board.cells(), stepper.phase(time), &mut *stepper.sandbox);
        sandbox.load(&cells, phase);
        let stride = if target.recurs { 64 } else { 1 };
        for age in (stride..=MAX_SETTLING_GENERATIONS).step_by(stride) {
            sandbox.advance(stride);
            let population = sandbox.population();
            if target.can_have(population) {
                board.load(&sandbox.cells());
                if target.is(board, board.bounds(), sandbox.phase()) {
                    return true;
                }
            }
            if population > cells.len() + MAX_GROWTH {
                return false;
            }
            if age >= 64 && age.is_power_of_two() {
                // The test leaves the sandbox later, where a passing target may have gone by.
                let now = (!target.recurs).then(|| (sandbox.cells(), sandbox.phase()));
                if separator.settled(sandbox, 4, 32).is_some() {
                    return false;
                }
                now.inspect(|(cells, phase)| sandbox.load(cells, *phase));
            }
        }
        false
    }
}
