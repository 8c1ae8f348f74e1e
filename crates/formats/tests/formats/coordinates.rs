use life_formats::InputFormat;

use crate::*;

#[test]
fn spellings_of_one_list() {
    for input in [
        "5 -2\n6 -1",
        "Two cells\n2\n+5\t−2\n\n6\t-1",
        "x,y\n5.0,-2.0\n6.0,-1.0",
        "\"y\";\"x\"\n\"-2\";\"5\"\n\"-1\";\"6\"",
        "Row,Column\n-2,5\n-1,6",
        "# cell_y cell_x\n-2 5\n-1 6",
        "posY,posX\n-2,5\n-1,6",
        "rowIndex,colIndex\n-2,5\n-1,6",
        ",y_coord,x_coord\n0,-2,5\n1,-1,6",
        "line,column\n-2,5\n-1,6",
        "One cell a line: y x\n-2 5\n-1 6",
        r#"{"columns": ["y", "x"], "index": [0, 1], "data": [[-2, 5], [-1, 6]]}"#,
        "(5, -2), (6, -1)",
        "cells = [(5, -2), (6, -1)]",
        "x=5, y=-2\ny=-1, x=6",
        "[[5, -2], [6, -1]]",
        r#"[{"x": 5, "y": -2}, {"y": -1, "x": 6}]"#,
        "{\"x\": 5, \"y\": -2}\n{\"x\": 6, \"y\": -1}",
    ] {
        assert_eq!(document(input).world.pattern, placed("# .#", 5, -2), "{input}");
    }
    check_shape("x=1, y=2\nx=2, y=3", "# .#");
}

#[test]
fn pairs_of_zeros_and_ones_need_a_sign_that_they_are_pairs() {
    for input in ["x,y\n0,0\n1,1", "(0, 0)\n(1, 1)", r#"{"points": [[0, 0], [1, 1]]}"#] {
        check_shape(input, "# .#");
    }
    check_advice("0 0\n1 1", Advice::ReadAsGridOrCoordinates);
    let world = reading("0 0\n1 1", &named(InputFormat::Coordinates)).document.world;
    assert_eq!(world.pattern, placed("# .#", 0, 0));
}

#[test]
fn damage_is_refused() {
    check_refused("3 4\n5 6\n7", "line 3, column 1: expected two numbers");
    check_refused("3 4\n5 6\n7.5 8", "expected two numbers");
    check_refused("3 4\n5 6\n7 eight", "a row or a line of text");
    check_refused("x,y\n3,(4)\n5,6", "expected two numbers");
    check_refused("3,4\n#DIV/0!,5\n5,6", "interrupts");
    check_refused("unknown,4\n3,5\n5,6", "a row or a line of text");
    check_refused("3 4\n5 9223372036854775808", "2^63");
}

#[test]
fn a_first_pair_that_may_be_a_size_is_refused() {
    check_refused("4 4\n0 0\n1 2\n", "size of the grid");
    check_shape("#Life 1.06\n4 4\n0 0\n1 2\n", "#.... ..... .#... ..... ....#");
    check_shape("rows cols\n0 2\n1 0\n", "..# #..");
}

#[test]
fn a_data_frame_is_read_by_the_names_of_its_columns() {
    for input in [
        ",x,y\n0,0,1\n1,1,0",
        ",row,col\n0,1,0\n1,0,1",
        "\tx\ty\n4\t0\t1\n9\t1\t0",
        ",Unnamed: 0,x,y\n0,0,0,1\n1,1,1,0",
        "id;x;y\n1;0;1\n2;1;0",
        "\"\",\"x\",\"y\"\n\"1\",0,1\n\"2\",1,0",
        "\"x\" \"y\"\n\"1\" 0 1\n\"2\" 1 0",
        "   x  y\n0  0  1\n1  1  0",
        "|    |   x |   y |\n|---:|----:|----:|\n|  0 |   0 |   1 |\n|  1 |   1 |   0 |",
        "x,y,alive\n0,0,0\n0,1,1\n1,0,1\n1,1,0",
        ",x,y,state\n0,0,1,True\n1,1,0,True\n2,7,7,False",
    ] {
        assert_eq!(document(input).world.pattern, placed(".# #.", 0, 0), "{input}");
    }
    assert_eq!(document(",y,x\n0,1,0").world.pattern, placed("#", 0, 1));
    assert_eq!(document(",0,1\n0,5,-2\n1,6,-1").world.pattern, placed("# .#", 5, -2));
    check_warning("x,y,alive\n1,1,0", "", "no live cells");
    check_shape("Two cells,,\n,,\n,x,y\n0,5,-2\n1,6,-1", "# .#");
    check_refused(",x,y\n0,5,\n1,6,", "has 3 columns");
    check_refused(",x\n0,5\n1,6", "one column");
    check_advice(",0,1\n0,0,1\n1,1,0", Advice::ReadAsGridOrCoordinates);
    check_refused("x,y,z\n0,0,1\n1,1,0", "the column `z`");
    check_refused("x,y,cell\n0,0,1\n0,1,0\n1,0,0", "the column `cell`");
    check_refused("n,x,y\nTrue,0,0\nFalse,0,1", "the column `n`");
    check_shape("cell,x,y\n1,0,1\n2,1,0", ".# #.");
    check_shape("alive,dead,alive\ndead,alive,dead", "#.# .#.");
    check_refused("x,y,alive\n1,0,\n2,1,", "has 3 columns");
    check_refused("x,y,alive\n,0,1\n2,1,1", "line 2, column 1");
    check_refused("x,alive,y\n0,1,0\n1,0,0", "this column holds states");
    check_refused("i,j,alive\n0,0,1\n1,0,0", "this column holds states");
    check_refused("x,y\n0,0,1\n1,1,0", "has 2 columns");
    check_refused(",x,y\n0,3,4\n1,,5", "line 3, column 1");
    check_refused("x,y,state\n3,4,2", "neither dead nor alive");
}

