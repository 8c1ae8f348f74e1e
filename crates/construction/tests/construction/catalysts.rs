use std::collections::BTreeSet;

use life_construction::{Catalyze, Facts};
use life_domain::drawings::GLIDER;
use life_domain::{Coordinates, Position};
use life_objects::{Cells, Sandbox, sandbox};
use proptest::prelude::*;

use super::plain::{Key, forms, joined, key, listed, moved, run};
use super::*;

const HERSCHEL: &str = "#.. #.# ### ..#";

/// How long catalysts must stay whole.
const REST: usize = 4;

fn catalyses(catalyze: &Catalyze) -> Vec<(World, usize, u64)> {
    let facts = |find: Find| match find.facts {
        Facts::Catalysis { catalysts, generation } => (find.world, catalysts, generation),
        _ => panic!(),
    };
    finds(&Construction::Catalyze(catalyze.clone())).into_iter().map(facts).collect()
}

/// Whether the cells have the object, and nothing else beside it.
fn is_whole(object: &Cells, cells: &Cells) -> bool {
    let mut zone = object.iter().flat_map(|at| at.neighbourhood());
    zone.all(|at| object.index_of(at).is_some() == cells.index_of(at).is_some())
}

/// The first generation at which catalysts of period 2 or less have recovered for good.
fn recovery(
    catalyze: &Catalyze,
    catalysts: &[&[Cells]],
    sandbox: &mut dyn Sandbox,
) -> Option<(Key, u64)> {
    let (rule, within) = (&catalyze.pattern.rule, catalyze.within as usize);
    let all = |time: usize| joined(catalysts.iter().map(|it| &it[time % 2]));
    let start = joined([&all(0)?, &listed(&catalyze.pattern)])?;
    catalysts.iter().all(|it| is_whole(&it[0], &start)).then_some(())?;
    let mut alone = run(sandbox, &all(0)?, rule).take(3).enumerate();
    alone.all(|(time, cells)| Some(cells) == all(time)).then_some(())?;
    drop(alone);
    let (mut broken, mut whole_for) = (vec![(false, 0); catalysts.len()], 0);
    for (time, cells) in run(sandbox, &start, rule).take(within + REST + 1).enumerate() {
        for ((was_disturbed, outage), phases) in broken.iter_mut().zip(catalysts) {
            *outage = if is_whole(&phases[time % 2], &cells) { 0 } else { *outage + 1 };
            *was_disturbed |= *outage > 0;
            catalyze.recovery.is_none_or(|most| *outage <= most).then_some(())?;
        }
        whole_for = if broken.iter().all(|&it| it == (true, 0)) { whole_for + 1 } else { 0 };
        if whole_for > REST {
            return Some((key(&start), (time - REST) as u64));
        }
    }
    None
}

/// Tries every place, and every pair of places, in a square that the reaction does not leave.
fn by_brute_force(catalyze: &Catalyze, radius: i64) -> BTreeSet<(Key, u64)> {
    let rule = &catalyze.pattern.rule;
    let (sandbox, mut places) = (&mut *sandbox(rule), Vec::new());
    for form in catalyze.catalysts.iter().flat_map(|it| forms(it, rule, 2)) {
        let phases: Vec<_> = run(sandbox, &form, rule).take(2).collect();
        for (x, y) in (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y))) {
            places.push(phases.iter().map(|it| moved(it, x, y)).collect::<Vec<_>>());
        }
    }
    let mut all: BTreeSet<_> =
        places.iter().filter_map(|it| recovery(catalyze, &[it], sandbox)).collect();
    if catalyze.count == 2 {
        // One of a pair is the first that the reaction comes near.
        let span = catalyze.within as usize;
        let alone: Vec<_> = run(sandbox, &listed(&catalyze.pattern), rule).take(span).collect();
        let is_near =
            |a: &Coordinates, b: &Coordinates| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= 2;
        let is_reached =
            |cell: &Coordinates| alone.iter().any(|it| it.iter().any(|at| is_near(at, cell)));
        for first in places.iter().filter(|it| it.iter().any(|phase| phase.iter().any(is_reached)))
        {
            all.extend(places.iter().filter_map(|it| recovery(catalyze, &[first, it], sandbox)));
        }
    }
    all
}

