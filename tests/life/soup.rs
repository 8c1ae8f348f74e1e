//! `life soup`.

use crate::support::{assert_has, life};

#[test]
fn a_drawn_seed_is_recorded_as_the_command_that_gives_the_soup_again() {
    let soup = life("soup 40x30 --density 0.3").succeeds();
    let recipe = soup.lines().find_map(|line| line.strip_prefix("#C life ")).unwrap();
    assert_eq!(life(recipe).succeeds(), soup);
    assert_ne!(life("soup 40x30 --density 0.3").succeeds(), soup);
}

#[test]
fn the_header_gives_the_full_size() {
    assert_has(&life("soup 70x9 --density 0").succeeds(), &["x = 70, y = 9"]);
    let on_grid = life("soup 70x9 --density 0.01 --seed 1 --torus 80x9 --rule B36/S23").succeeds();
    assert_has(&on_grid, &["x = 70, y = 9, rule = B36/S23:T80,9"]);
}

#[test]
fn a_soup_must_fit_its_grid_and_the_memory() {
    life("soup 20x20 --bounded 10x30").fails(1, &["20 columns"]);
    life("soup 1e9x1e9").fails(1, &["does not fit in memory"]);
}

#[test]
fn a_catagolue_seed_gives_its_soup() {
    let soup = life("soup --catagolue k_reference0 --to cells").succeeds();
    assert_has(&soup, &["!Catagolue's C1 soup k_reference0\nOOOOOO..O..OO.OO\n"]);
    let octagonal = life("soup --catagolue k_reference0 --symmetry D8_4 --to life106").succeeds();
    assert_eq!(octagonal.lines().filter(|line| !line.starts_with('#')).count(), 640);
}

#[test]
fn the_two_kinds_of_soup_do_not_mix() {
    life("soup").fails(2, &["WIDTHxHEIGHT"]);
    for flags in ["9x9", "--seed 1", "--states 2"] {
        life(&format!("soup --catagolue a1 {flags}")).fails(2, &["cannot be used with"]);
    }
    life("soup 9x9 --symmetry C1").fails(2, &["--symmetry"]);
    life("soup --catagolue a1 --symmetry C3").fails(2, &["D8_4"]);
}