#[test]
fn remarks_are_left_out() {
    for input in [
        "x,y,Remarks\n5,-2,the first one\n6,-1,",
        "x,y,note\n5,-2,\"say \"\"hi\"\", (twice\"\n6,-1,left, then down",
        "id,x,y,note\n1,5,-2,see [1\n2,6,-1,\nTotal,11,-3,",
        "name;y;x\nhead;-2;5\ncell 2;-1;6",
        ",x,y,status,comment\n0,5,-2,alive,fine\n1,6,-1,alive,7\n2,9,9,dead,gone",
        "| x | y | note |\n|---|---|---|\n| 5 | -2 | first |\n| 6 | -1 | second |",
        "5 -2 # first\n6 -1 // second",
    ] {
        check_shape(input, "# .#");
        assert_eq!(document(input).world.pattern, placed("# .#", 5, -2), "{input}");
    }
    check_warning("x,y,colour\n5,-2,red\n6,-1,blue", "# .#", "`colour` was ignored");
    check_refused("x,y,lit\n5,-2,yes\n6,-1,no", "the column `lit`");
    check_shape("x,y,note,alive\n5,-2,first,1\n6,-1,second,0", "#");
    check_refused("note,x,y\n1,2,5,-2", "this row has more");
    check_refused("x,y,note\n5,-2,\"see\n7,7\"", "over the end of its line");
    check_refused("5,-2,first\n6,-1,second", "line 1, column 1: this has x and y, and then text");
}

#[test]
fn pairs_are_read_as_people_and_programs_list_them() {
    for input in [
        "5,-2 6,-1 7,0",
        "5 -2, 6 -1, 7 0",
        "5,–2; 6,–1; 7,0;",
        "- (5, -2)\n- (6, -1)\n- (7, 0)",
        "1. (5, -2)\n2. (6, -1)\n3. (7, 0)",
        "5.000e+00 -2.000e+00\n6. -1.\n7.0000 0.0000",
        "Zeile;Spalte\n-2;5\n-1;6\n0;7",
        "3 cells as (row, col):\n-2 5\n-1 6\n0 7",
        "Pairs are y, x:\n```\n-2 5\n-1 6\n0 7\n```",
        "Size: 8 rows, 9 columns\n\n5 -2\n6 -1\n7 0",
    ] {
        assert_eq!(document(input).world.pattern, placed("# .# ..#", 5, -2), "{input}");
    }
    assert_eq!(document("1.2000e+02 3").world.pattern, placed("#", 120, 3));
    check_refused("3 4\n5 6\n1.23457E+11 3", "expected two numbers");
    check_refused("3 4 1\n5 6 1\n7 8 1", "neither a grid");
    check_warning("Each row, column by column:\n```\n-2 5\n-1 7\n```", "# ..#", "y was read first");
    check_warning("i,j\n5,-2\n6,-1", "# .#", "`i,j` were read as x and y");
}

#[test]
fn a_record_may_say_that_its_cell_is_dead() {
    let records = r#"[{"x": 0, "y": 1, "alive": true}, {"alive": false, "x": 1, "y": 1}]"#;
    assert_eq!(document(records).world.pattern, placed("#", 0, 1));
    check_refused(records.replace("false", "2"), "neither dead nor alive");
}
