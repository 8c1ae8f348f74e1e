//! Whether an object meets other cells: whether they go on differently together than apart.

use life_domain::{Cell, Coordinates, Rule};
use num_integer::Integer;

use crate::board::{Board, mixed};
use crate::form::Placed;
use crate::stepper::Stepper;

const REMEMBERED: usize = 1 << 15;

pub struct Contacts {
    pub stepper: Stepper,
    /// Cells that are further apart than this cannot meet.
    pub gap: i64,
    /// Hashes of an object's surroundings, each with the answer in its lowest bit.
    known: Vec<u64>,
    boards: [Board; 2],
}

impl Contacts {
    pub fn new(rule: &Rule) -> Self {
        Self {
            stepper: Stepper::new(rule),
            gap: 2 * rule.reach() as i64,
            known: vec![0; REMEMBERED],
            boards: [Board::empty(rule), Board::empty(rule)],
        }
    }

    /// Whether an object that is not on the board would meet its cells in the step from `time`.
    #[inline]
    pub fn meets(&mut self, object: Placed, board: &Board, time: i64) -> bool {
        let (shape, by) = object.at(time);
        let key = mixed(shape.situation_on(board, by), self.stepper.phase(time).index() as u64);
        let slot = (key >> 1) as usize % REMEMBERED;
        if self.known[slot] | 1 != key | 1 {
            self.known[slot] = key & !1 | u64::from(self.is_seen_to_meet(object, board, time));
        }
        self.known[slot] & 1 == 1
    }

    fn is_seen_to_meet(&mut self, object: Placed, board: &Board, time: i64) -> bool {
        let overlaps = |board: &Board, time| {
            let (shape, by) = object.at(time);
            shape.cells.iter().any(|&cell| board.cell(cell + by) != Cell::DEAD)
        };
        if overlaps(board, time) {
            return true;
        }
        let [alone, together] = &mut self.boards;
        alone.clone_from(board);
        together.clone_from(board);
        object.toggle_on(together, time);
        self.stepper.step(alone, time);
        self.stepper.step(together, time);
        object.toggle_on(together, time + 1);
        together.toggle(alone, Coordinates::default());
        overlaps(alone, time + 1) || !together.bounds().is_empty()
    }

    /// The same for two objects.
    fn meet(&mut self, one: Placed, other: Placed, time: i64) -> bool {
        let (shape, by) = other.at(time);
        self.meets(Placed { place: one.place - by, ..one }, &shape.board, time)
    }

    /// None if two objects would have met at any time before this one. Otherwise it is a time before
    /// which they were either never near each other, or always as near.
    pub fn first_near(&mut self, one: Placed, other: Placed, time: i64) -> Option<i64> {
        let span = one.form.period().lcm(&other.form.period());
        let travel = |it: Placed| {
            let turns = span / it.form.period();
            Coordinates::new(it.form.shift.x * turns, it.form.shift.y * turns)
        };
        // How `one` moves past `other` when time runs backwards.
        let drift = travel(other) - travel(one);
        let mut first = time;
        for latest in time - span..time {
            let (mut own, theirs) = (one.bounds(latest), other.bounds(latest));
            let mut then = latest;
            while !own.has_left(theirs, drift, self.gap) {
                if own.distance(theirs) <= self.gap {
                    if self.meet(one, other, then) {
                        return None;
                    }
                    first = first.min(then);
                }
                if drift == Coordinates::default() {
                    break;
                }
                (own, then) = (own.moved(drift), then - span);
            }
        }
        Some(first)
    }
}
