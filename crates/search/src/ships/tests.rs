//! Searches for ships, against the search in a box and against each other.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use life_domain::{Unobserved, World};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::crew::{with_columns, with_sets};
use super::lane::Lane;
use super::walk::{Errand, Walk};
use super::*;
use crate::tests::{Cells, at_origin, cells_of, limits, pattern_of, periodic, rule, size, step};
use crate::{Limits, PeriodicSearch, Symmetry};

/// Life with about one in seven of its isotropic transitions changed.
fn random_rule(seed: u64) -> Rule {
    const LETTERS: [&str; 4] = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
    let part = |name: char, counts: std::ops::Range<usize>, of_life: &[usize]| {
        let with_count = |count: usize| {
            let lives = |letter: &char| {
                let hash = xxh3_64_with_seed(format!("{name}{count}{letter}").as_bytes(), seed);
                of_life.contains(&count) != hash.is_multiple_of(7)
            };
            let letters: String = LETTERS[count.min(8 - count) - 1].chars().filter(lives).collect();
            if letters.is_empty() { letters } else { format!("{count}{letters}") }
        };
        format!("{name}{}", counts.map(with_count).collect::<String>())
    };
    rule(&format!("{}/{}", part('B', 2..8, &[3]), part('S', 1..8, &[2, 3])))
}

fn search(rule: Rule, speed: &str, width: usize, symmetry: ShipSymmetry) -> ShipSearch {
    let (width, symmetry) = (NonZeroUsize::new(width), Some(symmetry));
    ShipSearch { rule, width, symmetry, ..ShipSearch::new(speed.parse().unwrap()) }
}

fn in_life(speed: &str, width: usize, symmetry: ShipSymmetry) -> ShipSearch {
    search(Rule::life(), speed, width, symmetry)
}

fn finds(search: &ShipSearch, limits: Limits) -> impl Iterator<Item = World> + use<> {
    let mut hunt = Hunt::new(search.clone(), limits).unwrap();
    let steps = std::iter::repeat_with(move || hunt.advance(&Unobserved).unwrap());
    steps.take_while(|step| *step != Step::Complete).filter_map(|step| match step {
        Step::Found(ship) => Some(*ship),
        _ => None,
    })
}

fn first(search: &ShipSearch) -> Option<World> {
    finds(search, limits(1)).next()
}

fn phases(ship: &World, period: usize) -> Vec<Cells> {
    let next = |cells: &Cells| Some(step(cells, ship.rule.as_two_state()?));
    std::iter::successors(Some(cells_of(&ship.pattern)), next).take(period).collect()
}

/// How many values a function of x and y spans over some phases.
fn span(phases: &[Cells], value: fn(i64, i64) -> i64) -> usize {
    let values: BTreeSet<_> = phases.iter().flatten().map(|&(x, y)| value(x, y)).collect();
    (values.last().unwrap() - values.first().unwrap() + 1).try_into().unwrap()
}

