use life_domain::{Bounds, Pattern, Position};
use life_formats::{InputFormat, ReadOptions};

use crate::*;

const ROWS: [[bool; 3]; 3] = [[false, true, false], [false, false, true], [true, true, true]];

fn glider(dead: &str, live: &str, separator: &str) -> String {
    ROWS.map(|row| row.map(|alive| if alive { live } else { dead }).join(separator)).join("\n")
}

#[test]
fn any_plain_pair_of_symbols_in_any_layout() {
    let pairs = ".# .O .0 .Z .@ -X -+ _o 01 0X ·● ○● □■ ░█ ⬛⬜ ⬜🟩 ⬛🟨 bo DA".split(' ');
    for pair in pairs.map(|pair| pair.chars().map(String::from).collect::<Vec<_>>()) {
        for separator in ["", " ", "  ", ",", ", ", ";", "\t", "|", " | "] {
            check_shape(&glider(&pair[0], &pair[1], separator), GLIDER);
        }
    }
    for (dead, live) in
        [("", "x"), ("", "1"), ("FALSE", "TRUE"), ("0.0", "1.0"), ("\"0\"", "\"1\"")]
    {
        for separator in [",", ";", "\t"] {
            check_shape(&glider(dead, live, separator), GLIDER);
        }
    }
    check_shape(&glider(" ", "*", ""), GLIDER);
    check_shape(&glider(" ", ".", ""), GLIDER);
    check_shape(&glider(",", "O", ""), GLIDER);
    check_shape(&glider("⬛\u{fe0f}", "⬜\u{fe0f}", ""), GLIDER);
}

#[test]
fn whatever_stands_around_a_grid() {
    for grid in [glider(".", "#", ""), glider("0", "1", " "), glider("0", "1", ",")] {
        for around in [
            "Glider\n@",
            "My glider\n=========\n\nIt flies.\n\n@\n\nThanks, Ann",
            "# A glider\n// by Guy\n@\n# the end",
            "### Glider ###\n@",
            "Generation 1:\n3 3\n@",
            "3x3\n@",
            "3\n3\n\n@\n\n\n",
            "Pi\n@\n=====",
            "A,B,C\n@",
            "See:\n---\n```text\n@\n```\nBye",
            "[code]@[/code]",
        ] {
            check_shape(&around.replace('@', &grid), GLIDER);
        }
        for indent in ["> ", "> > ", "    "] {
            check_shape(
                &format!("Ann wrote:\n{indent}{}", grid.replace('\n', &format!("\n{indent}"))),
                GLIDER,
            );
        }
    }
}

#[test]
fn tables_and_programs() {
    for input in [
        "+---+\n| * |\n|  *|\n|***|\n+---+",
        "┌───┐\n│.O.│\n│..O│\n│OOO│\n└───┘",
        "|   | X |   |\n|---|---|---|\n|   |   | X |\n| X | X | X |",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        "0,1,0\n\n0,0,1\n\n1,1,1",
        "0 1 0;\n0 0 1;\n1 1 1",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "grid = [[False, True, False], [False, False, True], [True, True, True]]",
        "int g[3][3] = {\n  {0,1,0},\n  {0,0,1},\n  {1,1,1},\n};",
        "[\n  '.#.',\n  '..#',\n  '###',\n]",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[[false,\ntrue,false],[false,false,\ntrue],[true,true,true]]",
        "const rows = [\".#.\", \"..#\", \"###\"];",
        r#"{"size": [3, 3], "cells": [[0,1,0],[0,0,1],[1,1,1]]}"#,
        r#"{"board": {"width": 3, "cells": [0,1,0,0,0,1,1,1,1]}}"#,
        ".O.\n    ..O\n    OOO",
    ] {
        check_shape(input, GLIDER);
    }
}

#[test]
fn small_and_ragged_grids() {
    check_shape("OOO", "###");
    check_shape("1 1\n1 1", "## ##");
    check_shape("1 0\n1 0\n1 0", "# # #");
    check_shape("...\n...", "");
    check_shape("OO\nO.O\n\n.O", "## #.# . .#");
    check_shape(
        &format!("10 10\n{}", "1 1 1 1 1 1 1 1 1 1\n".repeat(10)),
        &"########## ".repeat(10),
    );
}

