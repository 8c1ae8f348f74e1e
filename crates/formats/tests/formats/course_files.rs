//! The input files of programming courses, and the logs that their programs print.

use crate::*;

const GRIDS: [&str; 3] = [".*.\n..*\n***", "0 1 0\n0 0 1\n1 1 1", "010\n001\n111"];
const PAIRS: &str = "4 3\n5 4\n3 5\n4 5\n5 5";

#[test]
fn numbers_above_a_grid_are_not_cells() {
    for grid in GRIDS {
        for around in [
            "25\n3 3\n@",
            "100\n3\n3\n@",
            "3 3 25\n@",
            "3,3,5,25\n\n@",
            "3 3 # size\n25 # steps\n@",
            "3 3\n@\n25",
            "3 3\nStart:\n@",
            "rows: 3\ncols: 3\ngenerations: 25\n@",
        ] {
            check_shape(&around.replace('@', grid), GLIDER);
        }
        for around in ["25\n@", "3 25\n@", "25\n3\n@"] {
            check_warning(&around.replace('@', grid), GLIDER, "the number 25");
        }
        check_refused(format!("25\n4 6\n{grid}"), "looks like a size");
    }
    check_shape(&format!("3 3\n100\n{}", GRIDS[1]), GLIDER);
    check_refused("1200\n0010\n0110", "looks like a size");
}

#[test]
fn numbers_above_pairs_are_not_cells() {
    for around in [
        "20\n20\n40\n5\n@",
        "20 20\n5\n@",
        "20 20 5\n@",
        "20x20\n@",
        "rows 20 cols 20\n@",
        "5\n@\n-1 -1",
        "@\n-1",
        "40 generations\n@",
    ] {
        check_shape(&around.replace('@', PAIRS), GLIDER);
    }
    for around in ["40\n@", "20 20\n40\n@", "20 20 40\n@"] {
        check_warning(&around.replace('@', PAIRS), GLIDER, "were not read as cells");
    }
    check_refused("3 4\n7\n5 6\n8 9", "expected two numbers");
}

#[test]
fn a_pair_that_may_be_no_cell_is_refused_unless_the_format_is_named() {
    for (around, doubt) in
        [("20 20\n@", "first"), ("5 40\n@", "first"), ("@\n-1 -1", "last"), ("@\n0 0", "last")]
    {
        let text = around.replace('@', PAIRS);
        check_refused(&text, &format!("this {doubt} pair"));
        let cells = reading(text, &named(InputFormat::Coordinates)).document.world.pattern;
        assert_eq!(cells.population(), 6u8.into());
    }
    check_shape("0 -1\n-1 0\n0 0\n-1 -1", "## ##");
}

#[test]
fn the_first_frame_of_a_log_is_the_pattern() {
    for frame in GRIDS.into_iter().chain([PAIRS]) {
        for log in [
            "Generation 0:\n@\nGeneration 1:\n@",
            "Initial state\n@\nAfter 1 step\n@",
            "@\n--- step 1 ---\n@",
            "# gen 0\n@\n# gen 1\n@",
            "t=0\n@\nt=1\n@",
            "Runde 1\n@\nRunde 2\n@",
            "=====\nTick 7, population 5\n=====\n@\n=====\nTick 8, population 5\n=====\n@",
        ] {
            let Reading { document, warnings, .. } =
                reading(log.replace('@', frame), &ReadOptions::default());
            assert_eq!(document.world.pattern.at_origin(), Pattern::drawn(GLIDER), "{log}");
            assert!(warnings[0].text.contains("several generations"), "{log}");
        }
    }
}

#[test]
fn frames_need_no_numbered_headings() {
    let (first, second) =
        ("..*..\n...*.\n.***.\n.....\n.....", ".....\n.*.*.\n..**.\n..*..\n.....");
    for (above, between) in
        [("", ""), ("", "-----"), ("0\n", "1"), ("1:\n", "2:"), ("Before\n", "After")]
    {
        check_warning(
            &format!("{above}{first}\n{between}\n{second}"),
            GLIDER,
            "several generations",
        );
    }
    check_refused(format!("{first}\n\n{first}"), "a blank line could be");
}

#[test]
fn the_parts_of_a_list_are_not_frames() {
    check_shape("x,y\n# step 1\n4,3\n5,4\n# step 2\n3,5\n# a ship at gen 4\n4,5\n5,5", GLIDER);
    check_refused(format!("20 20\n5 100\n{PAIRS}"), "this first pair");
}
