//! Rules with more states, and where their files are found.

use std::fs;

use crate::support::{Outcome, Scratch, assert_has, life};

/// A cell in state 1 becomes `state`.
fn rule_file(state: u8) -> String {
    let head = "@RULE Mine\n@TABLE\nn_states:5\nneighborhood:oneDimensional\nsymmetries:none";
    format!("{head}\n100{state}\n")
}

const PATTERN: &str = "x = 1, y = 1, rule = Mine\nA!\n";

#[test]
fn the_report_counts_each_state() {
    let scratch = Scratch::with("ship.rle", "x = 2, y = 2, rule = /2/3\n2A$2B!");
    let report = scratch.life("run ship.rle -g 1000 --json").succeeds();
    assert_has(&report, &[r#""population":4,"states":{"1":2,"2":2},"rule":"/2/3""#]);
    assert!(!life("run glider -g 0 --json").succeeds().contains("states"));
}

#[test]
fn a_rule_is_sought_in_the_pattern_then_beside_it_then_in_the_listed_folders() {
    let scratch = Scratch::new();
    for folder in ["patterns", "rules"] {
        fs::create_dir(scratch.path(folder)).unwrap();
    }
    let run = || -> Outcome {
        let mut command = scratch.command("run patterns/one.rle -g 1 --json");
        command.env("LIFE_RULES", scratch.path("rules")).output().unwrap().into()
    };
    scratch.write("patterns/one.rle", PATTERN);
    run().fails(1, &["in the pattern file, in patterns, in the folders of LIFE_RULES", "Golly"]);
    for (file, text, state) in [
        ("rules/Mine.rule", rule_file(2), 2),
        ("patterns/Mine.rule", rule_file(3), 3),
        ("patterns/one.rle", format!("{PATTERN}{}", rule_file(4)), 4),
    ] {
        scratch.write(file, &text);
        assert_has(&run().succeeds(), &[&format!(r#""states":{{"{state}":1}}"#)]);
    }
}

#[test]
fn folders_and_files_may_have_spaces_and_any_script() {
    let scratch = Scratch::new();
    let folders = ["мои узоры", "規則 (1)"].map(|name| scratch.path(name));
    for folder in &folders {
        fs::create_dir(folder).unwrap();
    }
    scratch.write("規則 (1)/Mine.rule", &rule_file(2));
    scratch.write("мои узоры/één 🛸.rle", PATTERN);
    let mut command = scratch.command("run 'мои узоры/één 🛸.rle' -g 1 -o 'мои узоры/δύο.rle'");
    command.env("LIFE_RULES", std::env::join_paths(&folders).unwrap());
    Outcome::from(command.output().unwrap()).succeeds();
    assert_has(&scratch.read("мои узоры/δύο.rle"), &["rule = Mine\nB!"]);
    let mut command = scratch.command("run o! -g 1 --json --rule");
    let report = Outcome::from(command.arg(folders[1].join("Mine.rule")).output().unwrap());
    assert_has(&report.succeeds(), &[r#""states":{"2":1}"#]);
}

#[test]
fn a_rule_given_by_its_path_goes_into_what_is_saved() {
    let scratch = Scratch::with("any name.rule", &rule_file(3));
    scratch.write("dot.rle", "x = 1, y = 1\no!");
    scratch.life("convert dot.rle dot.mc --rule 'any name.rule:T9,9'").succeeds();
    fs::remove_file(scratch.path("any name.rule")).unwrap();
    let report = scratch.life("run dot.mc -g 1 --json").succeeds();
    assert_has(&report, &[r#""states":{"3":1},"rule":"Mine:T9,9""#]);
    scratch
        .life("run dot.rle -g 0 --rule gone.rule")
        .fails(2, &["cannot read the rule file gone.rule"]);
    scratch.write("bad.rule", &rule_file(7));
    scratch.life("run dot.rle -g 0 --rule bad.rule").fails(2, &["bad.rule: line 6"]);
}

#[test]
fn marks_are_kept_unless_they_are_declined() {
    let scratch = Scratch::with("marked.rle", "x = 3, y = 1, rule = LifeHistory\nACA!");
    let run = |flags| scratch.life(&format!("run {flags} marked.rle -g 2 --to rle")).succeeds();
    assert_has(&run(""), &["LifeHistory\n.B$ACA$.B!"]);
    assert_eq!(run("--marks"), run(""));
    assert_has(&run("--marks=no"), &["B3/S23\n3o!"]);
}

#[test]
fn a_soup_has_the_states_asked_for_if_its_rule_does() {
    let soup = life("soup 9x9 --seed 1 --states 3 --rule 345/2/4").succeeds();
    let cells = soup.split_once("345/2/4\n").unwrap().1;
    assert!(cells.contains('A') && cells.contains('B') && !cells.contains('C'), "{soup}");
    life("soup 9x9 --states 3").fails(2, &["B3/S23 has only 2 states"]);
}

#[test]
fn a_range_rule_gets_a_grid_that_it_can_run_on() {
    let bugs = "R5,C0,M1,S34..58,B34..45,NM";
    let report = life(&format!("run glider --rule {bugs} -g 0 --torus 4x40 --json")).succeeds();
    assert_has(&report, &[":T10,40"]);
    life(&format!("run glider -g 0 --rule {bugs}:K20*,20")).fails(2, &["runs only on"]);
    life(&format!("run glider -g 1 --rule {bugs} --engine hashlife")).fails(1, &["HashLife"]);
}
