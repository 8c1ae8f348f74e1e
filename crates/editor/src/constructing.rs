//! Rewinding, placing a catalyst, and finding a synthesis.

use std::ops::ControlFlow;
use std::sync::Arc;

use life_application::construct::told;
use life_construction::{Catalyze, Construction, ConstructionError, Find, Synthesize, rewind};
use life_domain::{Bounds, Observer, Topology, World, brief};
use life_engine::Simulation;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::held::{Held, Place, Places};
use crate::pending_edit::PendingEdit;
use crate::{CommandResult, Editor, Piece};

pub const REWINDING: &str = "Rewinding";
pub const SYNTHESIZING: &str = "Finding a synthesis";
pub const CATALYZING: &str = "Finding places for the catalyst";

/// When it is seen whether a catalyst has lasted.
const LONG_AFTER: u32 = 2 * Catalyze::USUAL_WITHIN;

impl Editor {
    pub(crate) fn rewind(&mut self, generations: BigUint) {
        self.pause();
        self.start_long_edit(REWINDING, move |it, observer| it.rewind(&generations, observer));
    }

    pub(crate) fn place_catalyst(&mut self, is_forwards: bool) {
        self.pause();
        self.start_long_edit(CATALYZING, move |it, observer| {
            it.place_catalyst(is_forwards, observer)
        });
    }
}

impl PendingEdit {
    /// The result takes the place of the first generation, so the rule must be in the same phase.
    pub fn rewind(&mut self, generations: &BigUint, observer: &dyn Observer) -> CommandResult {
        let generations = generations.next_multiple_of(&self.world.rule.period().into());
        let (first, count) = (brief(&self.world.generation), brief(&generations));
        let earlier =
            rewind(&self.world, &generations, self.options, observer).map_err(|cause| {
                format!(
                    "nothing comes before generation {first}, and it cannot be rewound: {cause}"
                )
            })?;
        if earlier.pattern == self.world.pattern {
            return Err(format!(
                "nothing comes before generation {first}, and rewinding by {count} changes nothing"
            ));
        }
        self.edit(self.world.with_pattern(earlier.pattern));
        self.notes.push(format!(
            "Rewound the ships and oscillators by {count}. This is now generation {first}."
        ));
        Ok(())
    }

    /// Replaces the selection, or else everything, with gliders that make it in the same place.
    pub fn find_synthesis(&mut self, observer: &dyn Observer) -> CommandResult {
        let pattern = self.alone(self.selection.as_ref());
        let synthesize = Synthesize::new(pattern.clone());
        let none = format!(
            "no collision of up to {} gliders makes these cells; `life synthesize` can look further",
            synthesize.max_ships
        );
        let Find { world, facts } =
            self.finds(&Construction::Synthesize(synthesize), observer)?.pop().ok_or(none)?;
        if world.phase() != self.world.phase() {
            return Err(
                "in this rule the gliders start at another generation; step once first".into()
            );
        }
        self.replace(&pattern.without_marks().pattern, &world.pattern)?;
        self.selection = self.selection.as_ref().and(world.pattern.bounds());
        self.notes.extend(told(&facts).map(|it| format!("Found a synthesis. {it}")));
        Ok(())
    }

    /// Moves the held cells to the next place at which they survive the reaction, or the one before.
    pub fn place_catalyst(&mut self, is_forwards: bool, observer: &dyn Observer) -> CommandResult {
        let held = self.held.clone().filter(|held| held.rest.is_none());
        let held = held.ok_or("select a reaction, and then pick up a still life or paste one")?;
        let places = match held.places.clone().filter(|it| it.world == self.world) {
            Some(Places { world, all, index }) => {
                let index = (index + if is_forwards { 1 } else { all.len() - 1 }) % all.len();
                Places { world, all, index }
            }
            None => {
                Places { world: self.world.clone(), all: self.places(&held, observer)?, index: 0 }
            }
        };
        let Place { cells, facts, lasts } = &places.all[places.index];
        let later = if *lasts { "" } else { " It is destroyed later." };
        let (number, count) = (places.index + 1, places.all.len());
        self.notes.extend(told(facts).map(|it| format!("Place {number} of {count}. {it}{later}")));
        let piece = Piece::whole(cells).ok_or("the catalyst has no live cells")?;
        let (reaction, places) = (held.reaction, Some(places));
        self.held = Some(Held { reaction, places, ..Held::of(piece, &self.world) });
        Ok(())
    }

    /// Those that are clear of the world's other cells, which the search does not see. The ones
    /// that last come first.
    fn places(&self, held: &Held, observer: &dyn Observer) -> Result<Arc<[Place]>, String> {
        let reaction = self.alone(held.reaction.as_ref());
        let catalyst = reaction.with_pattern(held.placed(&self.aim, &reaction.rule).pattern);
        let catalyze = Catalyze::new(reaction.clone(), vec![catalyst]);
        let none = format!(
            "it is nowhere disturbed and whole again within {} generations",
            catalyze.within
        );
        let (live, reach) = (self.world.without_marks().pattern, reaction.rule.reach().into());
        let (own, others) = (reaction.without_marks().pattern, live.without(&reaction.pattern));
        let is_free = |it: Bounds| {
            self.world.topology.holds(&it) && others.cropped(&it.grown(&reach)).is_empty()
        };
        let later = |world: World| {
            let mut simulation = Simulation::new(world, self.options);
            let run = simulation.advance(&LONG_AFTER.into(), observer);
            run.map(|()| simulation.world().pattern.clone()).map_err(|halt| self.wording.halt(halt))
        };
        let mut all = Vec::new();
        for Find { world, facts } in self.finds(&Construction::Catalyze(catalyze), observer)? {
            let cells = world.pattern.without(&own);
            if cells.bounds().is_some_and(is_free) {
                let alone = later(world.with_pattern(cells.clone()))?;
                all.push(Place { cells, facts, lasts: alone.without(&later(world)?).is_empty() });
            }
        }
        all.sort_by_key(|place| !place.lasts);
        if all.is_empty() { Err(none) } else { Ok(all.into()) }
    }

    /// A part of the world, or else all of it, by itself on the plane.
    fn alone(&self, part: Option<&Bounds>) -> World {
        let all = &self.world.pattern;
        let pattern = part.map_or_else(|| all.clone(), |part| all.cropped(part));
        World { topology: Topology::Plane, ..self.world.with_pattern(pattern) }
    }

    fn finds(
        &self,
        construction: &Construction,
        observer: &dyn Observer,
    ) -> Result<Vec<Find>, String> {
        let mut finds = Vec::new();
        let ending = construction.run(self.options, observer, &mut |find| {
            finds.push(find);
            ControlFlow::Continue(())
        });
        ending.map(|()| finds).map_err(|cause| match cause {
            ConstructionError::Halt(halt) => self.wording.halt(halt),
            ConstructionError::DoesNotRecur(..) | ConstructionError::MovingCatalyst(_) => {
                "only a still life or an oscillator can be a catalyst".into()
            }
            cause => cause.to_string(),
        })
    }
}
