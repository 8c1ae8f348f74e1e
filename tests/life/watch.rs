//! The five-argument form, into a pipe.

use crate::support::{life, memory_for_cells};

fn frames(output: &str) -> Vec<(&str, &str)> {
    output.split_terminator("\n\n").map(|frame| frame.split_once('\n').unwrap()).collect()
}

#[test]
fn a_glider_meets_a_blinker() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/glider-and-blinker.txt");
    let output = life(&format!("{} 8 10 4 0", shlex::try_quote(file).unwrap())).succeeds();
    let (headings, boards): (Vec<_>, Vec<_>) = frames(&output).into_iter().unzip();
    assert_eq!(headings, [0, 1, 2, 3].map(|n| format!("generation {n} (population 8)")));
    let first_and_last = [
        (".#........", ".........."),
        ("..#.......", ".#........"),
        ("###.......", "..##......"),
        ("..........", ".##....#.."),
        ("......###.", ".......#.."),
        ("..........", ".......#.."),
        ("..........", ".........."),
        ("..........", ".........."),
    ];
    assert_eq!(boards[0].lines().zip(boards[3].lines()).collect::<Vec<_>>(), first_and_last);
    assert!(output.ends_with(".\n\n"));
}

#[test]
fn a_lone_glider_is_first_back_after_160_generations() {
    let output = life("glider 8 10 161 0").succeeds();
    let frames = frames(&output);
    let returns: Vec<_> = (1..frames.len()).filter(|&n| frames[n].1 == frames[0].1).collect();
    assert_eq!(returns, [160]);
}

#[test]
fn the_odd_spare_cell_goes_right_and_below() {
    let output = life("xs4_33 3 5 1 0").succeeds();
    assert_eq!(output, "generation 0 (population 4)\n.##..\n.##..\n.....\n\n");
}

#[test]
fn no_delay_follows_the_last_frame() {
    assert_eq!(frames(&life("glider 8 10 1 100000").succeeds()).len(), 1);
    assert_eq!(frames(&life("glider 8 10 3 0.01").succeeds()).len(), 3);
    assert_eq!(life("glider 8 10 0 100000").succeeds(), "");
}

#[test]
fn the_grid_must_hold_the_pattern_and_fit_in_memory() {
    life("glider 2 10 1 0").fails(1, &["3 rows", "use a grid at least that large"]);
    life("glider 1e9 1e9 1 0").fails(1, &["does not fit in memory", "smaller"]);
    life(&format!("glider 5e4 5e4 1 0 {}", memory_for_cells(80)))
        .fails(1, &["does not fit in memory"]);
}
