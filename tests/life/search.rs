//! `life predecessor` and `life search`.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, life};

fn lines(arguments: &str) -> Vec<Value> {
    life(arguments).succeeds().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_predecessor_becomes_the_pattern_in_its_place() {
    let scratch = Scratch::new();
    assert_eq!(scratch.life("predecessor loaf -g 2 -o before.rle").succeeds(), "");
    let later = scratch.life("run before.rle -g 2 --to life106").succeeds();
    assert_eq!(later, life("convert loaf --to life106").succeeds());
}

#[test]
fn the_smallest_parent_of_a_block_has_three_cells() {
    let [answer] = &lines("predecessor block --smallest --json")[..] else { panic!() };
    assert_eq!(
        [&answer["result"], &answer["population"], &answer["minimal"]],
        [&json!("found"), &json!(3), &json!(true)]
    );
    assert!(answer["rle"].as_str().unwrap().ends_with("!\n") && answer["bounds"].is_object());
}

#[test]
fn a_proof_is_an_answer_and_says_how_to_look_further() {
    let dot = Scratch::with("dot.rle", "x = 1, y = 1\no!");
    assert_has(&dot.life("predecessor dot.rle --margin 0").succeeds(), &["none: ", "--margin 2"]);
    assert_eq!(lines("predecessor block --rule B/S --json"), [json!({"result": "garden-of-eden"})]);
    assert_eq!(lines("search 5x5 --period 2 --move -1,0 --json"), [json!({"result": "none"})]);
    let words = life("search 2x2 --period 1 --max-population 3").succeeds();
    assert_has(&words, &["none: ", "--max-population"]);
}

#[test]
fn the_only_small_diagonal_ship_is_the_glider() {
    let found = life("search 5x5 --period 4 --move 1,1 --all").succeeds();
    assert_eq!(found.matches('!').count(), 1);
    assert_has(&Scratch::new().life_with_input("identify -", &found).succeeds(), &["xq4_153"]);
}

#[test]
fn a_list_goes_into_one_file() {
    let scratch = Scratch::new();
    scratch.life("search 3x3 --period 1 --all -o all.rle").succeeds();
    assert_eq!(scratch.read("all.rle").matches('!').count(), 4);
    scratch.life("search 3x3 --period 1 --all -o all.mc").fails(2, &["only RLE"]);
}

#[test]
fn a_still_life_is_completed_around_the_cells_given() {
    let scratch = Scratch::with("corners.rle", "x = 3, y = 3\no2$2bo!");
    let found = scratch.life("search 3x3 --period 1 --with corners.rle").succeeds();
    assert_has(&found, &["2o$obo$b2o!"]);
    scratch.life("search 2x2 --period 1 --with corners.rle").fails(1, &["3 columns"]);
}

#[test]
fn a_stator_is_completed_round_a_rotor() {
    let frame = |cell| format!("????\r\n?{cell}??\r\n????\r\n????\r\n");
    let scratch = Scratch::with("rotor.txt", &format!("\u{feff}{}\r\n{}", frame('O'), frame('.')));
    let found = scratch.life("search --template rotor.txt --period 2 --all").succeeds();
    assert_has(&scratch.life_with_input("identify --all -", &found).succeeds(), &["beacon"]);
    scratch.life("search --template rotor.txt --period 1").fails(1, &["2 frames"]);
    scratch.life("search 5x5 --template rotor.txt --period 2").fails(1, &["4x4, not 5x5"]);
    scratch.life_with_input("search --template - --period 2", "??\n?x").fails(1, &["line 2"]);
    scratch.life("search --template absent --period 2").fails(1, &["absent: "]);
}

#[test]
fn a_time_out_is_unknown_and_a_failure() {
    let outcome = life("search 30x30 --period 7 --move 1,2 --timeout 0.05 --json");
    let answer: Value = outcome.stdout.parse().unwrap();
    assert_eq!((outcome.status.code(), &answer["result"]), (Some(1), &json!("unknown")));
    assert!(answer["partial"].as_str().unwrap().ends_with("!\n"));
    assert_has(&outcome.stderr, &["--timeout"]);
}

#[test]
fn what_cannot_be_searched_is_refused_at_once() {
    life("search 99999x99999 --period 1e9").fails(1, &["too large", "--max-memory"]);
    life("predecessor glider --margin 1e6").fails(1, &["too large"]);
    life("predecessor brians-brain").fails(1, &["two-state rule"]);
    life("search 5x5 --period 0").fails(2, &["at least 1"]);
    life("search 5x5 --period 2 --move 1").fails(2, &["as in 2,0"]);
}
