//! `life identify`.

use serde_json::{Value, json};

use crate::support::{GLIDER, Scratch, assert_has, life};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Checks the keys given. `null` stands for an absent one.
#[track_caller]
fn check(arguments: &str, expected: &Value) {
    let answer = lines(&life(&format!("identify {arguments} --json")).succeeds()).remove(0);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(answer.get(key), Some(value).filter(|value| !value.is_null()), "{answer}");
    }
}

#[test]
fn periodic_patterns_have_a_period_a_displacement_and_a_code() {
    check("glider", &json!({"kind": "spaceship", "period": 4, "dx": 1, "apgcode": "xq4_153"}));
    check("xs4_33", &json!({"kind": "still-life", "period": 1, "dy": 0, "name": "block"}));
    check("pulsar", &json!({"kind": "oscillator", "min_population": 48, "max_population": 72}));
    check("block --rule B36/S23", &json!({"rule": "B36/S23", "name": "block"}));
    check("beehive --rule B34/S23", &json!({"apgcode": "xs6_696", "name": "beehive"}));
}

#[test]
fn a_pattern_that_recurs_has_parts_and_no_ash() {
    check("xs8_33zcc", &json!({"kind": "still-life", "parts": {"xs4_33": 2}, "ash": null}));
    check("block", &json!({"parts": null}));
}

#[test]
fn nothing_is_a_spaceship_on_a_finite_grid() {
    let expected = json!({"rule": "B3/S23:T10,8", "kind": "oscillator", "period": 160, "dx": 0});
    check("glider --torus 10x8", &expected);
    check("glider --bounded 10x8", &json!({"kind": "settles", "period": 1, "ash": {"xs4_33": 1}}));
}

#[test]
fn other_patterns_settle_die_grow_or_outlast_the_budget() {
    check("acorn", &json!({"lifespan": 5206, "final_population": 633, "period": null}));
    check("diehard", &json!({"kind": "dies", "lifespan": 130, "proved": true}));
    check("gosper-glider-gun", &json!({"period": 30, "growth": 5, "proved": false}));
    check("acorn --max-generations 1e3", &json!({"kind": "unknown", "generations": 1000}));
}

#[test]
fn a_circuit_that_settles_has_a_period_beside_its_ash() {
    let ash = json!({"xp10_e1uz0tz6r6z0d_m1uz0rz6r6z0b": 1});
    check("wireworld", &json!({"kind": "settles", "lifespan": 8, "period": 10, "ash": ash}));
}

#[test]
fn each_argument_gets_a_line_whatever_becomes_of_the_others() {
    // JSON must escape a character of each, and Windows allows no quote in a name.
    let odd = if cfg!(windows) { r".\a b.rle" } else { r#"a "b".rle"# };
    let scratch = Scratch::with(odd, GLIDER);
    scratch.write("torn.rle", "x = 3, y = 3\nb?!\n");
    let outcome = scratch.life(&format!("identify --json torn.rle '{odd}' nothing"));
    assert_eq!(outcome.status.code(), Some(1));
    let answers = lines(&outcome.stdout);
    let names: Vec<_> = answers.iter().map(|answer| &answer["pattern"]).collect();
    assert_eq!(names, ["torn.rle", odd, "nothing"]);
    assert_has(answers[0]["error"].as_str().unwrap(), &["torn.rle: line 2"]);
    assert_eq!(answers[1]["name"], "glider");

    let outcome = scratch.life("identify torn.rle block");
    assert_eq!(outcome.stdout, "block: still life, 4 cells, xs4_33 (block)\n");
    assert_has(&outcome.stderr, &["torn.rle: line 2", "1 of the 2 patterns"]);
}

#[test]
fn standard_input_is_a_pattern_too() {
    assert_has(&Scratch::new().life_with_input("identify -", GLIDER).succeeds(), &["c/4 diagonal"]);
}

#[cfg(unix)]
#[test]
fn a_long_look_shows_its_progress_and_stops_for_a_signal() {
    use std::os::unix::process::ExitStatusExt;

    let scratch = Scratch::new();
    scratch.life("soup 300x300 --seed 1 --rule B34/S34 --torus 300x300 -o chaos.rle").succeeds();
    let command = scratch.command("identify chaos.rle --max-generations 1e15");
    let mut terminal = crate::support::terminal::Terminal::start(command, 80, 24);
    terminal.wait_for(" of 1.000e15 [");
    terminal.press("\x03");
    assert_eq!(terminal.status().signal(), Some(libc::SIGINT));
}

#[test]
fn only_a_pattern_that_recurs_is_written_as_an_apgcode() {
    assert_eq!(life("convert lwss - --to apgcode").succeeds(), "xq4_6frc\n");
    assert_eq!(life("run glider -g 1e20 --to apgcode").succeeds(), "xq4_153\n");
    assert_eq!(life("soup 2x2 --density 1 --to apgcode").succeeds(), "xs4_33\n");
    let scratch = Scratch::with("code", "old");
    scratch.life("convert diehard code --to apgcode").fails(1, &["dies out at generation 130"]);
    assert_eq!(scratch.read("code"), "old");
}
