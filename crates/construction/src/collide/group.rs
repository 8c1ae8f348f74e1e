//! Some of a collision's objects, and the ways in which one more can join them.

use std::ops::ControlFlow;

use life_domain::{Cell, Coordinates, Orientation, Phase, Rule};
use life_objects::Cells;
use rustc_hash::FxHashSet;

use super::Collisions;
use crate::bits::Bits;
use crate::board::{Board, mixed};
use crate::contact::Contacts;
use crate::form::{Placed, widen};
use crate::stepper::Stepper;
use crate::workers::Workers;

/// A find begins at least this long before any two of its objects are near each other.
const RUN_UP: i64 = 4;

#[derive(Clone)]
pub struct Group<'a> {
    members: Vec<Placed<'a>>,
    /// The species that are still to come, in order.
    awaited: Vec<usize>,
    /// The times of the first contact, and of the latest member's joining.
    first: i64,
    latest: i64,
}

pub struct Joiner<'a> {
    species: usize,
    pub object: Placed<'a>,
    pub time: i64,
}

impl<'a> Group<'a> {
    pub fn with(&self, joiner: &Joiner<'a>) -> Self {
        let mut awaited = self.awaited.clone();
        awaited.remove(awaited.partition_point(|&it| it < joiner.species));
        let members = self.members.iter().copied().chain([joiner.object]).collect();
        Self { members, awaited, first: self.first, latest: joiner.time }
    }

    /// Runs the reaction, and gives each object that could come from far away and first meet it,
    /// with the reaction as it then stands.
    pub fn each_joiner(
        &self,
        collisions: &Collisions<'a>,
        contacts: &mut Contacts,
        workers: &Workers,
        mut give: impl FnMut(Joiner<'a>, &Board, &mut Contacts) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (is_last, window) = (self.awaited.len() == 1, &collisions.last_joins);
        let earliest = self.latest.max(self.first + if is_last { *window.start() } else { 0 });
        let latest = self.first + if self.members.len() > 1 { *window.end() } else { 0 };
        let kinds = self.awaited.chunk_by(usize::eq).map(|alike| alike[0]);
        let forms = kinds.flat_map(|it| collisions.species[it].iter().map(move |form| (it, form)));
        // Each form, with the places at which it has met the reaction by now.
        let mut forms: Vec<_> = forms.map(|(it, form)| (it, form, Bits::default())).collect();
        let mut board = self.board(collisions.rule, self.first);
        let [near, places] = &mut [Bits::default(), Bits::default()];
        for time in self.first..=latest {
            board.live_cells(near);
            widen(near, contacts.gap, places);
            let mut tried = 0;
            for &mut (species, form, ref mut used) in &mut forms {
                workers.go_on()?;
                form.places_on(near, time, places);
                places.remove(used);
                for object in places.cells().map(|place| Placed { form, place }) {
                    if !contacts.meets(object, &board, time) {
                        continue;
                    }
                    used.insert(object.place);
                    let spares =
                        |&it: &Placed| contacts.first_near(object, it, self.first).is_some();
                    if time >= earliest && self.members.iter().all(spares) {
                        tried += usize::from(is_last);
                        workers.go_on()?;
                        give(Joiner { species, object, time }, &board, contacts)?;
                    }
                }
            }
            workers.report(tried)?;
            contacts.stepper.step(&mut board, time);
        }
        ControlFlow::Continue(())
    }

    /// The members at a time that is not after the first contact.
    fn cells(&self, time: i64) -> impl Iterator<Item = (Coordinates, Cell)> {
        self.members.iter().flat_map(move |member| {
            let (shape, by) = member.at(time);
            shape.cells.with_states().map(move |(at, cell)| (at + by, cell))
        })
    }

    fn board(&self, rule: &Rule, time: i64) -> Board {
        let mut board = Board::empty(rule);
        self.members.iter().for_each(|member| member.toggle_on(&mut board, time));
        board
    }

    /// The members before any two come near each other, if they then run undisturbed to the first
    /// contact. That two never meet does not yet prove it of three.
    pub fn checked_start(&self, rule: &Rule, contacts: &mut Contacts) -> Option<(Cells, Phase)> {
        let mut start = self.first;
        for (index, &one) in self.members.iter().enumerate() {
            for &other in &self.members[..index] {
                start = start.min(contacts.first_near(one, other, self.first)?);
            }
        }
        let Contacts { stepper, .. } = contacts;
        let start = start - RUN_UP - stepper.phase(start - RUN_UP).index() as i64;
        let (cells, phase): (Cells, _) = (self.cells(start).collect(), rule.first_phase());
        stepper.sandbox.load(&cells, phase);
        stepper.sandbox.advance((self.first - start) as usize);
        (stepper.sandbox.cells() == self.cells(self.first).collect()).then_some((cells, phase))
    }

    /// A hash that is the same whatever the group's place, orientation and order.
    pub fn key(&self, orientations: &[Orientation], stepper: &Stepper) -> u64 {
        let cells: Vec<_> = self.cells(self.first).collect();
        let hash = |to: &Orientation| {
            let image = || cells.iter().map(|&(at, cell)| (to.apply(at), cell));
            let least = |(x, y): (i64, i64), (at, _): (Coordinates, _)| (x.min(at.x), y.min(at.y));
            let (left, top) = image().fold((i64::MAX, i64::MAX), least);
            let hashes = image().map(|(at, cell)| {
                [at.x - left, at.y - top, cell.0.into()]
                    .map(i64::cast_unsigned)
                    .into_iter()
                    .fold(0, mixed)
            });
            hashes.fold(0, u64::wrapping_add)
        };
        let least = orientations.iter().map(hash).min().unwrap_or(0);
        mixed(mixed(least, stepper.phase(self.first).index() as u64), self.members.len() as u64)
    }
}

/// The different groups that lack only one object, depth first.
pub struct Groups<'a> {
    collisions: &'a Collisions<'a>,
    workers: &'a Workers<'a>,
    contacts: Contacts,
    orientations: Vec<Orientation>,
    /// The next is at the end.
    waiting: Vec<Group<'a>>,
    /// Forgetting these costs time, but repeats no find.
    seen: FxHashSet<u64>,
    max_seen: usize,
}

