use life_domain::drawings::{GLIDER, GOSPER_GUN};
use life_domain::{Pattern, Unobserved};

use super::*;
use crate::testing::{beside, decoded, world};
use crate::{Growth, Motion};

const R_PENTOMINO: &str = ".## ##. .#.";

fn identified_within(pattern: Pattern, rule: &str, max_generations: u64) -> Identity {
    identify(&world(pattern, rule), max_generations, &Options::default(), &Unobserved).unwrap()
}

fn identified(pattern: Pattern, rule: &str) -> Identity {
    identified_within(pattern, rule, DEFAULT_MAX_GENERATIONS)
}

#[track_caller]
fn periodic(pattern: Pattern, rule: &str) -> Periodic {
    match identified(pattern, rule) {
        Identity::Periodic(periodic) => periodic,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn settled(pattern: Pattern, rule: &str) -> Settled {
    match identified(pattern, rule) {
        Identity::Settles(settled) => settled,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_glider_is_a_spaceship() {
    let glider = periodic(Pattern::drawn(GLIDER), "B3/S23");
    assert_eq!(glider.motion, Motion { period: 4, dx: 1, dy: 1 });
    assert_eq!((glider.apgcode.as_deref(), glider.name), (Some("xq4_153"), Some("glider")));
    assert_eq!(Identity::Periodic(glider).kind(), "spaceship");
}

#[test]
fn an_oscillator_has_a_range_of_populations() {
    let found = periodic(decoded("xp15_4r4z4r4"), "B3/S23");
    assert_eq!((found.min_population, found.max_population), (12u8.into(), 40u8.into()));
}

#[test]
fn speeds_are_written_in_lowest_terms() {
    let speed = |period, dx, dy| Motion { period, dx, dy }.speed(life_domain::Lattice::Square);
    let along_an_axis = Motion { period: 4, dx: 1, dy: 1 }.speed(life_domain::Lattice::Hexagonal);
    assert_eq!(along_an_axis, "c/4 orthogonal");
    assert_eq!(speed(4, -1, 1), "c/4 diagonal");
    assert_eq!(speed(4, 0, -2), "c/2 orthogonal");
    assert_eq!(speed(5, 2, 0), "2c/5 orthogonal");
    assert_eq!(speed(6, -1, -2), "(2,1)c/6");
    assert_eq!(speed(1, 1, 0), "c orthogonal");
}

#[test]
fn on_a_torus_the_whole_grid_must_recur() {
    for (rule, period) in [("B3/S23:T10,8", 160), ("B3/S23:T31,29", 4 * 31 * 29)] {
        let glider = periodic(Pattern::drawn(GLIDER), rule);
        assert_eq!((glider.motion, glider.apgcode), (Motion { period, dx: 0, dy: 0 }, None));
    }
    assert_eq!(periodic(Pattern::drawn("###"), "B3/S23:T10,8").apgcode.as_deref(), Some("xp2_7"));
}

#[test]
fn a_glider_ends_as_a_block_in_a_dead_corner() {
    let end = settled(Pattern::drawn(GLIDER), "B3/S23:P9,9");
    assert_eq!((end.period, end.final_population), (Some(1), 4u8.into()));
    assert_eq!(end.ash.unwrap().into_iter().collect::<Vec<_>>(), [("xs4_33".into(), 1)]);
}

#[test]
fn ash_that_lies_across_the_edges_of_a_torus_is_counted_once() {
    let corners =
        Pattern::drawn("#......# ........ ........ ...#.... ........ ........ ........ #......#");
    let end = settled(corners, "B3/S23:T8,8");
    assert_eq!(end.lifespan, 1);
    assert_eq!(end.ash.unwrap().into_iter().collect::<Vec<_>>(), [("xs4_33".into(), 1)]);
}

#[test]
fn methuselahs_have_their_known_lifespans() {
    let r_pentomino = settled(Pattern::drawn(R_PENTOMINO), "B3/S23");
    assert_eq!((r_pentomino.lifespan, r_pentomino.final_population), (1103, 116u8.into()));
    let ash = r_pentomino.ash.unwrap();
    assert_eq!((ash["xq4_153"], ash["xs4_33"], ash.values().sum()), (6, 8, 25));
    let acorn = settled(Pattern::drawn(".#..... ...#... ##..###"), "B3/S23");
    assert_eq!((acorn.lifespan, acorn.final_population), (5206, 633u16.into()));
}

#[test]
fn diehard_dies() {
    let diehard = Pattern::drawn("......#. ##...... .#...###");
    assert_eq!(identified(diehard, "B3/S23"), Identity::Dies { lifespan: 130 });
    assert_eq!(identified(Pattern::drawn("##"), "B3/S23:T9,9"), Identity::Dies { lifespan: 1 });
    assert_eq!(identified(Pattern::default(), "B3/S23"), Identity::Dies { lifespan: 0 });
}

#[test]
fn a_gun_grows_linearly_but_that_is_no_proof() {
    let gun = identified(Pattern::drawn(GOSPER_GUN), "B3/S23");
    let motion = Motion { period: 30, dx: 0, dy: 0 };
    let emitter =
        Emitter { kind: EmitterKind::Gun, motion, output: [("xq4_153".into(), 1)].into() };
    assert_eq!(
        gun,
        Identity::LinearGrowth(Growth { period: 30, least: 5, most: 5 }, Some(emitter))
    );
    assert!(!gun.is_proved());
}

#[test]
fn a_gun_is_known_however_long_it_has_run() {
    let mut gun =
        life_engine::universe(World::of(Pattern::drawn(GOSPER_GUN)), &Options::default()).unwrap();
    gun.advance(&1_000_000_000_000u64.into(), &Unobserved).unwrap();
    let growth = Growth { period: 30, least: 5, most: 5 };
    assert_eq!(identified(gun.world().pattern, "B3/S23"), Identity::LinearGrowth(growth, None));
}

#[test]
fn growth_that_ends_soon_after_the_budget_is_not_linear() {
    let eater = Pattern::drawn("##.. #.#. ..#. ..##");
    let stopped = beside(&Pattern::drawn(GOSPER_GUN), &eater, 2014, 2000);
    assert_eq!(identified_within(stopped, "B3/S23", 1024), Identity::Unknown { generations: 1024 });
}

#[test]
fn a_budget_shorter_than_the_period_finds_nothing() {
    for generations in 0..4 {
        let identity = identified_within(Pattern::drawn(GLIDER), "B3/S23", generations);
        assert_eq!(identity, Identity::Unknown { generations });
    }
}

#[test]
fn an_earlier_answer_does_not_carry_over_to_another_rule_or_budget() {
    assert_eq!(periodic(Pattern::drawn(GLIDER), "B3/S23").name, Some("glider"));
    let hasty = identified_within(Pattern::drawn(GLIDER), "B3/S23", 3);
    assert_eq!(hasty, Identity::Unknown { generations: 3 });
    assert_eq!(identified(Pattern::drawn(GLIDER), "B/S"), Identity::Dies { lifespan: 1 });
}

#[test]
fn a_distant_collision_is_waited_for() {
    let doomed = beside(&Pattern::drawn(GLIDER), &Pattern::drawn("## ##"), 3000, 3000);
    assert_eq!(
        identified_within(doomed.clone(), "B3/S23", 5000),
        Identity::Unknown { generations: 5000 }
    );
    match identified(doomed, "B3/S23") {
        Identity::Settles(Settled { lifespan, .. }) | Identity::Dies { lifespan } => {
            assert!(lifespan > 11_980);
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn objects_that_only_draw_apart_have_settled_from_the_start() {
    let end = settled(beside(&Pattern::drawn(GLIDER), &Pattern::drawn("###"), 300, 290), "B3/S23");
    assert_eq!((end.lifespan, end.final_population), (0, 8u8.into()));
}

#[test]
fn separate_oscillators_recur_together() {
    let pair = beside(&decoded("xp15_4r4z4r4"), &decoded("xp46_033y133zzzckgsxsgkczz0cc"), 100, 0);
    assert_eq!(periodic(pair, "B3/S23").motion.period, 15 * 46);
}

#[test]
fn a_hexagonal_object_has_one_code_in_all_twelve_orientations() {
    for (code, least) in [("xp2_12", "xp2_3"), ("xp48_26f2", "xp48_76h")] {
        assert_eq!(periodic(decoded(code), "B2/S34H").apgcode.as_deref(), Some(least));
    }
}

#[test]
fn ash_without_a_spaceship_has_its_objects_too() {
    let ash = beside(&Pattern::drawn("###"), &decoded("xs8_rr"), 9, 0);
    for rule in ["B3/S23", "B3/S23:T30,30"] {
        let expected = [("xp2_7".into(), 1), ("xs4_33".into(), 2)];
        assert_eq!(periodic(ash.clone(), rule).parts, Some(expected.into()));
    }
    assert_eq!(periodic(decoded("xp2_318c"), "B3/S23").parts, None);
}

#[test]
fn two_guns_out_of_step_have_a_longer_period_than_their_population() {
    let gun = World::of(Pattern::drawn(GOSPER_GUN));
    let pair = beside(&gun.pattern, &crate::testing::after(&gun, 15).pattern, 0, 90);
    let Identity::LinearGrowth(growth, Some(emitter)) = identified(pair, "B3/S23") else {
        panic!()
    };
    assert_eq!((growth.period, emitter.motion.period, emitter.output["xq4_153"]), (15, 30, 2));
}

#[test]
fn a_switch_engine_is_a_puffer() {
    let seed = Pattern::drawn("###.# #.... ...## .##.# #.#.#");
    let Identity::LinearGrowth(_, Some(emitter)) = identified(seed, "B3/S23") else { panic!() };
    let Emitter { kind, motion, output } = emitter;
    assert_eq!((kind, motion.period, motion.dx.abs()), (EmitterKind::Puffer, 288, 24));
    assert_eq!(output, [("xs4_33".into(), 8)].into());
}

#[test]
fn only_growth_with_the_square_of_the_age_is_quadratic() {
    let kind = |rule| identified_within(Pattern::drawn("#"), rule, 4096).kind();
    assert_eq!(kind("B12345678/S012345678"), "quadratic-growth");
    assert_eq!(kind("W90"), "unknown");
}

#[test]
fn every_state_must_recur() {
    let ring = Pattern::drawn(".2133. 3....3 .3333.");
    let found = periodic(ring, "WireWorld");
    assert_eq!((found.motion.period, found.apgcode.as_deref()), (10, Some("xp10_e1uz01_u1u")));
    assert_eq!(settled(Pattern::drawn("21333"), "WireWorld").lifespan, 5);
}

#[test]
fn ships_of_more_states_settle_only_if_they_part() {
    let east = Pattern::drawn("21 21");
    let west = east.flipped_horizontally();
    let parting = settled(beside(&east, &west, -9, 0), "/2/3");
    assert_eq!((parting.lifespan, parting.ash), (0, Some([("xq1_03_3".into(), 2)].into())));
    let meeting = identified_within(beside(&east, &west, 2001, 0), "/2/3", 512);
    assert_eq!(meeting, Identity::Unknown { generations: 512 });
}

#[test]
fn objects_reach_as_far_as_their_rule() {
    // Lone cells stay, and up to six apart two of them give birth.
    let rule = "R3,C0,M0,S0..0,B2..2,NM";
    let pair = |gap| world(beside(&Pattern::drawn("#"), &Pattern::drawn("#"), gap, 0), rule);
    let is_settled = |world: World| {
        let runner_options = Options::default();
        let runner = Runner::new(&runner_options, &Unobserved);
        let mut universe = runner.universe(&world, world.pattern.corner()).unwrap();
        let mut separator = life_objects::Separator::for_rule(&world.rule).unwrap();
        separator.settled(&mut *universe, 1, 1).is_some()
    };
    assert_eq!([6, 7].map(pair).map(is_settled), [false, true]);
}

#[test]
fn marks_count_only_if_they_change_the_live_cells() {
    for rule in ["LifeHistory", "LifeSuper"] {
        assert_eq!(periodic(Pattern::drawn("232 4.1 151"), rule).name, Some("glider"));
        let walled = periodic(Pattern::drawn("111...6"), rule);
        assert_eq!((walled.motion.period, walled.apgcode), (2, None));
        assert_eq!(identified(Pattern::drawn("116 116"), rule).kind(), "settles");
    }
}

#[test]
fn when_the_time_is_up_the_answer_is_unknown() {
    let budget = Budget { time: Some(Duration::ZERO), ..Budget::default() };
    let world = World::of(Pattern::drawn(R_PENTOMINO));
    let identity = identify(&world, budget, &Options::default(), &Unobserved);
    assert_eq!(identity, Ok(Identity::Unknown { generations: 0 }));
}

#[test]
fn under_a_flashing_background_periods_are_even() {
    let rule = "B01245678/S";
    let identity = identified_within(Pattern::drawn("#"), rule, 64);
    assert!(!matches!(identity, Identity::Periodic(found) if found.motion.period % 2 == 1));
}

#[test]
fn too_little_memory_to_look_is_an_error_and_not_an_unknown() {
    let options = Options { max_memory: 150 << 10, ..Options::default() };
    let world = World::of(Pattern::drawn(R_PENTOMINO));
    assert_eq!(identify(&world, 2048, &options, &Unobserved), Err(Halt::OutOfMemory));
}
