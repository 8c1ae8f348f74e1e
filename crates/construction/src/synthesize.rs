//! The fewest ships that make a pattern.

use std::ops::{ControlFlow, RangeInclusive};

use life_domain::drawings::GLIDER;
use life_domain::{Halt, Pattern, Position, Rule, World};
use life_objects::sandbox;

use crate::collide::{Collide, Collision, Collisions, Patience};
use crate::form::{Form, turned};
use crate::input::{check_range, common_rule, world_of};
use crate::target::Target;
use crate::workers::Workers;
use crate::{ConstructionError, Facts, Find, Take};

/// With more ships than this there are too many collisions to follow each until it settles.
const MAX_PATIENT_SHIPS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Synthesize {
    pub pattern: World,
    /// The glider, if there is none.
    pub ship: Option<World>,
    pub max_ships: u32,
    /// The most generations from the first contact until the last ship joins.
    pub within: u32,
}

impl Synthesize {
    pub const USUAL_MAX_SHIPS: u32 = 4;

    #[must_use]
    pub fn new(pattern: World) -> Self {
        Self {
            pattern,
            ship: None,
            max_ships: Self::USUAL_MAX_SHIPS,
            within: Collide::USUAL_WITHIN,
        }
    }

    /// Which collisions are tried, as a clause about them.
    #[must_use]
    pub fn coverage(&self) -> String {
        let small = format!(", and which stay small if they have more than {MAX_PATIENT_SHIPS}");
        let small = if self.max_ships as usize > MAX_PATIENT_SHIPS { &small } else { "" };
        format!("whose ships all join one reaction within {} generations{small}", self.within)
    }

    fn forms(&self, rule: &Rule) -> Result<Vec<Form>, ConstructionError> {
        let moves = |forms: &Vec<Form>| forms[0].moves();
        let Some(ship) = &self.ship else {
            let glider = Form::all(&World::of(Pattern::drawn(GLIDER)), rule, String::new());
            return glider.ok().filter(moves).ok_or(ConstructionError::NoGlider(rule.to_string()));
        };
        Some(Form::all(ship, rule, "the ship".into())?)
            .filter(moves)
            .ok_or(ConstructionError::NoShip)
    }

    pub(crate) fn run(&self, workers: &Workers, take: Take) -> Result<(), ConstructionError> {
        check_range(self.max_ships, self.within)?;
        let rule = &common_rule([&self.pattern].into_iter().chain(&self.ship))?;
        let bounds = self.pattern.seen_through_marks().pattern.bounds();
        let corner = bounds.ok_or(ConstructionError::Empty)?.corner;
        let species = [self.forms(rule)?];
        let target = Target::new(&self.pattern, rule)?;
        let in_place = |Collision { cells, phase, arrival, .. }, ships| {
            let arrival = arrival?;
            let world = world_of(&turned(&cells, arrival.turn), rule, phase);
            let pattern = world.pattern.translated(&(&corner + &Position::from(arrival.shift)));
            let facts = Facts::Synthesis { ships, generation: arrival.generations };
            Some(Find { world: World { pattern, ..world }, facts })
        };
        let (cells, phase) = (species[0][0].at(0).0.cells.clone(), rule.first_phase());
        let mut alone = sandbox(rule);
        alone.load(&cells, phase);
        let arrival = target.arrival(&mut *alone, species[0][0].period() as u64);
        if let Some(find) = in_place(Collision { cells, phase, arrival, identity: None }, 1) {
            _ = take(find);
            return Ok(());
        }
        let take_one: Take = &mut |find| {
            _ = take(find);
            ControlFlow::Break(())
        };
        for ships in 2..=self.max_ships as usize {
            for (last_joins, patience) in self.rounds(ships) {
                let (objects, target) = (vec![0; ships], Some((&target, patience)));
                let collisions = Collisions {
                    rule,
                    species: &species,
                    objects,
                    last_joins,
                    target,
                    identifies: false,
                };
                let finish = |it| in_place(it, ships).ok_or(Halt::Cancelled.into());
                if collisions.run(workers, finish, take_one)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The tightest collisions come first, since they are the fewest and the likeliest to be clean.
    fn rounds(&self, ships: usize) -> Vec<(RangeInclusive<i64>, Patience)> {
        let within = if ships == 2 { 0 } else { self.within.into() };
        let windows = std::iter::successors(Some(0..=0), |window: &RangeInclusive<i64>| {
            let end = *window.end();
            (end < within).then(|| end + 1..=within.min(end + end / 2 + 1))
        });
        let quick = windows.map(|window| (window, Patience::WhileSmall));
        quick
            .chain((ships <= MAX_PATIENT_SHIPS).then_some((0..=within, Patience::UntilSettled)))
            .collect()
    }
}
