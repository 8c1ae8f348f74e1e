use life_domain::{Pattern, Rule};
use life_formats::{InputFormat, OutputFormat, ReadOptions};

use crate::*;

#[test]
fn plaintext_has_comments_short_rows_and_empty_ones() {
    let document = document("!Name: Two\n!Author: Ann\n! A remark\n\n.*\n!More\no.O\n\n");
    assert_eq!(document.world.pattern, Pattern::drawn(". .# #.#"));
    assert_eq!(document.metadata.name.as_deref(), Some("Two"));
    assert_eq!(document.metadata.author.as_deref(), Some("Ann"));
    assert_eq!(document.metadata.comments, ["A remark", "More"]);
    check_warning("!Name: A\nOO\n\n!Name: B\nO", "##", "more than one");
    check_refused("!Name: A\n", "no cells");
    assert!(refusal(".X", &named(InputFormat::Cells)).contains("`X` is not a cell"));
}

#[test]
fn plaintext_holds_a_finite_grid_whole_and_its_rule() {
    let torus = document("x = 1, y = 1, rule = B3/S23:T4,3\no!");
    let (text, warnings) = written(&torus, OutputFormat::Cells);
    assert_eq!(text, "!Rule: B3/S23:T4,3\n....\n..O.\n....\n");
    assert!(warnings[0].text.contains("other programs"));
    assert_eq!(document(text).world, torus.world);
    let strobing = document("#CXRLE Gen=1\nx = 1, y = 1, rule = B0/S\no!");
    for format in [OutputFormat::Cells, OutputFormat::Life105, OutputFormat::Life106] {
        assert_eq!(document(written(&strobing, format).0).world, strobing.world);
    }
}

#[test]
fn life_105_places_its_blocks() {
    let world = document("#Life 1.05\n#D Two\n#R 23/36\n#P -1 2\n*\n\n.\n.*\n#P 2 2\n*").world;
    assert_eq!(world.pattern, placed("#..# . .#", -1, 2));
    assert_eq!(world.rule_text(), "B36/S23");
    assert_eq!(document("#P 3 4\n.*").world.pattern, placed("#", 4, 4));
    assert_eq!(document("#Life 1.05\n#P\n.*").world.pattern, placed("#", 1, 0));
    check_refused("#Life 1.05\n#P 1\n*", "two numbers");
    check_warning("#Life 1.05\n*\n#Life 1.05\n**", "#", "more than one");
}

#[test]
fn life_106_takes_pairs_with_signs_and_spaces() {
    assert_eq!(document("#Life 1.06\n -1 +2\n0\t3\n").world.pattern, placed("# .#", -1, 2));
    check_shape("Look:\n```\n#Life 1.06\n0 0\n```\nNice?", "#");
    check_refused("#Life 1.06\n1 b", "line 2, column 3");
    check_refused("#Life 1.06\n#P 1 1\n0 0", "no #P");
}

#[test]
fn mcell_centres_its_cells_on_its_board() {
    let world = document(
        "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 10x6\n#WRAP 1\n#D Hi\n#L .A2$B\n#L aA",
    )
    .world;
    assert_eq!(world.pattern, placed(".# . ##", -1, -1));
    assert_eq!(world.rule_text(), "B36/S23:T10,6");
    check_shape("#MCell\n#GOLLY LifeHistory\n#RULE 1/1/7\n#L ABC", "#23");
}

#[test]
fn mcell_runs_a_wider_familys_rule_that_has_only_the_nearest_neighbours() {
    let file = "#MCell 2.20\n#GAME Larger than Life\n#RULE R1,C0,M1,S1..1,B1..1,NN\n#L .A$A";
    assert_eq!(document(file).world.rule_text(), "B1/S0V");
}

#[test]
fn mcell_refuses_other_families_and_damage() {
    for (lines, cause) in [
        ("#GAME Generations\n#L A", "Generations"),
        ("#GAME 1-D binary\n#RULE R1,W6E\n#L A", "1-D binary"),
        ("#GAME Margolus\n#L A", "Margolus"),
        ("#BOARD wide", "not a size"),
        ("#L A?", "not a run"),
        ("#L A3", "middle of a run"),
        ("#L A\n.A", "neither"),
    ] {
        check_refused(format!("#MCell 4.20\n{lines}"), cause);
    }
    let options = ReadOptions { rule: Some(Rule::life()), ..ReadOptions::default() };
    assert!(refusal("#MCell\n#RULE 345/2/4\n#L AC", &options).contains("state 3"));
}

#[test]
fn formats_have_names_and_extensions() {
    let names = InputFormat::ALL.map(InputFormat::name).join(" ");
    assert_eq!(names, "rle cells mc life105 life106 apgcode mcell grid coordinates");
    assert!(names.starts_with(&OutputFormat::ALL.map(OutputFormat::name).join(" ")));
    let format_of =
        |extension| OutputFormat::from_extension(extension).map_or("", OutputFormat::name);
    let found = ["RLE", "mc", "cells", "txt", "lif", "png"].map(format_of);
    assert_eq!(found, ["rle", "mc", "cells", "cells", "life106", ""]);
}

#[test]
fn life_105_loses_no_row_or_space_without_a_word() {
    check_refused("#Life 1.05\n#P 0 0\n. * .\n* * *", "spaces");
    check_refused("#Life 1.05\n#P 0 0\n *\n  *\n***", "line 4, column 3");
    check_refused("#Life 1.05\n#P 0 0\n#.#", "a row or a comment");
    check_shape("> #P 0 2\n> ***\n> #p 0 0\n> .*\n> ..*", GLIDER);
}

#[test]
fn life_106_reaches_every_corner_of_64_bits() {
    let (least, most) = (i64::MIN, i64::MAX);
    let world = document(format!("#Life 1.06\n{least} {most}\n{most} {least}")).world;
    assert_eq!(world.pattern, placed("#", least, most).union(&placed("#", most, least)));
    check_refused("#Life 1.06\n0 -9223372036854775809", "2^63");
    check_refused(format!("#Life 1.05\n#P {most} 0\n**"), "2^60");
}
