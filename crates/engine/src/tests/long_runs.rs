//! Runs too long for the oracle: known figures, and the engines against each other.

use std::sync::atomic::{AtomicU32, Ordering};

use life_domain::drawings::{GLIDER, GOSPER_GUN};
use life_domain::rule::RuleSpec;
use life_domain::{Bounds, Halt, Observer};

use super::*;
use crate::universe::universe;

/// Cancels a run once it has been asked this many times.
struct CancelAfter(AtomicU32);

impl Observer for CancelAfter {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_sub(1, Ordering::Relaxed) == 0
    }
}

/// Under a tiny memory limit, the shipped tables would not even start.
fn tiny_universe(world: &World, engine: Engine, max_memory: u64) -> Result<SteppedUniverse, Halt> {
    let options = Options { max_memory, ..Options::default() };
    let mut context = Context::new(Kernels::new(&world.rule, Level::new(), &TINY), &options);
    context.thresholds = &TINY;
    SteppedUniverse::new(world.clone(), engine, &context)
}

fn ten_to(power: u32) -> BigUint {
    BigUint::from(10u8).pow(power)
}

fn after(world: &World, generations: &BigUint, engine: Engine) -> World {
    let mut universe = universe(world.clone(), &Options { engine, ..Options::default() }).unwrap();
    universe.advance(generations, &Unobserved).unwrap();
    universe.world()
}

fn soup_world(side: u64, seed: u64) -> World {
    World::of(Pattern::from_grid(&soup(size(side, side), seed), &Position::new(-7, -90)))
}

#[test]
fn the_gun_has_its_known_population_far_out() {
    let gun = World::of(Pattern::drawn(GOSPER_GUN));
    for (power, population) in [(12, "166666666713"), (30, "166666666666666666666666666713")] {
        for engine in [Engine::Auto, Engine::HashLife] {
            assert_eq!(
                after(&gun, &ten_to(power), engine).pattern.population().to_string(),
                population
            );
        }
    }
}

#[test]
fn a_glider_flies_for_a_thousand_digits() {
    let glider = World::of(Pattern::drawn(GLIDER));
    let distance = ten_to(1000) / 4u8;
    let flown = after(&glider, &ten_to(1000), Engine::Auto).pattern;
    assert_eq!(flown, glider.pattern.translated(&Position::new(distance.clone(), distance)));
}

#[test]
fn a_glider_on_any_torus_is_found_at_any_generation() {
    for (columns, rows) in [(10, 8), (997, 1000), (1_000_003, 2_000_000_000)] {
        let glider = World::of(Pattern::drawn(GLIDER))
            .placed_on(Topology::torus(size(columns, rows)), None)
            .unwrap();
        let whole_turns = ten_to(18) * columns * rows;
        let expected = after(&glider, &5u8.into(), Engine::Tiles).pattern;
        assert_eq!(after(&glider, &(whole_turns + 5u8), Engine::Auto).pattern, expected);
    }
}

#[test]
fn a_glider_goes_any_distance_along_a_tube() {
    let tube = Topology::Strip { axis: Axis::Y, length: 8, wraps: true };
    let glider = World::of(Pattern::drawn(GLIDER)).placed_on(tube, None).unwrap();
    let flown = after(&glider, &(ten_to(30) * 4u8), Engine::Auto).pattern;
    assert_eq!(flown, glider.pattern.translated(&Position::new(ten_to(30), 0)));
}

/// The rule is Life on every second cell, so the glider is twice as large and twice as fast.
#[test]
fn a_ship_of_a_range_rule_is_found_at_any_generation() {
    let rule = "R2,C0,S2-3,B3,NW1010100000100010000010101".parse::<RuleSpec>().unwrap().rule;
    let cells = [(2, 0), (4, 2), (0, 4), (2, 4), (4, 4)].map(|(x, y)| Coordinates::new(x, y));
    let ship = World { rule, ..World::of(Pattern::from_iter(cells)) };
    let flown = after(&ship, &(ten_to(20) * 2u8), Engine::Auto).pattern;
    assert_eq!(flown, ship.pattern.translated(&Position::new(ten_to(20), ten_to(20))));
}

#[test]
fn a_dead_edged_grid_skips_its_cycles() {
    let world = soup_world(20, 3).placed_on(Topology::bounded(size(24, 24)), None).unwrap();
    let settled = after(&world, &3001u32.into(), Engine::Dense).pattern;
    assert!(!settled.is_empty());
    assert_eq!(after(&world, &(ten_to(20) * 3u8 + 1u8), Engine::Auto).pattern, settled);
}

#[test]
fn the_engines_agree_until_a_soup_has_settled_and_its_gliders_have_left() {
    let world = soup_world(160, 11);
    let expected = after(&world, &5003u32.into(), Engine::Dense);
    for engine in ENGINES {
        assert_eq!(after(&world, &5003u32.into(), engine), expected, "{engine:?}");
    }
}

