//! Each built-in pattern does what its comment says.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use life_domain::{Document, Pattern, Position, Unobserved, World};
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
const METHUSELAHS: [(&str, u32, u32); 5] = [
    ("r-pentomino", 1103, 116),
    ("acorn", 5206, 633),
    ("b-heptomino", 148, 28),
    ("pi-heptomino", 173, 55),
    ("diehard", 130, 0),
];

const PUFFER: &str = "puffer-train";
const PAIR: &str = "glider-and-blinker";

fn files() -> impl Iterator<Item = (String, PathBuf)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("patterns");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().to_string_lossy().into_owned(), path))
}

fn document(name: &str) -> Document {
    let (_, path) = files().find(|(stem, _)| stem == name).unwrap();
    let reading = read(&fs::read(path).unwrap()[..], &ReadOptions::default()).unwrap();
    assert_eq!(reading.warnings, [], "{name}");
    reading.document
}

fn after(start: &Pattern, generations: u32) -> Pattern {
    let mut universe = universe(World::of(start.clone()), &Options::default()).unwrap();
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
        .chain(GUNS.map(|claim| claim.0))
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
fn the_glider_leaves_the_blinker_behind() {
    let glider = document("glider").world.pattern;
    let blinker = document("blinker").world.pattern.translated(&Position::new(6, 4));
    let start = document(PAIR).world.pattern;
    assert_eq!(start, glider.union(&blinker));
    assert_eq!(after(&start, 4), glider.translated(&Position::new(1, 1)).union(&blinker));
}
