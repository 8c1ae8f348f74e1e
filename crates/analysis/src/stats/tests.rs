use life_domain::drawings::GLIDER;
use life_domain::{Position, Unobserved};

use super::*;
use crate::census::{Settings, Symmetry};
use crate::testing::{after, decoded, world};
use crate::{Identity, identify};
use life_domain::Lattice;

fn stats_of(world: &World) -> Stats {
    let options = Options::default();
    let Ok(Identity::Periodic(periodic)) = identify(world, 999, &options, &Unobserved) else {
        panic!("it does not recur")
    };
    stats(world, &periodic, &options, &Unobserved).unwrap()
}

/// Mod, heat, volatility, strict volatility and symmetry.
#[track_caller]
fn check(code: &str, expected: &str) {
    let Stats { modulus, heat, rotor, symmetry, .. } = stats_of(&World::of(decoded(code)));
    let (modulus, rotor) = (modulus.unwrap(), rotor.unwrap());
    let (volatility, strict) = (rotor.volatility(), rotor.strict_volatility());
    assert_eq!(format!("{modulus} {heat:.1} {volatility:.2} {strict:.2} {symmetry}"), expected);
}

#[test]
fn oscillators_have_their_published_figures() {
    check("xs4_33", "1 0.0 0.00 0.00 D8_4");
    check("xp2_7", "1 4.0 0.80 0.80 D4_+1");
    check("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "3 42.7 0.73 0.73 D8_1");
    check("xp15_4r4z4r4", "15 22.4 1.00 1.00 D4_+2");
}

#[test]
fn cells_of_a_shorter_period_are_not_strictly_volatile() {
    let blinker = Pattern::drawn("###").translated(&Position::new(40, 0));
    let rotor = stats_of(&World::of(decoded("xp15_4r4z4r4").union(&blinker))).rotor.unwrap();
    assert_eq!((rotor.at_full_period, rotor.stator), (0, 1));
}

#[test]
fn a_glider_works_throughout_its_range_of_rules() {
    let glider = World::of(Pattern::drawn(GLIDER));
    let Stats { modulus, rotor, envelope, rules, .. } = stats_of(&glider);
    assert_eq!((modulus, rotor), (Some(2), None));
    assert_eq!(envelope, Bounds::new(Position::default(), 4u8, 4u8));
    let rules = rules.unwrap();
    assert_eq!(rules[0].to_string(), "B3aijn/S2ae3jnr");
    for rule in rules {
        let there = World { rule: rule.into(), ..glider.clone() };
        assert_eq!(after(&there, 4).pattern, after(&glider, 4).pattern);
    }
}

#[test]
fn a_symmetric_soup_has_the_symmetry_of_its_name() {
    for symmetry in Symmetry::all().take_while(|it| it.to_string().starts_with(['C', 'D'])) {
        let cells = Settings { symmetry, ..Settings::default() }.soup("k_a0");
        let shape = shape(&cells.into_iter().collect()).unwrap();
        assert_eq!(symmetry::name(&shape, Lattice::Square), symmetry.to_string());
    }
}

#[test]
fn what_does_not_apply_is_left_out_or_refused() {
    let lap = stats_of(&world(Pattern::drawn(GLIDER), "B3/S23:T8,8"));
    assert_eq!((lap.modulus, lap.rules), (None, None));
    assert_eq!(stats_of(&world(Pattern::drawn("## .#"), "B/S2H")).symmetry, "D6");
    let ship = stats_of(&world(Pattern::drawn("12 12"), "/2/3"));
    assert_eq!((ship.modulus, ship.rules, &*ship.symmetry), (Some(1), None, "D2_+2"));
    assert!(check_for_stats(&world(Pattern::drawn("#"), "R1,C2,S2,B2,NL")).is_err());
}
