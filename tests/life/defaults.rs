//! With no flag to help, no cell is wrong and no work is lost.

use crate::support::{Scratch, assert_has, life, memory_for_cells};

const HEXAGONAL_OSCILLATOR: &str = "x = 4, y = 5, rule = B2/S34H\nbo$o2bo2$bo2bo$3bo!";

/// Every cell dies.
const OWN_MAZE: &str = "@RULE Maze\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n\
    var a={0,1}\nvar b=a\nvar c=a\nvar d=a\n1,a,b,c,d,0\n";

#[test]
fn a_wall_kills_and_a_file_converted_onto_itself_keeps_its_marks() {
    let scratch = Scratch::with("h.rle", "x = 3, y = 3, rule = LifeHistory\n2A$2A$2.F!\n");
    let before = scratch.read("h.rle");
    scratch.life("convert h.rle h.rle").succeeds();
    assert_eq!(scratch.read("h.rle"), before);
    assert_has(&scratch.life("run h.rle -g 5 --json").succeeds(), &[r#""states":{"1":3,"#]);
    assert_has(&scratch.life("combine block h.rle").succeeds(), &["LifeHistory\n2A$2A$2.F!"]);
    assert_has(&life("run blinker -g 1 --rule LifeHistory").succeeds(), &["(population 5)"]);
}

#[test]
fn analysis_and_searches_look_through_marks() {
    let scratch = Scratch::with("h.rle", "x = 4, y = 2, rule = LifeHistory\nACBD$EA!\n");
    assert_has(&scratch.life("identify h.rle").succeeds(), &["xs4_33"]);
    assert_has(&scratch.life("objects h.rle").succeeds(), &["2x2 at (0, 0): xs4_33"]);
    assert_has(
        &scratch.life("predecessor h.rle --smallest --json").succeeds(),
        &[r#""population":3"#],
    );
}

#[test]
fn a_rule_file_wins_over_a_built_in_name_and_travels_with_its_patterns() {
    let scratch = Scratch::with("Maze.rule", OWN_MAZE);
    for name in ["p.rle", "p.mc", "p.cells", "p.lif"] {
        scratch.life(&format!("convert block {name} --rule Maze")).succeeds();
        let elsewhere = Scratch::with(name, &scratch.read(name));
        assert_has(&elsewhere.life(&format!("run {name} -g 1")).succeeds(), &["(population 0)"]);
    }
    let elsewhere = Scratch::with("one.rle", &scratch.read("p.rle"));
    elsewhere.write("other.rle", &scratch.read("p.rle").replace("1,a,b,c,d,0", "1,0,0,0,0,0"));
    elsewhere.life("combine one.rle other.rle").fails(1, &["both named Maze", "different ways"]);
}

#[test]
fn hexagons_and_triangles_turn_and_move_on_their_own_lattice() {
    let scratch = Scratch::with("p.rle", HEXAGONAL_OSCILLATOR);
    let identity = |file| scratch.life(&format!("identify {file}")).succeeds().replace(file, "");
    for step in ["--rotate 60", "--rotate 180", "--rotate 300", "--flip x", "--flip y"] {
        scratch.life(&format!("transform p.rle {step} -o q.rle")).succeeds();
        assert_eq!(identity("q.rle"), identity("p.rle"), "{step}");
    }
    assert_has(&identity("p.rle"), &["oscillator"]);
    scratch.life("transform p.rle --rotate 90").fails(1, &["hexagons", "multiple of 60"]);
    life("transform glider --rotate 60").fails(1, &["squares", "multiple of 90"]);
    life("transform glider --rule R1,C2,S2-3,B3,NL --move 1,0").fails(1, &["triangles"]);

    let finds = life("search 3x3 --period 2 --rule B2/S34H --all --json").succeeds();
    assert_eq!(finds.lines().count(), 3);
    life("census --soups 9 --rule B2/S34H --symmetry C4_1").fails(2, &["hexagons", "C4_1"]);
}

#[test]
fn nothing_but_a_fuller_census_replaces_a_census() {
    let scratch = Scratch::new();
    scratch.life("census --root k_a --soups 3 -o census").succeeds();
    let before = scratch.read("census");
    for command in
        ["run glider -g 1", "soup 9x9", "render glider --to png", "search 2x2 --period 1 --all"]
    {
        scratch.life(&format!("{command} -o census")).fails(1, &["holds a census"]);
    }
    assert_eq!(scratch.read("census"), before);
    assert_has(&scratch.life("merge census").stderr, &["holds soups 0..2 of root k_a"]);
}

#[test]
fn a_file_of_several_patterns_is_not_replaced_by_its_first() {
    let both = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n";
    let scratch = Scratch::with("both.rle", both);
    scratch.life("convert both.rle both.rle").fails(1, &["holds more than was read"]);
    assert_eq!(scratch.read("both.rle"), both);
}

#[test]
fn whatever_advises_the_memory_flag_takes_it() {
    for command in ["convert glider -", "transform glider", "combine glider block", "soup 3x3"] {
        life(&format!("{command} --max-memory 1G")).succeeds();
    }
    life(&format!("objects gosper-glider-gun -g 6e6 {}", memory_for_cells(44)))
        .fails(1, &["raise --max-memory"]);
}

#[test]
fn a_cell_too_far_for_a_format_is_not_called_a_large_file() {
    life("transform glider --move 2^64,0 --to life106").fails(1, &["from its origin"]);
}

#[test]
fn a_bad_pattern_does_not_stop_the_answers_for_the_others() {
    let outcome = life("identify nonesuch glider --json");
    assert_has(
        &outcome.stdout,
        &[r#"{"pattern":"nonesuch","error":"#, r#"{"pattern":"glider","rule""#],
    );
    assert_has(&outcome.stderr, &["1 of the 2 patterns"]);
    assert_eq!(outcome.status.code(), Some(1));
}
