//! Cells in more states than two.

use life_domain::rule::RuleSpec;
use life_domain::{Cell, Coordinates, Document, Pattern, Position, Rule, World};
use life_formats::{Advice, OutputFormat, ReadOptions, WriteError, write};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{check_refused, document, reading, refusal, written};

const MARKED: &str = "x = 5, y = 1, rule = LifeHistory\nABCDE!";

fn rule(text: &str) -> Rule {
    text.parse::<RuleSpec>().unwrap().rule
}

fn row(states: &[u8]) -> Pattern {
    (0..).zip(states).map(|(x, &state)| (Coordinates::new(x, 0), Cell(state))).collect()
}

#[test]
fn rle_has_a_letter_or_two_for_each_state() {
    let text = "x = 8, y = 1, rule = /2/256\nA.2XpApXqAyO!\n";
    let read = document(text);
    assert_eq!(read.world.pattern, row(&[1, 0, 24, 24, 25, 48, 49, 255]));
    assert_eq!(written(&read, OutputFormat::Rle), (text.into(), vec![]));
    check_refused("x = 1, y = 1, rule = /2/256\nyP!", "state 256, but the last state");
    check_refused("x = 1, y = 1, rule = /2/3\nC!", "line 2, column 1: a cell has state 3");
}

#[test]
fn the_hash_neighbourhood_is_no_remark() {
    let read = document("x = 1, y = 1, rule = R3,C0,S6,B7,N# # a remark\no!");
    assert_eq!(read.world.rule_text(), "R3,C0,S6,B7,N#");
}

#[test]
fn macrocell_has_leaves_of_four_states() {
    let read = document("[M2]\n#R WireWorld\n1 1 2 0 0\n1 3 0 0 0\n2 1 2 0 0\n");
    assert_eq!(read.world.pattern, row(&[1, 2, 3]).translated(&Position::new(-2, -1)));
    assert!(written(&read, OutputFormat::Macrocell).0.contains("\n1 1 2 0 0\n"));
    check_refused("[M2]\n#R WireWorld\n1 4 0 0 0\n", "state 4");
}

#[test]
fn mcell_keeps_the_states_that_its_rule_has() {
    let read = document("#MCell 4\n#GAME Generations\n#RULE 345/2/4\n#L ABCD\n");
    assert_eq!((read.world.pattern, read.world.rule), (row(&[1, 2, 3, 1]), rule("345/2/4")));
    let table = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    let options = ReadOptions { keeps_marks: true, ..ReadOptions::default() };
    for (more, states) in [("", [3, 5, 1]), (",2", [5, 3, 4])] {
        let text = format!("#MCell 4\n#GAME Rules table\n#RULE {table}{more}\n#L CEH\n");
        assert_eq!(reading(text, &options).document.world.pattern, row(&states));
    }
}

#[test]
fn marks_are_kept_unless_they_are_declined() {
    assert_eq!(written(&document(MARKED), OutputFormat::Rle), (format!("{MARKED}\n"), vec![]));
    let declined = reading(MARKED, &ReadOptions { keeps_marks: false, ..ReadOptions::default() });
    let world = declined.document.world;
    assert_eq!((world.pattern, world.rule), (row(&[1, 0, 1, 0, 1]), Rule::life()));
    let refused = write(&document(MARKED), OutputFormat::Cells, Vec::new()).unwrap_err();
    assert_eq!(refused.advice(), Some(Advice::DropMarks));
}

#[test]
fn another_rule_takes_the_states_that_it_can() {
    let under = |name| ReadOptions { rule: Some(rule(name)), ..ReadOptions::default() };
    let cells = |text: &str, name| reading(text, &under(name)).document.world.pattern;
    assert_eq!(cells(MARKED, "LifeSuper"), row(&[1, 2, 3, 4, 5]));
    assert_eq!(cells("x = 2, y = 1, rule = LifeSuper\nJI!", "Life"), row(&[0, 1]));
    assert!(refusal("x = 1, y = 1, rule = /2/3\nB!", &under("Life")).contains("state 2"));
}

#[test]
fn a_format_of_two_states_refuses_more() {
    let read = document("x = 2, y = 1, rule = /2/3\nAB!");
    for format in [OutputFormat::Cells, OutputFormat::Life105, OutputFormat::Life106] {
        assert!(matches!(write(&read, format, Vec::new()), Err(WriteError::TwoStatesOnly { .. })));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn states_come_back_from_a_file(cells in vec((-90..90i64, -70..70i64, 1..=255u8), 1..200)) {
        let cells = cells.into_iter().map(|(x, y, state)| (Coordinates::new(x, y), Cell(state)));
        let world = World { rule: rule("12/34/256"), ..World::of(cells.collect()) };
        for format in [OutputFormat::Rle, OutputFormat::Macrocell] {
            let (text, _) = written(&Document::of(world.clone()), format);
            prop_assert_eq!(&document(text).world, &world);
        }
    }
}
