//! Where the next catalyst can go: each place when the reaction first comes near it.
//!
//! Only a cell that has never been alive can bring new places, and a generation has few of those.

use life_domain::{Coordinates, Rule};

use super::Round;
use super::reaction::Reaction;
use crate::bits::Bits;
use crate::contact::Contacts;
use crate::form::{Form, Placed, widen};
use crate::stepper::Stepper;

/// A catalyst in one form.
pub struct Kind<'a> {
    form: &'a Form,
    /// The places at which some phase of it is near a cell at the origin.
    near: Bits,
}

impl<'a> Kind<'a> {
    pub fn new(form: &'a Form, rule: &Rule) -> Self {
        let (mut near, cells) = (Bits::default(), form.shapes().iter().flat_map(|it| &*it.cells));
        cells.for_each(|&cell| near.insert(-cell));
        widen(&mut near, 2 * rule.reach() as i64, &mut Bits::default());
        Self { form, near }
    }
}

#[derive(Clone)]
pub struct Places<'a> {
    pub reaction: Reaction<'a>,
    /// The cells that have been alive.
    visited: Bits,
    /// Each kind, with the places that are near those.
    kinds: Vec<(&'a Kind<'a>, Bits)>,
    /// Those of them that are new in this generation, and have not been given yet.
    waiting: Vec<Placed<'a>>,
}

impl<'a> Places<'a> {
    pub fn new(reaction: Reaction<'a>, kinds: &'a [Kind<'a>]) -> Self {
        let kinds = kinds.iter().map(|kind| (kind, Bits::default())).collect();
        let mut places = Self { reaction, visited: Bits::default(), kinds, waiting: Vec::new() };
        places.list();
        places
    }

    /// The reaction with one more catalyst, and the places that can follow that one.
    pub fn with_another(&mut self, round: &Round, contacts: &mut Contacts) -> Option<Self> {
        loop {
            let catalyst = self.next(round, &mut contacts.stepper)?;
            if self.reaction.has_room_for(catalyst, contacts) {
                let mut places = self.clone();
                places.reaction.add(catalyst);
                places.list();
                return Some(places);
            }
        }
    }

    /// Runs the reaction on until there is another place, which may have no room.
    #[inline]
    pub fn next(&mut self, round: &Round, stepper: &mut Stepper) -> Option<Placed<'a>> {
        while self.waiting.is_empty() {
            self.reaction.step(stepper);
            if round.is_over_for(&self.reaction) {
                return None;
            }
            self.list();
        }
        self.waiting.pop()
    }

    fn list(&mut self) {
        let Self { reaction, visited, kinds, waiting } = self;
        for layer in &reaction.board.layers {
            visited.claim(layer, Coordinates::default(), |cell| {
                for &mut (&Kind { form, ref near }, ref mut used) in &mut *kinds {
                    used.claim(near, cell, |place| waiting.push(Placed { form, place }));
                }
            });
        }
    }
}
