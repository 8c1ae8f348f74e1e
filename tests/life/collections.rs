//! Files that hold many patterns: `--index` and `life gallery`.

use crate::support::{Scratch, assert_has, life};

const MANY: &str =
    "x = 3, y = 1\n3o!\nx = 2, y = 2, rule = B36/S23\n2o$2o!\nx = 3, y = 3\nbo$2bo$3o!\n";

#[test]
fn an_index_picks_one_pattern_and_its_file_is_kept() {
    let scratch = Scratch::with("many.rle", MANY);
    assert_has(&scratch.life("identify many.rle --index 2").succeeds(), &["(glider)"]);
    assert_has(&scratch.life_with_input("convert - --index 1 --to rle", MANY).succeeds(), &["B36"]);
    scratch.life("identify many.rle --index 3").fails(1, &["the last is 2"]);
    scratch.life("identify glider --index 1").fails(1, &["the last is 0"]);
    scratch.life("convert many.rle many.rle --index 0").fails(1, &["would be lost"]);
    scratch.life("gallery many.rle --limit 1 -o many.rle").fails(1, &["would be lost"]);
}

#[test]
fn rules_are_named_once_they_differ() {
    let answers = Scratch::with("a", MANY).life("identify a --all").succeeds();
    let labels: Vec<_> = answers.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(labels, ["a [0]", "a [1] in B36/S23", "a [2] in B3/S23"]);
}

#[test]
fn names_are_patterns() {
    let answers = life("identify 'long boat' herschel 'Gosper glider gun' ship-tie").succeeds();
    assert_has(&answers, &["(long boat)", "after 128", "a gun of period 30", "(ship-tie)"]);
}

#[test]
fn a_census_becomes_a_sheet_or_a_pattern_whose_objects_stay_whole() {
    let scratch = Scratch::new();
    scratch.life("census --soups 30 --root k_reference -o soups.tsv.gz").succeeds();
    scratch.life("run soups.tsv.gz -g 1").fails(1, &["is a census", "life gallery", "--index"]);
    assert_has(&scratch.life("identify soups.tsv.gz --index 0").succeeds(), &["(block)"]);
    let sheet = scratch.life("gallery soups.tsv.gz --to svg").succeeds();
    roxmltree::Document::parse(&sheet).unwrap();
    assert_has(&sheet, &["from 30 soups", ">Spaceships<", ">c/4 diagonal, p4<", ">beehive<"]);
    scratch.life("gallery soups.tsv.gz -o all.rle").succeeds();
    assert_has(&scratch.life("identify all.rle").succeeds(), &["after 0 generations"]);
    let outcome = scratch.life("gallery soups.tsv.gz --limit 2 -o two.png");
    assert_has(&outcome.stderr, &["only 2 objects"]);
    assert!(std::fs::read(scratch.path("two.png")).unwrap().starts_with(b"\x89PNG"));
    scratch.life("gallery soups.tsv.gz -o all.doc").fails(2, &[".png, .svg or .rle"]);
}
