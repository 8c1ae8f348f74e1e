//! The searches against known answers, and against brute force on the rule's own definition.

mod catalysts;
mod collisions;
mod plain;
mod rewinding;
mod syntheses;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_construction::{Construction, ConstructionError, Find};
use life_domain::rule::RuleSpec;
use life_domain::{Pattern, Unobserved, World};
use life_engine::{Options, Simulation};

const BLOCK: &str = "## ##";
const BLINKER: &str = "###";
const BEEHIVE: &str = ".##. #..# .##.";
const EATER: &str = "##.. #.#. ..#. ..##";
const LWSS: &str = ".#..# #.... #...# ####.";

fn life(picture: &str) -> World {
    World::of(Pattern::drawn(picture))
}

fn in_rule(rule: &str, picture: &str) -> World {
    World { rule: rule.parse::<RuleSpec>().unwrap().rule, ..life(picture) }
}

fn tried(construction: &Construction, options: Options) -> Result<Vec<Find>, ConstructionError> {
    let mut finds = Vec::new();
    let take = &mut |find| {
        finds.push(find);
        ControlFlow::Continue(())
    };
    construction.run(options, &Unobserved, take).map(|()| finds)
}

fn threads(count: usize) -> Options {
    Options::with_threads(NonZeroUsize::new(count).unwrap())
}

fn finds(construction: &Construction) -> Vec<Find> {
    tried(construction, threads(2)).unwrap()
}

fn refusal(construction: &Construction) -> String {
    tried(construction, threads(1)).unwrap_err().to_string()
}

fn after(world: &World, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(world.clone(), threads(1));
    simulation.advance(&generations.into(), &Unobserved).unwrap();
    simulation.world().pattern.clone()
}
