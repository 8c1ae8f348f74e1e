//! What PATTERN can be, and the flags that change its rule and grid.

use std::fs;

use crate::support::{GLIDER, Scratch, assert_has, life};

#[test]
fn a_pattern_is_a_path_standard_input_a_built_in_or_an_apgcode() {
    let scratch = Scratch::with("acorn", GLIDER);
    fs::create_dir(scratch.path("block")).unwrap();
    for (pattern, population) in [("acorn", 5), ("block", 4), ("xp2_7", 3)] {
        let report = scratch.life(&format!("run {pattern} -g 0")).succeeds();
        assert_has(&report, &[&format!("(population {population})")]);
    }
    assert_has(&scratch.life_with_input("run - -g 0", GLIDER).succeeds(), &["(population 5)"]);
    assert_has(&scratch.life_with_input("- 8 8 1 0", GLIDER).succeeds(), &["(population 5)"]);
}

#[test]
fn a_pattern_that_is_not_there_gets_a_cure() {
    life("run glidr -g 0").fails(1, &["'glidr'", "did you mean 'glider'"]);
    life("nowhere/x.rle 8 8 1 0").fails(1, &["nowhere/x.rle", "check the path"]);
    life("run . -g 0").fails(1, &["is a folder"]);
}

#[test]
fn a_damaged_file_is_named() {
    let scratch = Scratch::with("letter.txt", "Dear reader,\nthis is no pattern at all.\n");
    scratch.life("run letter.txt -g 0").fails(1, &["letter.txt"]);
}

#[test]
fn from_settles_the_format() {
    let scratch = Scratch::with("g", GLIDER);
    scratch.life("run g -g 0 --from rle").succeeds();
    scratch.life("run g -g 0 --from life106").fails(1, &["line 1", "two numbers"]);
    scratch.life("run g -g 0 --from coordinates").fails(1, &["is an RLE"]);
}

#[test]
fn the_files_rule_and_grid_stand_unless_a_flag_replaces_them() {
    let scratch = Scratch::with("g", "x = 3, y = 3, rule = B36/S23:T10,8\nbo$2bo$3o!\n");
    for (flags, rule) in [
        ("", "B36/S23:T10,8"),
        ("--rule Life", "B3/S23:T10,8"),
        ("--rule B3/S23:T0,0", "B3/S23"),
        ("--rule B2/S:P5,6", "B2/S:P5,6"),
        ("--torus 7x9", "B36/S23:T7,9"),
        ("--bounded 7x9 --rule B3/S23", "B3/S23:P7,9"),
    ] {
        let report = scratch.life(&format!("run g -g 0 --json {flags}")).succeeds();
        assert_has(&report, &[&format!(r#""rule":"{rule}""#)]);
    }
}

#[test]
fn a_pattern_is_centred_with_its_margins() {
    let scratch = Scratch::with("corner.txt", "##..\n##..\n....\n....\n");
    assert_has(&scratch.life("run corner.txt -g 0 --torus 8x6").succeeds(), &["2x2 at (-2, -2)"]);
}

#[test]
fn every_listed_built_in_opens_and_has_a_description() {
    let listing = life("patterns --json").succeeds();
    assert_eq!(listing.lines().count(), life("patterns").succeeds().lines().count());
    assert_has(&listing, &[r#"{"name":"glider","#]);
    for line in listing.lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_ne!(entry["description"], "", "{line}");
        life(&format!("run {} -g 0", entry["name"])).succeeds();
    }
}

#[test]
fn no_escape_sequence_in_an_argument_reaches_the_terminal() {
    for arguments in ["run '\x1b[2Jx' -g 0", "'\x1b[2Jx'", "run glider -g '\x1b[2J\u{9b}'"] {
        let message = life(arguments).stderr;
        assert!(
            message.starts_with("error") && !message.contains(['\x1b', '\u{9b}']),
            "{message:?}"
        );
    }
}

#[test]
fn a_file_wider_than_its_own_torus_opens_under_another_rule_or_grid() {
    let scratch = Scratch::with("wide", "x = 9, y = 1, rule = B36/S23:T4,4\n9o!\n");
    scratch.life("run wide -g 0").fails(1, &["off the file's own grid", "--torus"]);
    scratch.life("run wide -g 0 --torus 4x4").fails(1, &["9 columns"]);
    for (flags, rule) in [
        ("--torus 20x10", "B36/S23:T20,10"),
        ("--rule B3/S23:P9,9", "B3/S23:P9,9"),
        ("--rule Life", "B3/S23"),
    ] {
        let report = scratch.life(&format!("run wide -g 0 --json {flags}"));
        assert_has(&report.stdout, &[&format!(r#""rule":"{rule}""#), r#""population":9"#]);
        assert_eq!(report.stderr.contains("run on the plane"), !rule.contains(':'), "{flags}");
    }
}
