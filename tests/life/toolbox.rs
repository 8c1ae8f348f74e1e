//! `life transform`, `combine` and `objects`, and the flags that go with them.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, life};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn two_gliders_are_aimed_at_each_other_and_what_they_leave_is_listed() {
    let scratch = Scratch::new();
    scratch.life("transform bo$2bo$3o! --move -9,-9 --rotate 180 --flip y -o one.rle").succeeds();
    scratch.life("transform glider --move -19,-6 -o other.mc").succeeds();
    scratch.life("combine one.rle other.mc -o both.rle").succeeds();
    let objects = lines(&scratch.life("objects both.rle --json").succeeds());
    let seen: Vec<_> = objects.iter().map(|it| json!([it["dx"], it["bounds"]["x"]])).collect();
    assert_eq!(seen, [json!([-1, -9]), json!([1, -19])]);
    let left = scratch.life("combine both.rle one.rle other.mc --mode xor").succeeds();
    assert_has(&left, &["x = 0, y = 0"]);
}

#[test]
fn what_cannot_be_done_is_named() {
    let scratch = Scratch::with("high.rle", "x = 1, y = 1, rule = B36/S23\no!");
    scratch.life("combine glider high.rle").fails(1, &["glider and high.rle", "B36/S23"]);
    life("combine - -").fails(2, &["standard input"]);
    life("transform glider --crop 1,2").fails(2, &["--crop", "-5,0,60x30"]);
    life("transform glider --bounded 5x5 --move 3,0").fails(1, &["off the grid"]);
    life("objects glider --rule R1,C2,S2,B2,NL").fails(1, &["triangles"]);
    life("identify glider --rule R1,C2,S2,B2,NL --stats").fails(1, &["triangles"]);
    life("render acorn --loop --to gif").fails(1, &["settles", "--loop"]);
    life("render pulsar --loop --every 2 --to gif").fails(1, &["divide", "--every"]);
    life("census --soups 1 --size 8x8 --symmetry 8x32").fails(2, &["--size"]);
}

#[test]
fn every_pattern_in_a_pipe_is_identified() {
    let input = "#N one\nx = 3, y = 1\n3o!\nxq4_153\nx = 1, y = 1\no!\nThe end.\n";
    let answers =
        lines(&Scratch::new().life_with_input("identify - --all --stats --json", input).succeeds());
    let seen: Vec<_> =
        answers.iter().map(|it| json!([it["index"], it["kind"], it["mod"]])).collect();
    assert_eq!(json!(seen), json!([[0, "oscillator", 1], [1, "spaceship", 2], [2, "dies", null]]));
}

#[test]
fn the_puffer_train_has_a_period_that_its_population_does_not_show() {
    let command = "identify puffer-train --max-generations 2^17 --json";
    let answer = lines(&life(command).succeeds()).remove(0);
    let emitter = &answer["emitter"];
    assert_eq!(
        json!([answer["period"], emitter["kind"], emitter["period"]]),
        json!([210, "puffer", 140])
    );
}

#[test]
fn a_census_of_other_soups_resumes_as_it_began_and_does_not_mix() {
    let scratch = Scratch::new();
    scratch.life("census --root a --soups 5 --size 9x7 --density 0.4 -o small.tsv").succeeds();
    scratch.life("census --soups 9 -o small.tsv").succeeds();
    assert_has(&scratch.read("small.tsv"), &["# size: 9x7\n# density: 0.4\n", "# done: 0..8"]);
    scratch.life("census --soups 9 --size 8x8 -o small.tsv").fails(1, &["--size 9x7"]);
    scratch.life("census --root b --soups 1 -o usual.tsv").succeeds();
    scratch.life("merge small.tsv usual.tsv").fails(1, &["9x7 at density 0.4 and 16x16"]);
    assert_has(&life("soup --catagolue a0 --size 9x7 --density 1").succeeds(), &["x = 9, y = 7"]);
}

#[test]
fn states_are_pictured_in_the_rules_colours() {
    let svg = life("render ABC! --rule /2/4 --theme light --cell 9 --to svg").succeeds();
    assert_has(&svg, &["width=\"63\"", "#ffffff", "#ff0000", "#ff8000"]);
}
