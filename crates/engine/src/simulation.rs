//! A world that is advanced and looked at in turns.

use life_domain::{Halt, Observer, Summary, Universe, World};
use num_bigint::BigUint;

use crate::options::Options;
use crate::universe::universe;

/// Starts its engine at the first step, and holds a copy of the world only while it stands still.
pub struct Simulation {
    options: Options,
    stage: Stage,
}

enum Stage {
    Unstarted(World),
    Started { universe: Box<dyn Universe>, snapshot: Option<World> },
}

impl Simulation {
    #[must_use]
    pub fn new(world: World, options: Options) -> Self {
        Self { options, stage: Stage::Unstarted(world) }
    }

    #[must_use]
    pub fn options(&self) -> &Options {
        &self.options
    }

    #[must_use]
    pub fn generation(&self) -> BigUint {
        match &self.stage {
            Stage::Unstarted(world) => world.generation.clone(),
            Stage::Started { universe, .. } => universe.generation(),
        }
    }

    pub fn world(&mut self) -> &World {
        match &mut self.stage {
            Stage::Unstarted(world) => world,
            Stage::Started { universe, snapshot } => {
                snapshot.get_or_insert_with(|| universe.world())
            }
        }
    }

    pub fn summary(&mut self) -> Summary {
        match &mut self.stage {
            Stage::Started { universe, snapshot: None } => universe.summary(),
            _ => Summary::from(&self.world().pattern),
        }
    }

    /// Frees the engine's memory. A later step starts another.
    pub fn stop(&mut self) {
        self.stage = Stage::Unstarted(self.world().clone());
    }

    /// Goes `generations` further.
    ///
    /// # Errors
    /// When it stops early. The world then stands, whole, at some generation on the way.
    pub fn advance(&mut self, generations: &BigUint, observer: &dyn Observer) -> Result<(), Halt> {
        if observer.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        match &mut self.stage {
            _ if *generations == BigUint::ZERO => Ok(()),
            Stage::Unstarted(world) => {
                let universe = universe(world.clone(), &self.options)?;
                self.stage = Stage::Started { universe, snapshot: None };
                self.advance(generations, observer)
            }
            Stage::Started { universe, snapshot } => {
                *snapshot = None;
                universe.advance(generations, observer)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Position, Unobserved};

    use super::*;

    fn glider() -> World {
        World::of(Pattern::drawn(".#. ..# ###"))
    }

    #[test]
    fn the_world_follows_each_step() {
        let mut simulation = Simulation::new(glider(), Options::default());
        for cells in 1..=2u8 {
            simulation.advance(&4u8.into(), &Unobserved).unwrap();
            let moved = glider().pattern.translated(&Position::new(cells, cells));
            assert_eq!(simulation.world().pattern, moved);
            assert_eq!(simulation.generation(), (4 * cells).into());
        }
    }

    #[test]
    fn a_stopped_simulation_goes_on_from_where_it_stood() {
        let mut simulation = Simulation::new(glider(), Options::default());
        for _ in 0..2 {
            simulation.advance(&6u8.into(), &Unobserved).unwrap();
            simulation.stop();
        }
        assert_eq!(simulation.generation(), 12u8.into());
        assert_eq!(simulation.world().pattern, glider().pattern.translated(&Position::new(3, 3)));
    }

    #[test]
    fn standing_still_needs_no_engine_and_a_failed_start_loses_nothing() {
        let mut simulation =
            Simulation::new(glider(), Options { max_memory: 0, ..Options::default() });
        assert_eq!(simulation.advance(&BigUint::ZERO, &Unobserved), Ok(()));
        assert_eq!(simulation.advance(&1u8.into(), &Unobserved), Err(Halt::OutOfMemory));
        assert_eq!(simulation.world(), &glider());
    }
}
