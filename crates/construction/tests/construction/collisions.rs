use std::collections::BTreeSet;

use life_analysis::{Identity, identify};
use life_construction::{Collide, Facts};
use life_domain::Rule;
use life_domain::drawings::GLIDER;
use life_objects::{Cells, sandbox};
use proptest::prelude::*;

use super::plain::{Key, forms, images, joined, key, listed, moved, run};
use super::*;

fn collide(pictures: &[&str]) -> Collide {
    Collide::new(pictures.iter().map(|it| life(it)).collect())
}

fn collisions(collide: Collide) -> Vec<Find> {
    finds(&Construction::Collide(collide))
}

#[test]
fn two_gliders_meet_in_71_ways_and_a_glider_and_a_block_in_6() {
    let all = collisions(Collide { identifies: true, ..collide(&[GLIDER, GLIDER]) });
    let dies = |it: &&Find| matches!(it.facts, Facts::Collision(Some(Identity::Dies { .. })));
    assert_eq!((all.len(), all.iter().filter(dies).count()), (71, 28));
    assert_eq!(
        collisions(Collide { make: Some(life("")), ..collide(&[GLIDER, GLIDER]) }).len(),
        28
    );
    assert_eq!(collisions(collide(&[BLOCK, GLIDER])).len(), 6);
}

/// The cells just before some objects first fail to go on as they would alone, in a form that does
/// not depend on their place or orientation. Each object is given by its generations.
fn contact(
    objects: &[&[Cells]],
    rule: &Rule,
    sandbox: &mut dyn life_objects::Sandbox,
) -> Option<(usize, Key)> {
    let apart = |time: usize| joined(objects.iter().map(|it| &it[time]));
    let mut together = run(sandbox, &apart(0)?, rule).take(objects[0].len()).enumerate();
    let (time, _) = together.find(|(time, cells)| apart(*time).as_ref() != Some(cells))?;
    Some((time - 1, images(&apart(time - 1)?, rule).iter().map(key).min()?))
}

/// Starts a ship from everywhere on a ring around the other object, and sees what happens.
fn by_brute_force(ship: &World, other: &World, period: usize, rule: &Rule) -> BTreeSet<Key> {
    const RING: std::ops::RangeInclusive<i64> = 9..=12;
    let (sandbox, mut all) = (&mut *sandbox(rule), BTreeSet::new());
    let mut flight = |cells: &Cells| run(sandbox, cells, rule).take(72).collect::<Vec<_>>();
    let targets: Vec<_> = forms(other, rule, period).iter().map(&mut flight).collect();
    let ship = flight(&listed(ship));
    for (x, y) in (-12..=12i64).flat_map(|x| (-12..=12i64).map(move |y| (x, y))) {
        if RING.contains(&x.abs().max(y.abs())) {
            let ship: Vec<_> = ship.iter().map(|cells| moved(cells, x, y)).collect();
            all.extend(
                targets.iter().filter_map(|it| contact(&[&ship, it], rule, sandbox)).map(|it| it.1),
            );
        }
    }
    all
}

/// The same key for a find, whose objects are still apart.
fn key_of(find: &Find) -> Key {
    let (rule, sandbox) = (&find.world.rule, &mut *sandbox(&find.world.rule));
    let survey =
        life_objects::Separator::new(rule).untangle(listed(&find.world), rule.first_phase());
    assert!(survey.restless.is_empty());
    let flight =
        |it: &life_objects::Object| (0..99).map(|time| it.cells_after(time).collect()).collect();
    let flights: Vec<Vec<Cells>> = survey.objects.iter().map(flight).collect();
    contact(&flights.iter().map(Vec::as_slice).collect::<Vec<_>>(), rule, sandbox).unwrap().1
}

