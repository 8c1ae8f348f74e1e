//! Every way in which some objects can meet.
//!
//! Two objects make the first contact, and each further one runs into the reaction that is under
//! way. So a collision is a path in a tree of [`Group`]s, and the last level of that tree is shared
//! out among the threads.

mod endings;
mod fate;
mod group;

use std::ops::{ControlFlow, RangeInclusive};

use life_analysis::{Budget, Identity, identify};
use life_domain::{Orientation, Phase, Rule, World};
use life_engine::Options;
use life_objects::Cells;
use rustc_hash::FxHashSet;

use crate::board::Board;
use crate::contact::Contacts;
use crate::form::Form;
use crate::input::{check_range, common_rule, world_of};
use crate::target::{Arrival, Target};
use crate::workers::{Give, Workers};
use crate::{ConstructionError, Facts, Find, Take};
use endings::Endings;
use fate::Fates;
pub use fate::Patience;
use group::{Group, Groups};

/// A hash in a set, with its share of the room that the set keeps in hand.
const BYTES_PER_KEY: u64 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collide {
    /// Ships, still lifes and oscillators.
    pub objects: Vec<World>,
    /// The most generations from the first contact until the last object joins.
    pub within: u32,
    /// Keeps only those that leave this.
    pub make: Option<World>,
    /// Whether to find out what becomes of each.
    pub identifies: bool,
}

impl Collide {
    pub const USUAL_WITHIN: u32 = 32;

    #[must_use]
    pub fn new(objects: Vec<World>) -> Self {
        Self { objects, within: Self::USUAL_WITHIN, make: None, identifies: false }
    }

    pub(crate) fn run(&self, workers: &Workers, take: Take) -> Result<(), ConstructionError> {
        check_range(1, self.within)?;
        let rule = &common_rule(self.objects.iter().chain(&self.make))?;
        let (mut species, mut objects) = (Vec::<Vec<Form>>::new(), Vec::new());
        for (number, world) in (1..).zip(&self.objects) {
            let forms = Form::all(world, rule, format!("pattern {number}"))?;
            let known = species.iter().position(|it| Form::species(it) == Form::species(&forms));
            objects.push(known.unwrap_or(species.len()));
            species.extend(known.is_none().then_some(forms));
        }
        let is_in_range = (2..=crate::MAX_OBJECTS as usize).contains(&objects.len());
        if !is_in_range || !species.iter().any(|forms| forms[0].moves()) {
            return Err(ConstructionError::NothingToCollide);
        }
        let target = self.make.as_ref().map(|it| Target::new(it, rule)).transpose()?;
        let collisions = Collisions {
            rule,
            species: &species,
            objects,
            last_joins: 0..=self.within.into(),
            target: target.as_ref().map(|target| (target, Patience::UntilSettled)),
            identifies: self.identifies,
        };
        let options = Options {
            max_memory: workers.bytes_each(),
            ..Options::with_threads(std::num::NonZeroUsize::MIN)
        };
        let finish = |Collision { cells, phase, mut identity, .. }| {
            let world = world_of(&cells, rule, phase);
            if self.identifies && identity.is_none() {
                identity = Some(identify(&world, Budget::default(), &options, workers)?);
            }
            Ok(Find { world, facts: Facts::Collision(identity) })
        };
        collisions.run(workers, finish, take).map(drop)
    }
}

/// The objects shortly before they come near each other.
pub struct Collision {
    pub cells: Cells,
    pub phase: Phase,
    /// At the target, if there is one.
    pub arrival: Option<Arrival>,
    /// If it was asked for, and was quick to find.
    pub identity: Option<Identity>,
}

pub struct Collisions<'a> {
    pub rule: &'a Rule,
    /// The forms of each different object.
    pub species: &'a [Vec<Form>],
    /// Which of those collide.
    pub objects: Vec<usize>,
    /// Counted from the first contact.
    pub last_joins: RangeInclusive<i64>,
    pub target: Option<(&'a Target, Patience)>,
    pub identifies: bool,
}

/// What a thread works with.
struct Tools<'a> {
    contacts: Contacts,
    fates: Option<Fates<'a>>,
    endings: Option<Endings>,
    orientations: Vec<Orientation>,
}

/// A find with the hash that tells it from all others, or why there is none.
type Keyed = Result<(u64, Find), ConstructionError>;

impl Collisions<'_> {
    /// Gives each collision once, as `finish` makes it on a thread. Returns a break if `take` did.
    pub fn run(
        &self,
        workers: &Workers,
        finish: impl Fn(Collision) -> Result<Find, ConstructionError> + Sync,
        take: Take,
    ) -> Result<ControlFlow<()>, ConstructionError> {
        let shapes = self.species.iter().flatten().flat_map(Form::shapes);
        let side = shapes.map(|it| it.bounds.longer_side()).max().unwrap_or(0);
        let side =
            side * self.objects.len() as i64 + 4 * self.rule.reach() as i64 * self.last_joins.end();
        let forms = self.species.iter().flatten().count();
        workers.check_room(side, forms + 8 * Board::empty(self.rule).layers.len())?;
        let max_keys = (workers.options.max_memory / 8 / BYTES_PER_KEY) as usize;
        let tools = || Tools {
            contacts: Contacts::new(self.rule),
            fates: self.target.map(|(it, patience)| Fates::new(it, patience, self.rule, workers)),
            endings: (self.identifies && self.rule.as_two_state().is_some())
                .then(|| Endings::new(self.rule, workers)),
            orientations: self.rule.orientations(),
        };
        let (mut seen, mut failure) = (FxHashSet::default(), None);
        let flow = workers.run(
            Groups::new(self, workers, max_keys),
            tools,
            |tools, group, give| self.complete(&group, tools, workers, &finish, give),
            &mut |find: Keyed| match find {
                Ok((key, _)) if seen.contains(&key) => ControlFlow::Continue(()),
                Ok((key, find)) if seen.len() < max_keys => {
                    seen.insert(key);
                    take(find)
                }
                _ => {
                    failure = find.err().or(Some(ConstructionError::TooManyFinds));
                    ControlFlow::Break(())
                }
            },
        )?;
        failure.map_or(Ok(flow), Err)
    }

    /// Tries every way for the last object to join.
    fn complete<'a>(
        &'a self,
        group: &Group<'a>,
        Tools { contacts, fates, endings, orientations }: &mut Tools,
        workers: &Workers,
        finish: &impl Fn(Collision) -> Result<Find, ConstructionError>,
        give: Give<Keyed>,
    ) -> ControlFlow<()> {
        group.each_joiner(self, contacts, workers, |joiner, board, contacts| {
            if let Some(fates) = fates
                && !fates.makes_target(board, &joiner, &mut contacts.stepper)
            {
                return ControlFlow::Continue(());
            }
            let whole = group.with(&joiner);
            let Some((cells, phase)) = whole.checked_start(self.rule, contacts) else {
                return ControlFlow::Continue(());
            };
            let sandbox = &mut *contacts.stepper.sandbox;
            let arrival = self.target.map(|(target, _)| {
                sandbox.load(&cells, phase);
                target.arrival(sandbox, fate::LONGEST_RUN)
            });
            if matches!(arrival, Some(None)) {
                return ControlFlow::Continue(());
            }
            let key = whole.key(orientations, &contacts.stepper);
            let identity = endings.as_mut().and_then(|it| it.of(&cells, &mut contacts.stepper));
            let collision = Collision { cells, phase, arrival: arrival.flatten(), identity };
            give(finish(collision).map(|find| (key, find)))
        })
    }
}
