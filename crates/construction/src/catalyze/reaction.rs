//! A reaction under way, and how its catalysts have fared.

use crate::board::Board;
use crate::contact::Contacts;
use crate::form::Placed;
use crate::stepper::Stepper;

#[derive(Clone, Copy)]
pub struct Catalyst<'a> {
    pub object: Placed<'a>,
    /// The last time at which it was as it would be alone, with no other cell beside it.
    pub last_whole: i64,
    pub was_disturbed: bool,
}

pub struct Reaction<'a> {
    pub board: Board,
    pub time: i64,
    pub catalysts: Vec<Catalyst<'a>>,
    /// The most generations in a row for which one has been broken.
    pub longest_recovery: i64,
}

impl Clone for Reaction<'_> {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), catalysts: self.catalysts.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.board.clone_from(&other.board);
        self.catalysts.clone_from(&other.catalysts);
        (self.time, self.longest_recovery) = (other.time, other.longest_recovery);
    }
}

impl Catalyst<'_> {
    #[inline]
    pub fn has_recovered(&self, time: i64) -> bool {
        self.was_disturbed && self.last_whole == time
    }
}

impl<'a> Reaction<'a> {
    pub fn new(board: Board, time: i64) -> Self {
        Self { board, time, catalysts: Vec::new(), longest_recovery: 0 }
    }

    /// Whether a catalyst would be whole now, and has left the others alone until now.
    pub fn has_room_for(&self, object: Placed, contacts: &mut Contacts) -> bool {
        let (shape, by) = object.at(self.time);
        shape.has_room_on(&self.board, by)
            && self.catalysts.iter().all(|it| contacts.first_near(object, it.object, 0).is_some())
    }

    /// Adds a catalyst that nothing has come near before.
    #[inline]
    pub fn add(&mut self, object: Placed<'a>) {
        object.toggle_on(&mut self.board, self.time);
        self.catalysts.push(Catalyst { object, last_whole: self.time, was_disturbed: false });
    }

    /// This reaction with the catalysts of a later one.
    pub fn with_all_of(&self, later: &Self) -> Self {
        let mut all = self.clone();
        later.catalysts.iter().for_each(|catalyst| all.add(catalyst.object));
        all
    }

    #[inline]
    pub fn step(&mut self, stepper: &mut Stepper) {
        stepper.step(&mut self.board, self.time);
        self.time += 1;
        for catalyst in &mut self.catalysts {
            let is_whole = catalyst.object.is_whole_on(&self.board, self.time);
            catalyst.was_disturbed |= !is_whole;
            catalyst.last_whole = if is_whole { self.time } else { catalyst.last_whole };
            self.longest_recovery = self.longest_recovery.max(self.time - catalyst.last_whole);
        }
    }

    pub fn advance_to(&mut self, time: i64, stepper: &mut Stepper) {
        (self.time..time).for_each(|_| self.step(stepper));
    }

    #[inline]
    pub fn has_recovered(&self) -> bool {
        self.catalysts.iter().all(|catalyst| catalyst.has_recovered(self.time))
    }

    pub fn stays_whole(&self, generations: i64, stepper: &mut Stepper) -> bool {
        let mut later = self.clone();
        (0..generations).all(|_| {
            later.step(stepper);
            later.has_recovered()
        })
    }

    /// Makes `rest` the other cells, when the catalysts are whole.
    pub fn without_catalysts(&self, rest: &mut Board) {
        rest.clone_from(&self.board);
        self.catalysts.iter().for_each(|catalyst| catalyst.object.toggle_on(rest, self.time));
    }
}
