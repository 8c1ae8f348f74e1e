use crate::*;

#[test]
fn the_lines_of_a_pbm_mean_nothing() {
    for input in
        ["P1\n3 3\n010001111", "P1 # mine\n3\n3\n0 1\n0 0\n0 1 1 1 1", "P1 4 3 010 000 101 110"]
    {
        check_shape(input, GLIDER);
    }
    check_warning("P1 3 3 010001111\nP1 1 1 1", GLIDER, "more than one");
    check_refused("P1\n3 3\n01000111", "has 8 pixels");
    check_refused("P1\n3 3\n010002111", "0 or 1");
    check_refused("P2\n3 3\n1\n0 1 0\n0 0 1\n1 1 1", "shades of grey");
    check_shape("P1\n.O.\n..O\nOOO", GLIDER);
}

#[test]
fn a_table_with_a_board_in_each_row_is_not_one_grid() {
    let labels = |label: fn(usize) -> String| (0..9).map(label).collect::<Vec<_>>().join(",");
    let board = "0,1,0,0,0,1,1,1,1";
    for (heading, start) in [
        (format!("id,delta,{}", labels(|n| format!("start.{n}"))), "0,1,"),
        (format!("steps,{}", labels(|n| n.to_string())), "1,"),
        (labels(|n| format!("cell_{n}")), ""),
        (labels(|n| format!("r{}c{}", n / 3, n % 3)), ""),
    ] {
        check_refused(format!("{heading}\n{start}{board}\n{start}{board}"), "a whole board");
    }
    check_shape(&format!("{}\n{board}", labels(|n| format!("col{n}"))), ".#...####");
    let heading = (0..16).fold("id".to_owned(), |line, n| format!("{line},c{n}"));
    check_refused(format!("{heading}\n0{}", ",1,0".repeat(8)), "a whole board");
    check_warning(&format!("1{}", ",0".repeat(24)), "#", "5x5 board");
}