#[track_caller]
fn check_pair(rule: &str, ship: &str, other: &str, period: usize) {
    let (ship, other) = (in_rule(rule, ship), in_rule(rule, other));
    let mut keys: Vec<_> =
        collisions(Collide::new(vec![other.clone(), ship.clone()])).iter().map(key_of).collect();
    keys.sort();
    let expected = Vec::from_iter(by_brute_force(&ship, &other, period, &ship.rule));
    assert!(
        keys == expected && !keys.is_empty(),
        "{} found, and {} there are",
        keys.len(),
        expected.len()
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4))]

    #[test]
    fn pairs_are_those_of_brute_force(
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B37c/S238"]),
        ship in prop::sample::select(&[GLIDER, LWSS]),
        other in prop::sample::select(&[BLINKER, BEEHIVE, EATER, ".### ###."]),
    ) {
        check_pair(rule, ship, other, 2);
    }
}

#[test]
fn so_are_pairs_of_ships_and_pairs_in_other_families() {
    check_pair("B3/S23", LWSS, LWSS, 4);
    check_pair("B3/S2-i34q", "### .#.", BLOCK, 1);
    check_pair("/2/3", "12 12", "12 12", 1);
    check_pair("B01346/S023", ".# #. #. .#", "# #", 2);
}

#[test]
fn triples_come_once_each() {
    let all = collisions(Collide { within: 1, ..collide(&[GLIDER, GLIDER, GLIDER]) });
    assert_eq!(all.iter().map(key_of).collect::<BTreeSet<_>>().len(), all.len());
}

#[test]
fn make_keeps_just_those_that_leave_the_pattern_on_any_number_of_threads() {
    let triples = Collide { within: 2, ..collide(&[GLIDER, BLOCK, GLIDER]) };
    let all = collisions(Collide { identifies: true, ..triples.clone() });
    let identity = |world: &World| identify(world, 1 << 17, &threads(1), &Unobserved).unwrap();
    for find in all.iter().step_by(7) {
        assert_eq!(find.facts, Facts::Collision(Some(identity(&find.world))));
    }
    for (picture, code) in [(BLINKER, "xp2_7"), (GLIDER, "xq4_153")] {
        let leaves = |find: &&Find| {
            let Facts::Collision(Some(identity)) = &find.facts else { return false };
            identity.objects() == Some(&[(code.into(), 1)].into())
        };
        let expected: Vec<_> = all.iter().filter(leaves).map(|it| it.world.clone()).collect();
        let made = Construction::Collide(Collide { make: Some(life(picture)), ..triples.clone() });
        for count in [1, 3] {
            let made: Vec<_> =
                tried(&made, threads(count)).unwrap().into_iter().map(|it| it.world).collect();
            assert!(made == expected && !made.is_empty());
        }
    }
}

#[test]
fn what_cannot_collide_is_refused() {
    let refused = |collide| refusal(&Construction::Collide(collide));
    assert!(refused(collide(&[GLIDER, "##"])).starts_with("pattern 2 is not a still life"));
    assert!(refused(collide(&[BLOCK, BLINKER])).contains("one must be a spaceship"));
    assert!(
        refused(Collide { within: u32::MAX, ..collide(&[GLIDER, GLIDER]) }).contains("at most")
    );
    let rules = vec![in_rule("B36/S23", GLIDER), life(BLOCK), in_rule("B38/S23", GLIDER)];
    assert!(refused(Collide::new(rules)).ends_with("B36/S23 and B38/S23"));
    let torus = World { topology: ":T9,9".parse().unwrap(), ..life(GLIDER) };
    assert!(refused(Collide::new(vec![torus, life(BLOCK)])).contains("on the plane"));
    let triples = Construction::Collide(collide(&[GLIDER, GLIDER, GLIDER]));
    let within = |max_memory| tried(&triples, Options { max_memory, ..threads(1) }).unwrap_err();
    assert_eq!(within(1 << 20), ConstructionError::TooManyFinds);
    assert_eq!(within(1 << 10), life_domain::Halt::OutOfMemory.into());
}