/// The first few ships of the same rule and speed that fit a box.
fn boxed(search: &ShipSearch, columns: usize, rows: usize, symmetry: Symmetry) -> Vec<World> {
    let (speed, size) = (search.speed, size(columns as u64, rows as u64));
    let Coordinates { x, y } = speed.movement();
    let plain = periodic(search.rule.clone(), size, speed.period.try_into().unwrap(), (x, y));
    let mut ships = Vec::new();
    let take = |ship| {
        ships.push(ship);
        if ships.len() < 8 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    PeriodicSearch { symmetry, ..plain }.run(limits(1), &Unobserved, take).unwrap();
    ships
}

#[test]
fn a_strip_has_a_ship_whenever_a_box_in_it_has() {
    const ROWS: usize = 9;
    let mut answers = [0; 2];
    for seed in 0..60 {
        for speed in ["c", "2c/2", "c/2", "c/3", "2c/4"] {
            for (symmetry, width, columns, mirror) in [
                (ShipSymmetry::None, 5, 5, Symmetry::None),
                (ShipSymmetry::Odd, 4, 7, Symmetry::LeftRight),
                (ShipSymmetry::Even, 3, 6, Symmetry::LeftRight),
            ] {
                let search = search(random_rule(seed), speed, width, symmetry);
                let ship = first(&search).map(|ship| phases(&ship, search.speed.period));
                let fits_the_box = !boxed(&search, columns, ROWS, mirror).is_empty();
                answers[usize::from(fits_the_box)] += 1;
                assert!(ship.is_some() || !fits_the_box, "{search:?}");
                if let Some(phases) = ship {
                    assert!(span(&phases, |x, _| x) <= columns, "{search:?}");
                    assert!(fits_the_box || span(&phases, |_, y| y) > ROWS, "{search:?}");
                }
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 40), "{answers:?}");
}

#[test]
fn gutters_glides_and_diagonals_have_the_ships_that_a_box_shows() {
    let mut counts = [0; 5];
    let image = |cells: &Cells, map: fn(i64, i64) -> (i64, i64)| {
        at_origin(&cells.iter().map(|&(x, y)| map(x, y)).collect())
    };
    let mut check = |kind: usize, plain: &ShipSearch, width, symmetry| {
        let search = ShipSearch {
            width: NonZeroUsize::new(width),
            symmetry: Some(symmetry),
            ..plain.clone()
        };
        assert!(first(&search).is_some(), "{search:?}");
        counts[kind] += 1;
    };
    for seed in 0..150 {
        let of_speed = |speed| search(random_rule(seed), speed, 1, ShipSymmetry::None);
        let plain = of_speed("c/2");
        for phases in boxed(&plain, 9, 7, Symmetry::LeftRight).iter().map(|it| phases(it, 2)) {
            if phases.iter().flatten().all(|&(x, _)| x != 4) {
                check(0, &plain, span(&phases, |x, _| x) / 2, ShipSymmetry::Gutter);
            }
        }
        let plain = of_speed("2c/4");
        for phases in boxed(&plain, 5, 6, Symmetry::None).iter().map(|it| phases(it, 4)) {
            let width = span(&phases, |x, _| x);
            if image(&phases[0], |x, y| (-x, y)) == at_origin(&phases[2]) {
                check(1, &plain, width, ShipSymmetry::Glide);
            }
        }
        for (plain, period) in [(of_speed("c/3d"), 3), (of_speed("c/4d"), 4)] {
            for phases in boxed(&plain, 4, 4, Symmetry::None).iter().map(|it| phases(it, period)) {
                let (width, mirrored) =
                    (span(&phases, |x, y| x - y), image(&phases[0], |x, y| (y, x)));
                check(2, &plain, width, ShipSymmetry::None);
                if mirrored == at_origin(&phases[0]) {
                    check(3, &plain, width.div_ceil(2), ShipSymmetry::Odd);
                } else if period == 4 && mirrored == at_origin(&phases[2]) {
                    check(4, &plain, width, ShipSymmetry::Glide);
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

/// The rows of every ship that ends before an index.
fn ships_within(walker: &mut dyn Walk, lane: &Lane, horizon: usize) -> BTreeSet<Vec<u64>> {
    let mut errand = Errand { horizon: Some(horizon), ..Errand::default() };
    let mut tasks: Vec<_> = lane.roots().collect();
    while let Some(mut task) = tasks.pop() {
        // So few that walks pause and go on.
        errand.steps = 100;
        if !walker.walk(&mut task, &mut errand) {
            tasks.push(task);
        }
        tasks.extend(errand.fronts.drain(..).filter(|front| front.node.end < horizon));
    }
    errand.ships.iter().map(tree::Node::all_rows).collect()
}

#[test]
fn the_two_lookaheads_lead_to_the_same_ships() {
    let mut total = 0;
    for seed in 0..30 {
        for speed in ["c/2", "c/3", "2c/4", "c/3d", "c/4d", "(2,1)c/4"] {
            for (_, symmetry) in ShipSymmetry::NAMED {
                let is_wide = speed.ends_with('d') && symmetry != ShipSymmetry::Glide;
                let search =
                    search(random_rule(seed), speed, if is_wide { 3 } else { 4 }, symmetry);
                for Stage { strip, .. } in search.stages().unwrap_or_default() {
                    let rule = search.rule.as_two_state().unwrap();
                    let lane = Arc::new(Lane::new(strip, rule, Vec::new()));
                    let [sets, columns] = [with_sets, with_columns].map(|make| {
                        ships_within(&mut *make(&lane, 1 << 22).unwrap(), &lane, 8 * strip.period())
                    });
                    assert_eq!(sets, columns, "{search:?}");
                    total += sets.len();
                }
            }
        }
    }
    assert!(total > 20, "{total}");
}

#[test]
fn with_no_width_the_smallest_ships_come_first() {
    let population = |rule, speed: &str| {
        let ship = first(&ShipSearch { rule, ..ShipSearch::new(speed.parse().unwrap()) }).unwrap();
        cells_of(&ship.pattern).len()
    };
    assert_eq!(population(Rule::life(), "c/4d"), 5);
    assert!([9, 12].contains(&population(Rule::life(), "2c/4")));
    assert!(population(rule("B2n3/S23-q"), "(2,1)c/8") > 5);
}

/// The turtle is the narrowest of its speed and symmetry.
fn turtles() -> ShipSearch {
    in_life("c/3", 6, ShipSymmetry::Even)
}

#[test]
fn threads_and_little_memory_change_no_answer() {
    for limits in [limits(3), Limits { max_memory: 400 << 10, ..limits(1) }] {
        assert_eq!(finds(&turtles(), limits).take(3).count(), 3);
        assert_eq!(finds(&in_life("c/4", 6, ShipSymmetry::Odd), limits).count(), 0);
    }
    let mut hunt = Hunt::new(turtles(), Limits { max_memory: 100, ..limits(1) }).unwrap();
    assert_eq!(hunt.advance(&Unobserved), Err(SearchError::TooLarge));
}

#[test]
fn the_shares_together_have_the_ships_of_the_whole() {
    let whole = in_life("c/4d", 6, ShipSymmetry::None);
    let populations = |search: ShipSearch| {
        finds(&search, limits(1)).map(|ship| phases(&ship, 4).iter().map(Cells::len).sum::<usize>())
    };
    let share = |number, whole: &ShipSearch| ShipSearch {
        share: Share::new(number, 3).unwrap(),
        ..whole.clone()
    };
    let parts: BTreeSet<_> =
        (1..=3).flat_map(|it| populations(share(it, &whole)).take(50)).collect();
    assert!(populations(whole).take(2).all(|it| parts.contains(&it)));
    assert!((1..=3).any(|it| first(&share(it, &turtles())).is_some()));
    assert!((1..=3).all(|it| first(&share(it, &in_life("c/4", 5, ShipSymmetry::Odd))).is_none()));
}

#[test]
fn a_front_is_extended_to_its_ship() {
    let turtle = cells_of(&first(&turtles()).unwrap().pattern);
    let head: Cells = turtle.iter().copied().filter(|&(_, y)| y < 6).collect();
    let ship = first(&ShipSearch { front: pattern_of(&head), ..turtles() }).unwrap();
    let rows: Cells = cells_of(&ship.pattern).into_iter().filter(|&(_, y)| y < 6).collect();
    assert!(turtle.len() > head.len());
    assert!(
        phases(&ship, 3).iter().any(|phase| {
            let top = phase.iter().map(|&(_, y)| y).min().unwrap();
            at_origin(&phase.iter().copied().filter(|&(_, y)| y < top + 6).collect())
                == at_origin(&head)
        }),
        "{rows:?}"
    );
    let lopsided = ShipSearch { front: Pattern::drawn("##.# #..."), ..turtles() };
    assert_eq!(Hunt::new(lopsided, limits(1)).err(), Some(SearchError::FrontDoesNotFit));
}

#[test]
fn a_search_that_is_saved_at_every_step_gives_the_same_ships() {
    let (mut bytes, mut ships) = (Hunt::new(turtles(), limits(1)).unwrap().saved(), Vec::new());
    while ships.len() < 6 {
        let mut hunt = Hunt::new(turtles(), limits(1)).unwrap();
        hunt.resume(&bytes).unwrap();
        assert_eq!(hunt.finds().collect::<Vec<_>>(), ships);
        match hunt.advance(&Unobserved).unwrap() {
            Step::Found(ship) => {
                assert!(!ships.contains(&*ship));
                ships.push(*ship);
                bytes.extend(hunt.saved_find());
            }
            step => {
                assert_eq!(step, Step::Working);
                bytes = hunt.saved();
            }
        }
    }
    assert_eq!(Some(&ships[0]), first(&turtles()).as_ref());
}

#[test]
fn only_a_whole_state_of_the_same_search_is_resumed() {
    let hunt = |search| Hunt::new(search, limits(1)).unwrap();
    let saved = hunt(turtles()).saved();
    let other = hunt(in_life("c/3", 7, ShipSymmetry::Even)).resume(&saved);
    assert_eq!(other, Err(UnusableState::Another("c/3 in B3/S23, width 6, symmetry even".into())));
    let resume = |bytes: &[u8]| hunt(turtles()).resume(bytes).unwrap_err();
    assert_eq!(resume(b"x = 1, y = 1\no!"), UnusableState::Foreign);
    assert_eq!(resume(b"life ships state 2\n"), UnusableState::Version("2".into()));
    assert_eq!(resume(&saved[..saved.len() - 1]), UnusableState::Damaged);
}

#[test]
fn a_speed_beyond_a_rules_limit_has_a_reason_and_no_ship() {
    let obstacle = |text, speed| search(rule(text), speed, 5, ShipSymmetry::None).obstacle();
    for speed in ["c", "2c/3", "c/3d", "(2,1)c/5", "3c/2"] {
        assert!(obstacle("B3/S23", speed).is_some(), "{speed}");
        assert_eq!(first(&in_life(speed, 30, ShipSymmetry::None)), None);
    }
    assert!(obstacle("B1/S", "c/2").is_some() && obstacle("B3/S012345678", "c/5").is_some());
    for (text, speed) in [("B3/S23", "c/2"), ("B3/S23", "(2,1)c/6"), ("B2/S", "c")] {
        assert_eq!(obstacle(text, speed), None);
    }
}

#[test]
fn what_a_strip_cannot_be_is_refused() {
    let error =
        |speed, width, symmetry| Hunt::new(in_life(speed, width, symmetry), limits(1)).err();
    assert_eq!(error("c/5", 55, ShipSymmetry::Odd), Some(SearchError::TooWide(54)));
    for (speed, symmetry) in [
        ("c/5", ShipSymmetry::Glide),
        ("c/4d", ShipSymmetry::Even),
        ("(2,1)c/6", ShipSymmetry::Odd),
    ] {
        assert!(
            matches!(error(speed, 5, symmetry), Some(SearchError::NoSuchSymmetry(_))),
            "{speed}"
        );
    }
}

#[test]
fn speeds_and_shares_are_read_as_people_write_them() {
    let read = |text: &str| text.parse::<Speed>().map(|speed| speed.to_string());
    for (text, plain) in
        [("C/10", "c/10"), ("2c/5o", "2c/5"), ("c/4 diagonal", "c/4d"), ("(1, -2)c/6", "(2,1)c/6")]
    {
        assert_eq!(read(text), Ok(plain.into()));
    }
    assert_eq!([read("c/0"), read("0c/3")], [Err(SpeedError::Period), Err(SpeedError::Still)]);
    assert!(["", "10", "c/x", "(2)c/6", "c/4z"].iter().all(|text| read(text).is_err()));
    assert_eq!("3/8".parse::<Share>().map(|share| share.to_string()), Ok("3/8".into()));
    assert!(["0/8", "9/8", "3"].iter().all(|text| text.parse::<Share>().is_err()));
}
