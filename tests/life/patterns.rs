//! Each built-in pattern does what its comment says.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use life_domain::{Cell, Document, Pattern, Position, Unobserved, World};
use life_engine::{Options, universe};
use life_formats::{ReadOptions, read};

const STILL_LIFES: [&str; 8] = ["block", "beehive", "loaf", "boat", "tub", "ship", "pond", "eater"];

/// The least period, and the cells moved across and down in that time.
const PERIODIC: [(&str, u32, [i32; 2]); 16] = [
    ("blinker", 2, [0, 0]),
    ("toad", 2, [0, 0]),
    ("beacon", 2, [0, 0]),
    ("clock", 2, [0, 0]),
    ("pulsar", 3, [0, 0]),
    ("figure-eight", 8, [0, 0]),
    ("koks-galaxy", 8, [0, 0]),
    ("tumbler", 14, [0, 0]),
    ("pentadecathlon", 15, [0, 0]),
    ("queen-bee-shuttle", 30, [0, 0]),
    ("glider", 4, [1, 1]),
    ("lwss", 4, [2, 0]),
    ("mwss", 4, [2, 0]),
    ("hwss", 4, [2, 0]),
    ("loafer", 7, [-1, 0]),
    ("copperhead", 10, [0, -1]),
];

/// The generations between gliders.
const GUNS: [(&str, u32); 2] = [("gosper-glider-gun", 30), ("simkin-glider-gun", 120)];

/// The lifespan and the final population.
const METHUSELAHS: [(&str, u32, u32); 7] = [
    ("herschel", 128, 24),
    ("queen-bee", 191, 30),
    ("r-pentomino", 1103, 116),
    ("acorn", 5206, 633),
    ("b-heptomino", 148, 28),
    ("pi-heptomino", 173, 55),
    ("diehard", 130, 0),
];

/// An example of each other family of rules. Those that recur have their period and their move.
const OTHER_PERIODIC: [(&str, u32, [i32; 2]); 3] =
    [("brians-brain", 1, [0, -1]), ("bug", 6, [-5, 0]), ("wireworld", 10, [0, 0])];
const TRAILING: [&str; 2] = ["history-trail", "super-glider"];
const ONE_OF_A_KIND: [&str; 6] = [
    "langtons-ant",
    "langtons-loop",
    "rule-30",
    "snowflake",
    "von-neumann-builder",
    "investigator-wall",
];

/// The period, in which each gains the same number of cells once it is under way.
const SWITCH_ENGINES: [(&str, u32); 2] =
    [("block-laying-switch-engine", 288), ("glider-producing-switch-engine", 384)];

const PUFFER: &str = "puffer-train";
const PAIR: &str = "glider-and-blinker";

fn files() -> impl Iterator<Item = (String, PathBuf)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("patterns");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().to_string_lossy().into_owned(), path))
}

fn document(name: &str) -> Document {
    let (_, path) = files().find(|(stem, _)| stem == name).unwrap();
    let options = ReadOptions { keeps_marks: true, ..ReadOptions::default() };
    let reading = read(&fs::read(path).unwrap()[..], &options).unwrap();
    assert_eq!(reading.warnings, [], "{name}");
    reading.document
}

fn after(start: &Pattern, generations: u32) -> Pattern {
    run(World::of(start.clone()), generations)
}

/// A built-in pattern, some generations on in its own rule.
fn at(name: &str, generation: u32) -> Pattern {
    run(document(name).world, generation)
}

fn run(start: World, generations: u32) -> Pattern {
    let mut universe = universe(start, &Options::default()).unwrap();
    universe.advance(&generations.into(), &Unobserved).unwrap();
    universe.world().pattern
}

/// The pattern, whose comment must state this many generations.
fn said_to_take(name: &str, generations: u32) -> Pattern {
    let Document { world, metadata, .. } = document(name);
    let mut words = metadata.comments[0].split([' ', '.', ',']);
    assert!(words.any(|word| word == generations.to_string()), "{name}");
    world.pattern
}

#[test]
fn every_pattern_has_a_claim_that_is_tested() {
    let tested = (STILL_LIFES.into_iter().chain([PUFFER, PAIR]))
        .chain(PERIODIC.map(|claim| claim.0))
        .chain(OTHER_PERIODIC.map(|claim| claim.0))
        .chain(TRAILING)
        .chain(ONE_OF_A_KIND)
        .chain(GUNS.map(|claim| claim.0))
        .chain(SWITCH_ENGINES.map(|claim| claim.0))
        .chain(METHUSELAHS.map(|claim| claim.0));
    let shipped: BTreeSet<String> = files().map(|(name, _)| name).collect();
    assert_eq!(shipped, tested.map(String::from).collect());
}

