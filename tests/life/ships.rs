//! `life ships`.

use serde_json::Value;

use crate::support::{Scratch, assert_has, life};

const TURTLES: &str = "ships c/3 --width 6 --symmetry even --threads 1";

#[test]
fn a_speed_alone_gives_the_glider() {
    let found = life("ships c/4d").succeeds();
    assert_has(&Scratch::new().life_with_input("identify -", &found).succeeds(), &["xq4_153"]);
}

#[test]
fn a_proof_has_a_partial_that_a_search_can_go_on_from() {
    let answer = life("ships c/3 --width 5 --symmetry even --json").succeeds();
    let answer: Value = answer.parse().unwrap();
    assert_eq!(answer["result"], "none");
    let scratch = Scratch::with("front.rle", answer["partial"].as_str().unwrap());
    let outcome = scratch.life("ships c/3 --width 5 --symmetry even --extend front.rle");
    assert_has(&outcome.stderr, &["the longest partial:\nx = "]);
    assert_has(&outcome.succeeds(), &["none: ", "with that front", "--width 6"]);
    scratch.life("ships c/3 --width 2 --extend front.rle").fails(1, &["does not fit"]);
}

#[test]
fn a_speed_that_the_rule_cannot_have_is_answered_with_the_reason() {
    assert_has(&life("ships 2c/3").succeeds(), &["none: B3/S23 has no 2c/3 ship, because", "half"]);
}

#[test]
fn a_state_gives_new_finds_to_a_stream_and_all_to_a_file() {
    let (scratch, whole) = (Scratch::new(), life(&format!("{TURTLES} --count 4")).succeeds());
    let resumed = |flags| scratch.life(&format!("{TURTLES} --state s {flags}"));
    assert_eq!(resumed("--count 2").succeeds() + &resumed("--count 4").succeeds(), whole);
    let finished = resumed("-o all.rle");
    assert_has(&finished.stderr, &["already holds 4"]);
    assert_eq!((finished.succeeds(), scratch.read("all.rle")), (String::new(), whole));
}

#[test]
fn a_search_that_was_saved_in_format_1_goes_on() {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("s"), include_bytes!("ships-format-1.state")).unwrap();
    scratch.life(&format!("{TURTLES} --state s --count 3 -o all.rle")).succeeds();
    let kinds = scratch.life("identify --all all.rle").succeeds();
    assert_eq!(kinds.matches("c/3 orthogonal").count(), 3, "{kinds}");
}

#[test]
fn a_file_that_is_not_this_search_is_left_alone() {
    let scratch = Scratch::with("notes.txt", "mine");
    scratch.life("ships c/4d --state notes.txt").fails(1, &["not a saved search", "left as it is"]);
    scratch.life("ships c/4d --state s").succeeds();
    let before = std::fs::read(scratch.path("s")).unwrap();
    scratch.life("ships 2c/4 --state s").fails(1, &["another search (c/4d in B3/S23)"]);
    assert_eq!(
        (scratch.read("notes.txt"), std::fs::read(scratch.path("s")).unwrap()),
        ("mine".into(), before)
    );
}

#[test]
fn what_cannot_be_searched_is_refused_at_once() {
    life("ships fast").fails(2, &["such as c/10"]);
    life("ships c/4 --width 0").fails(2, &["at least 1"]);
    life("ships c/4 --share 3/2").fails(2, &["1/N to N/N"]);
    life("ships c/4 --count 2 --to mc").fails(2, &["only RLE"]);
    life("ships c/5 --symmetry glide").fails(1, &["even period"]);
    life("ships c/4 --rule /2/3").fails(1, &["two-state rule"]);
}