#[test]
fn collecting_under_a_tiny_memory_limit_changes_nothing() {
    for (seed, generations) in [(1, 1024u32), (2, 777), (3, 2049)] {
        let world = soup_world(64, seed);
        let expected = after(&world, &generations.into(), Engine::Tiles);
        for engine in [Engine::HashLife, Engine::Auto] {
            let mut universe = tiny_universe(&world, engine, 200 << 10).unwrap();
            universe.advance(&generations.into(), &Unobserved).unwrap();
            assert_eq!(universe.world(), expected, "{engine:?}");
        }
    }
}

#[test]
fn hashlife_ends_or_stops_under_every_tiny_memory_limit() {
    let world = soup_world(96, 4);
    let mut outcomes = Vec::new();
    for max_memory in (8 << 10..80 << 10).step_by(3000) {
        let Ok(mut universe) = tiny_universe(&world, Engine::HashLife, max_memory) else {
            continue;
        };
        outcomes.push(universe.advance(&512u32.into(), &CancelAfter(50_000.into())));
        assert_eq!(universe.world(), after(&world, &universe.generation(), Engine::Tiles));
    }
    // Some limit must be too small for the run, though not for the start, and some large enough.
    outcomes.sort_by_key(Result::is_ok);
    outcomes.dedup();
    assert_eq!(outcomes, [Err(Halt::OutOfMemory), Ok(())]);
}

#[test]
fn running_out_of_memory_leaves_a_true_generation() {
    let rule = TwoStateRule::totalistic(Counts { birth: 1 << 2, survival: 0 }).into();
    let explosive = World { rule, ..soup_world(16, 5) };
    for engine in ENGINES {
        let mut universe = tiny_universe(&explosive, engine, 150 << 10).unwrap();
        assert_eq!(universe.advance(&ten_to(9), &Unobserved), Err(Halt::OutOfMemory), "{engine:?}");
        assert_eq!(universe.world(), after(&explosive, &universe.generation(), Engine::Tiles));
    }
}

#[test]
fn a_cancelled_run_stands_at_a_true_generation_and_can_go_on() {
    let (world, goal) = (soup_world(200, 9), BigUint::from(2000u32));
    let expected = after(&world, &goal, Engine::Tiles);
    for engine in ENGINES {
        let mut universe =
            universe(world.clone(), &Options { engine, ..Options::default() }).unwrap();
        assert_eq!(universe.advance(&goal, &CancelAfter(2.into())), Err(Halt::Cancelled));
        let reached = universe.world();
        assert_eq!(after(&reached, &(&goal - &reached.generation), Engine::Tiles), expected);
        universe.advance(&(&goal - &reached.generation), &Unobserved).unwrap();
        assert_eq!(universe.world(), expected);
    }
}

#[test]
fn only_hashlife_holds_a_vast_pattern_and_auto_knows_it() {
    let side = ten_to(30);
    let square =
        World::of(Pattern::filled(&Bounds::new(Position::default(), side.clone(), side.clone())));
    for engine in [Engine::Dense, Engine::Tiles] {
        assert!(universe(square.clone(), &Options { engine, ..Options::default() }).is_err());
    }
    // The corners survive, and a line is born along each side.
    assert_eq!(after(&square, &1u8.into(), Engine::Auto).pattern.population(), side * 4u8 - 4u8);
}

#[test]
fn short_steps_give_the_summaries_and_the_cells_of_long_ones() {
    let plane = soup_world(40, 3);
    let grids = [Edges::Dead, Edges::Torus, Edges::CrossSurface].map(|edges| World {
        topology: Topology::Finite { size: size(700, 90), edges },
        ..plane.clone()
    });
    for (world, engine) in
        grids.iter().chain([&plane]).flat_map(|it| ENGINES.map(|engine| (it, engine)))
    {
        let mut universe = tiny_universe(world, engine, 1 << 30).unwrap();
        for step in [1u8, 2, 7, 4].into_iter().flat_map(|step| [step; 30]) {
            universe.advance(&step.into(), &Unobserved).unwrap();
            assert_eq!(universe.summary(), Summary::from(&universe.world().pattern), "{engine:?}");
        }
        assert_eq!(universe.world(), after(world, &420u16.into(), Engine::Dense), "{engine:?}");
    }
}

#[test]
fn threads_that_share_hashlife_get_the_cells_of_one() {
    for (seed, threads) in [(1, 2), (2, 3), (3, 8)] {
        let (world, level) = (soup_world(200, seed), Level::new());
        let thresholds = &Thresholds::SHIPPED;
        let mut shared =
            Setup { engine: Engine::HashLife, level, threads, thresholds }.start(world.clone());
        shared.advance(&3000u16.into(), &Unobserved).unwrap();
        assert_eq!(shared.world(), after(&world, &3000u16.into(), Engine::Tiles));
    }
}