#[test]
fn every_discovery_is_named_and_credited() {
    for (name, _) in files().filter(|(name, _)| name != PAIR) {
        let metadata = document(&name).metadata;
        assert!(metadata.name.is_some() && metadata.author.is_some(), "{name}");
    }
}

#[test]
fn still_lifes_stay() {
    for name in STILL_LIFES {
        let start = document(name).world.pattern;
        assert!(!start.is_empty() && after(&start, 1) == start, "{name}");
    }
}

#[test]
fn oscillators_and_spaceships_first_recur_after_their_period() {
    for (name, period, [dx, dy]) in PERIODIC {
        let start = said_to_take(name, period);
        let moved = start.translated(&Position::new(dx, dy));
        assert_eq!((1..=period).find(|&n| after(&start, n) == moved), Some(period), "{name}");
    }
}

#[test]
fn guns_add_a_glider_each_period() {
    for (name, period) in GUNS {
        let gun = said_to_take(name, period);
        for shots in 1..4 {
            let later = after(&gun, shots * period);
            assert_eq!(later.without(&gun).population(), (5 * shots).into(), "{name}");
            assert!(gun.without(&later).is_empty(), "{name}");
        }
    }
}

#[test]
fn methuselahs_settle_at_their_lifespan() {
    for (name, lifespan, population) in METHUSELAHS {
        let eve = after(&said_to_take(name, lifespan), lifespan - 1);
        let is_final = |n| after(&eve, n).population() == population.into();
        assert!(!is_final(0) && [1, 2, 3, 4, 1000].into_iter().all(is_final), "{name}");
    }
}

#[test]
fn the_puffer_advances_and_leaves_debris() {
    let start = said_to_take(PUFFER, 20);
    let [early, late] = [200, 400].map(|generations| after(&start, generations));
    let front = |pattern: &Pattern| pattern.bounds().unwrap().end().x;
    assert_eq!(front(&late) - front(&early), 100.into());
    assert!(late.population() > early.population() && early.population() > start.population());
}

#[test]
fn switch_engines_grow_steadily() {
    for (name, period) in SWITCH_ENGINES {
        let start = said_to_take(name, period);
        let [a, b, c] = [20, 21, 22].map(|periods| after(&start, periods * period).population());
        assert!(a < b && &b - &a == c - &b, "{name}");
    }
}

#[test]
fn the_glider_leaves_the_blinker_behind() {
    let glider = document("glider").world.pattern;
    let blinker = document("blinker").world.pattern.translated(&Position::new(6, 4));
    let start = document(PAIR).world.pattern;
    assert_eq!(start, glider.union(&blinker));
    assert_eq!(after(&start, 4), glider.translated(&Position::new(1, 1)).union(&blinker));
}

#[test]
fn patterns_of_other_rules_first_recur_after_their_period() {
    for (name, period, [dx, dy]) in OTHER_PERIODIC {
        said_to_take(name, period);
        let moved = at(name, 60).translated(&Position::new(dx, dy));
        assert_eq!((1..=period).find(|n| at(name, 60 + n) == moved), Some(period), "{name}");
    }
}

#[test]
fn marked_gliders_keep_their_state_and_leave_a_trail() {
    for name in TRAILING {
        let (start, later) = (said_to_take(name, 4), at(name, 4));
        let live = later.with_states(|cell| if cell.0 % 2 == 1 { cell } else { Cell::DEAD });
        assert_eq!(live, start.translated(&Position::new(1, 1)), "{name}");
        assert!(later.population() > live.population(), "{name}");
    }
    let wall = at("investigator-wall", 0).with_states(|cell| Cell(cell.0 / 3 * 3));
    assert_eq!(at("investigator-wall", 100), wall);
}

#[test]
fn the_builders_grow_as_they_say() {
    let size = |name, generation| {
        let bounds = at(name, generation).bounds().unwrap();
        [bounds.width, bounds.height].map(|side| u32::try_from(side).unwrap())
    };
    assert_eq!(size("rule-30", 20), [41, 21]);
    assert_eq!(size("snowflake", 20), [41, 41]);
    assert_eq!([80, 88].map(|it| size("von-neumann-builder", it)[0]), [13, 14]);
    let road = [11_000, 11_104, 11_208].map(|it| at("langtons-ant", it).population());
    assert_eq!([&road[1] - &road[0], &road[2] - &road[1]], [12u8.into(), 12u8.into()]);
    let (parent, both) = (said_to_take("langtons-loop", 151), at("langtons-loop", 151));
    let child = parent.translated(&Position::new(11, 0));
    assert_eq!(both.cropped(&child.bounds().unwrap()), child);
}