fn compare(catalyze: &Catalyze, radius: i64) -> usize {
    let all = catalyses(catalyze);
    let mut keys: Vec<_> =
        all.iter().map(|(world, _, time)| (key(&listed(world)), *time)).collect();
    keys.sort();
    let expected = Vec::from_iter(by_brute_force(catalyze, radius));
    assert!(keys == expected, "{} found, and {} there are", keys.len(), expected.len());
    all.iter().filter(|it| it.1 == catalyze.count as usize).count()
}

fn soup(rule: &str, bits: u16) -> World {
    let cells =
        (0..16).filter(|bit| bits >> bit & 1 == 1).map(|bit| Coordinates::new(bit % 4, bit / 4));
    in_rule(rule, "").with_pattern(cells.collect())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2))]

    #[test]
    fn one_catalyst_is_as_by_brute_force(
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B3/S234q"]),
        bits in 1..u16::MAX,
    ) {
        let catalysts = [BLOCK, BLINKER, EATER].map(life).into();
        compare(&Catalyze { within: 18, ..Catalyze::new(soup(rule, bits), catalysts) }, 13);
    }

    #[test]
    fn so_are_two(bits in 1..u16::MAX, recovery in prop::option::of(3..9u32)) {
        let usual = Catalyze::new(soup("B3/S23", bits), vec![life(BLOCK)]);
        compare(&Catalyze { count: 2, within: 9, recovery, ..usual }, 9);
    }
}

#[test]
fn so_are_those_of_reactions_that_have_many() {
    let pi = |catalysts: &[&str]| {
        Catalyze::new(life("### #.# #.#"), catalysts.iter().map(|it| life(it)).collect())
    };
    assert!(compare(&Catalyze { within: 30, ..pi(&[BLOCK, BLINKER]) }, 12) > 5);
    assert!(compare(&Catalyze { count: 2, within: 12, ..pi(&[BLOCK]) }, 8) > 5);
}

#[test]
fn three_blocks_make_the_conduit_b60() {
    let usual = Catalyze::new(life(HERSCHEL), vec![life(BLOCK)]);
    let all = catalyses(&Catalyze {
        count: 3,
        recovery: Some(28),
        within: 60,
        make: Some(life(HERSCHEL)),
        ..usual
    });
    let block = |x, y| Pattern::drawn(BLOCK).translated(&Position::new(x, y));
    let b60 =
        Pattern::drawn(HERSCHEL).union(&block(6, -9)).union(&block(13, -9)).union(&block(9, -6));
    assert!(all.contains(&(World::of(b60), 3, 60)));
}

#[test]
fn the_output_may_be_nothing_and_may_lie_far_from_leaving_ships() {
    let usual = Catalyze::new(life(GLIDER), vec![life(EATER)]);
    let eaten = catalyses(&Catalyze { within: 16, make: Some(life("")), ..usual });
    assert!(
        !eaten.is_empty()
            && eaten.iter().all(|(world, ..)| after(world, 99).population() == 7u8.into())
    );
    // The ship makes the board more than a word wide, and is not the glider's concern.
    let far = Pattern::drawn(LWSS).translated(&Position::new(-150, 0));
    let wide = Catalyze::new(World::of(Pattern::drawn(GLIDER).union(&far)), vec![life(EATER)]);
    let also = catalyses(&Catalyze { within: 16, make: Some(life("")), ..wide });
    assert!(
        eaten
            .iter()
            .all(|(world, ..)| also.iter().any(|it| it.0.pattern == world.pattern.union(&far)))
    );
}

#[test]
fn what_cannot_be_a_catalyst_is_refused() {
    let refused = |pattern, with| {
        refusal(&Construction::Catalyze(Catalyze::new(life(pattern), vec![life(with)])))
    };
    assert!(refused(HERSCHEL, GLIDER).ends_with("catalyst 1 is a spaceship"));
    assert!(refused(HERSCHEL, HERSCHEL).starts_with("catalyst 1 is not a still life"));
    assert_eq!(refused("", BLOCK), "the pattern has no live cells");
}