impl<'a> Groups<'a> {
    pub fn new(collisions: &'a Collisions<'a>, workers: &'a Workers<'a>, max_seen: usize) -> Self {
        let Collisions { rule, species, objects, .. } = collisions;
        let mut groups = Self {
            collisions,
            workers,
            contacts: Contacts::new(rule),
            orientations: rule.orientations(),
            waiting: Vec::new(),
            seen: FxHashSet::default(),
            max_seen,
        };
        let mut awaited = objects.clone();
        awaited.sort_unstable();
        // Of the two that make the first contact, one at least is a ship.
        let ships = species.iter().enumerate().filter(|(_, forms)| forms[0].moves());
        let forms = ships.flat_map(|(it, forms)| forms.iter().map(move |form| (it, form)));
        let alone = forms.flat_map(|(species, form)| {
            let (object, awaited) = (Placed { form, place: Coordinates::default() }, &awaited);
            (0..rule.period() as i64).map(move |time| {
                let (members, awaited) = (Vec::new(), awaited.clone());
                let nobody = Group { members, awaited, first: time, latest: time };
                nobody.with(&Joiner { species, object, time })
            })
        });
        groups.add(alone.collect());
        groups
    }

    fn add(&mut self, mut groups: Vec<Group<'a>>) {
        if self.seen.len() + groups.len() > self.max_seen {
            self.seen.clear();
        }
        groups.retain(|it| self.seen.insert(it.key(&self.orientations, &self.contacts.stepper)));
        self.waiting.extend(groups.into_iter().rev());
    }
}

impl<'a> Iterator for Groups<'a> {
    type Item = Group<'a>;

    fn next(&mut self) -> Option<Group<'a>> {
        loop {
            let (group, mut larger) = (self.waiting.pop()?, Vec::new());
            if group.awaited.len() == 1 {
                return Some(group);
            }
            let add = |joiner, _: &Board, _: &mut Contacts| {
                larger.push(group.with(&joiner));
                ControlFlow::Continue(())
            };
            group
                .each_joiner(self.collisions, &mut self.contacts, self.workers, add)
                .continue_value()?;
            self.add(larger);
        }
    }
}
