use life_construction::{Facts, Synthesize, rewind};
use life_domain::Position;
use life_domain::drawings::GLIDER;

use super::*;

/// How many ships make the pattern, which they must do in its place, and from very far away.
fn ships(synthesize: Synthesize) -> Option<usize> {
    let pattern = synthesize.pattern.pattern.clone();
    let mut all = finds(&Construction::Synthesize(synthesize));
    let Find { world, facts: Facts::Synthesis { ships, generation } } = all.pop()? else {
        panic!()
    };
    let far = rewind(&world, &1_000_000u32.into(), threads(1), &Unobserved).unwrap();
    assert!(all.is_empty() && after(&far, 1_000_000 + generation) == pattern);
    Some(ships)
}

#[test]
fn objects_take_their_known_number_of_gliders() {
    let pi = "### #.# #.#";
    for (picture, gliders) in [
        (GLIDER, 1),
        (EATER, 2),
        (BLINKER, 2),
        (pi, 2),
        (".#. #.# .#.", 3),
        (LWSS, 3),
        (".### ###.", 3),
    ] {
        let elsewhere = World::of(Pattern::drawn(picture).translated(&Position::new(-70, 9)));
        assert_eq!(ships(Synthesize::new(elsewhere)), Some(gliders), "{picture}");
    }
}

#[test]
fn none_holds_for_the_ships_and_the_window() {
    let ship_tie = Synthesize::new(life("##.... #.#... .##... ...##. ...#.# ....##"));
    assert_eq!(ships(Synthesize { max_ships: 3, within: 1, ..ship_tie }), None);
}

#[test]
fn another_rule_has_its_own_ships() {
    let block = Synthesize::new(in_rule("B3/S2-i34q", BLOCK));
    assert_eq!(ships(Synthesize { ship: Some(life("### .#.")), ..block.clone() }), Some(2));
    let refused = |it| refusal(&Construction::Synthesize(it));
    assert_eq!(refused(Synthesize { ship: Some(life(BLOCK)), ..block }), "the ship does not move");
    assert_eq!(refused(Synthesize::new(in_rule("B/S23", BLOCK))), "the rule B/S23 has no glider");
    assert_eq!(refused(Synthesize::new(life(""))), "the pattern has no live cells");
}