#[test]
fn a_grid_gives_its_frame_name_and_rule() {
    let Reading { document: titled, how, .. } = reading("Dot\n....\n.X..", &ReadOptions::default());
    assert_eq!(titled.frame, Some(Bounds::new(Position::default(), 4u8, 2u8)));
    assert_eq!(titled.metadata.name.as_deref(), Some("Dot"));
    assert_eq!(how, "grid, packed, `X` alive, `.` dead");
    let json = document(r#"{"name": "Dot", "rule": "B36\/S23", "rows": ["..#"]}"#);
    assert_eq!(
        (json.world.rule_text(), json.metadata.name),
        ("B36/S23".into(), Some("Dot".into()))
    );
}

#[test]
fn doubts_get_a_warning() {
    check_warning("010\n001\n111\n\nNext step\n101\n011", GLIDER, "more than one");
    check_warning("```\n.O\n..O\nOOO\n```\n```\nOO\n```", GLIDER, "more than one");
    check_warning("01\n001\n111", GLIDER, "differ in length");
    check_warning("O.\nO.\n\n.O", "#. #. . .#", "blank lines");
    check_warning("It lives in B36/S23\n.O.\n..O\nOOO", GLIDER, "mentions B36/S23");
}

#[test]
fn ambiguity_is_refused_until_the_format_is_named() {
    for (input, picture) in [
        ("OXO\nOOO", ".#."),
        ("O.\nO.\n\n.O\n.O", "#. #. . .# .#"),
        ("  *\n    *\n* * *", "..# ....# #.#.#"),
    ] {
        check_advice(input, Advice::ReadAs(InputFormat::Grid));
        let world = reading(input, &named(InputFormat::Grid)).document.world;
        assert_eq!(world.pattern, Pattern::drawn(picture));
    }
    check_advice("0 1\n1 1", Advice::ReadAsGridOrCoordinates);
    let world = reading("0 1\n1 1", &named(InputFormat::Grid)).document.world;
    assert_eq!(world.pattern, Pattern::drawn(".# ##"));
}

#[test]
fn prose_and_damage_are_refused() {
    for (input, cause) in [
        ("hello", "not a pattern"),
        ("a", "not a pattern"),
        ("Notes\n-----\nBuy milk", "not a pattern"),
        ("Dear Bob,\nsee you.\nxx", "not a pattern"),
        (".O.\n..O\nO%O", "line 3, column 2: a grid has two symbols"),
        ("0120\n0010\n0110", "looks like a size"),
        ("0,1,0\n0,10,1\n1,1,1", "`10` is not a cell"),
        ("4 3\n010\n001\n111", "3 columns and 3 rows"),
        (".Ok..\n..O..\nOOO..", "a row or a line of text"),
        (".O.\n..O\nOOO <- the base", "a row or a line of text"),
        (".O.\nsome words\nOOO", "interrupts"),
        (".O\n ..O\nOOO.", "may or may not be a cell"),
        ("*\n*\t**\n**", "tab"),
        ("[[0,1,0],[0,0,1],[1,1", "never closed"),
        ("[[0,1,\n0],[1,\n1,1]", "several lines"),
        ("n/a;1;0\n0;0;1\n1;1;1", "`n/a` is not a cell"),
        ("#DIV/0!;1;0;0\n0;0;1;0\n1;1;1;0", "a row or a line of text"),
        ("[[null,1,0],[0,0,1],[1,1,1]]", "`null` is not a cell"),
        ("[0,1,0,0,0,1,1,1,1]", "one array"),
        (r#"{"a": [[1]], "b": [[0]]}"#, "one array"),
        (r#"{"rows": [[0,1,0],"#, "JSON is not valid"),
    ] {
        check_refused(input, cause);
    }
}

#[test]
fn two_cases_of_one_letter_are_two_symbols_when_nothing_else_is_dead() {
    check_refused("ooooo\nooOoo\nooOoo\n", "could be the live cell");
    let insisted = reading("xxx\nXXx\n", &named(InputFormat::Grid)).document.world.pattern;
    assert_eq!(insisted, Pattern::drawn("... ##."));
    check_shape(".o.\n..O\nOoO\n", GLIDER);
}

#[test]
fn banners_and_underlines_are_not_rows() {
    check_shape("# Glider\n#\n# by Guy\n.#.\n..#\n###\n", GLIDER);
    check_warning("######\n# Glider\n######\n.#.\n..#\n###\n", GLIDER, "underline");
    check_warning("Glider\n******\n.*.\n..*\n***\n", GLIDER, "underline");
    check_shape("Eater\n**\n*.*\n..*\n..**\n", "## #.# ..# ..##");
}

#[test]
fn a_row_with_a_remark_is_not_taken_for_a_comment() {
    check_refused(".#.\n..#\n### bottom\n", "a row or a line of text");
}

#[test]
fn a_rule_on_a_line_of_its_own_is_used() {
    for line in ["B36/S23", "!Rule: HighLife", "#R 23/36", "rule = b36/s23"] {
        assert_eq!(
            document(format!("{line}\n.O.\n..O\nOOO\n")).world.rule_text(),
            "B36/S23",
            "{line}"
        );
    }
    let json = r#"{"birth": [3, 6], "survive": [2, 3], "cells": [[0, 1, 0], [1, 1, 1]]}"#;
    assert_eq!(document(json).world.rule_text(), "B36/S23");
    assert_eq!(document("!Rule: 345/2/4\n.O.\n..O\nOOO\n").world.rule_text(), "345/2/4");
}

#[test]
fn numbers_are_read_as_numpy_saves_them_and_never_dropped() {
    let (zero, one) = ("0.000000000000000000e+00", "1.000000000000000000e+00");
    check_shape(&format!("{zero} {one} {zero}\n{one} {one} {one}\n"), ".#. ###");
    check_refused("[[1,2,3],[0,0,0]]", "neither a grid");
}

#[test]
fn rows_under_an_rle_header_are_not_joined() {
    check_refused("x = 3, y = 3\n.o.\n..o\nooo\n", "no `$`");
}

#[test]
fn the_index_of_a_short_data_frame_is_not_cells() {
    for heading in [",0,1,2", ",a,b,c", ",col1,col2,col3", "\"\",\"V1\",\"V2\",\"V3\""] {
        check_shape(&format!("{heading}\n0,0,1,0\n1,1,1,1"), ".#. ###");
    }
    check_shape(",x,\nx,x,x", ".#. ###");
}

#[test]
fn a_printed_table_loses_its_labels() {
    check_shape("   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1", GLIDER);
    check_shape("  A B C\n1 . X .\n2 . . X\n3 X X X", GLIDER);
    check_shape("0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0", GLIDER);
    check_shape("0.00,1.00,0.00\n0.00,0.00,1.00\n1.00,1.00,1.00", GLIDER);
}

#[test]
fn blocks_that_all_come_in_twos_may_be_wide_cells() {
    let wide = "  ██\n    ██\n██████";
    check_refused(wide, "two characters wide");
    let literal = reading(wide, &named(InputFormat::Grid)).document.world.pattern;
    assert_eq!(literal, Pattern::drawn("..## ....## ######"));
    check_shape("██\n██", "## ##");
}

#[test]
fn dashes_in_uneven_rows_may_have_been_two_hyphens() {
    let uneven = "—##—\n##—##";
    check_refused(uneven, "two hyphens");
    let literal = reading(uneven, &named(InputFormat::Grid)).document.world.pattern;
    assert_eq!(literal, Pattern::drawn(".##. ##.##"));
    check_shape("—#—\n——#\n###", GLIDER);
}

#[test]
fn an_empty_row_under_a_spreadsheets_title_does_not_move_the_cells() {
    let sheet = document("Glider,,\n,,\n0,1,0\n0,0,1\n1,1,1");
    assert_eq!(sheet.world.pattern, Pattern::drawn(GLIDER));
}

#[test]
fn a_spreadsheet_may_use_its_own_words_decimals_and_marks() {
    for (dead, live) in [
        ("FALSCH", "WAHR"),
        ("ЛОЖЬ", "ИСТИНА"),
        ("0,000", "1,000"),
        ("0.0E+00", "1.0E+00"),
        ("", "✓"),
        ("", "х"),
    ] {
        check_shape(&glider(dead, live, ";"), GLIDER);
    }
    check_shape("0.00\n0.00", "#.## #.##");
    check_shape("0,,\n,,0", "");
}

#[test]
fn rows_may_be_numbered() {
    for input in [
        "1: .#.\n2: ..#\n3: ###",
        "  012\n0 .#.\n1 ..#\n2 ###",
        "1,,x,\n2,,,x\n3,x,x,x",
        "y\\x,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        ",1,2,3\nA,,x,\nB,,,x\nC,x,x,x",
        "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    0    1\n[3,]    1    1    1",
        "|   | 0 | 1 | 2 |\n|:-:|:-:|:-:|:-:|\n| 0 | . | # | . |\n| 1 | . | . | # |\n| 2 | # | # | # |",
    ] {
        check_shape(input, GLIDER);
    }
    check_shape("row,a,b,d\n0,0,1,0\n1,1,1,1", ".#. ###");
    check_shape("0,0,1,0\n1,1,1,1", "..#. ####");
    check_refused("0 0 1\n1 1 0\n2 1 1", "two symbols");
}

#[test]
fn a_size_may_have_labels_and_a_grid_a_line_on_each_side() {
    for around in ["x = 3, y = 3\n@", "rows 3\ncols 3\n@", "rows: 3, cols: 3\n@", "=====\n@\n====="]
    {
        for grid in [glider(".", "O", ""), glider("0", "1", " ")] {
            check_shape(&around.replace('@', &grid), GLIDER);
        }
    }
    check_refused("x = 3, y = 4\n.O.\n..O\nOOO", "looks like a size");
}

#[test]
fn a_reading_that_may_not_be_the_one_meant_gets_a_warning() {
    for mark in ["#", "!"] {
        let two = format!("{mark} first\n.O.\n{mark} second\n..O\nOOO");
        check_warning(&two, GLIDER, "above and below a comment");
    }
    check_warning("⬜⬜⬜\n⬜⬛⬜", "### #.#", "swap the two");
}
