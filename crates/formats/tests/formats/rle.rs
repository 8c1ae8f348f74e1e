use life_domain::{Bounds, Pattern, Position, Rule};
use life_formats::{InputFormat, OutputFormat, ReadOptions};

use crate::*;

#[test]
fn spellings_of_one_glider() {
    for input in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "X=3,Y=3,RULE=b3/s23,\n.A$2.A$3A!",
        "  x = 1, y = 99\n\n  bo$\n#C between\n2 b o $3\no! and a remark $5",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$03o!",
        "Try this: x = 3, y = 3, rule = Life\nbo$2bo$3o!\nBob",
        "Put it at x = 3, y = 4.\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!\n",
        "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "<pre>x = 3, y = 3<br>\nbo$2bo$<br>\n3o!</pre>",
        "#P 1 1\nx = 3, y = 3\nbo$2bo$3o!",
        "#N Glider\nbo$2b\no$3o!",
        "Here is one:\n\n```\nbo$2bo$3o!\n```\nEnjoy",
        "It won $5.\nbo$2bo$3o!",
        "lt.pattern('bo$2bo$3o!')",
        "The glider is `bo$2bo$3o!`, as you know.",
    ] {
        check_shape(input, GLIDER);
    }
}

#[test]
fn a_header_may_be_wrapped_at_any_space() {
    for header in ["x = 3, y = 3, rule = B36/S23:T10,8", "Try x = 3, y = 3, rule = Day & Night"] {
        let whole = document(format!("{header}\nbo$2bo$3o!"));
        let once = header.match_indices(' ').map(|(at, _)| [&header[..at], &header[at + 1..]]);
        for wrapped in once.map(|halves| halves.join("\n")).chain([header.replace(" =", "\n=")]) {
            for quote in ["", "> "] {
                let mail = format!("\n{wrapped}\nbo$2bo$3o!").replace('\n', &format!("\n{quote}"));
                assert_eq!(document(&mail).world, whole.world, "{mail}");
            }
        }
    }
    for rule in ["B36/S23\n:T10,8", "B36/S23:T10,\n8", "B36\n/S23:T10,8"] {
        let world = document(format!("x = 1, y = 1, rule = {rule}\no!")).world;
        assert_eq!(world.rule_text(), "B36/S23:T10,8");
    }
    check_shape("x = 3,\ny = 3\nbo$2bo$3o!", GLIDER);
    check_refused("x = 3, y = 3,\nrule = Life\nbo$2?o!", "line 3, column 5");
    assert_eq!(document("x = 3, y = 3,\nrule =\n345/2/4\no!").world.rule_text(), "345/2/4");
}

#[test]
fn doubtful_bodies_get_a_warning() {
    check_warning("x = 3, y = 3\nbo$2bo$3o", GLIDER, "cut short");
    check_warning("```\nx = 3, y = 3\nbo$2bo$3o\n```\nbob", GLIDER, "cut short");
    check_warning("x = 3, y = 3\nbx$2by$3z!", GLIDER, "`x`");
    check_warning("x = 3, y = 3\nbo$2bo$3o!\n\nx = 1, y = 1\no!", GLIDER, "more than one");
    check_warning("x = 3, y = 3\nbo$2bo$3o\nx = 1, y = 1\no!", GLIDER, "more than one");
    check_warning("bo$2bo$3o!\n2o$2o!", GLIDER, "more than one");
    check_warning("bo$2bo$3o! 2o$2o!", GLIDER, "more than one");
    check_warning("2o$2o!\nx = 3, y = 3\nbo$2bo$3o!", GLIDER, "two patterns");
    check_warning("In B36/S23:\nbo$2bo$3o!", GLIDER, "mentions B36/S23");
}

#[test]
fn damage_is_refused() {
    for (input, cause) in [
        ("x = 3, y = 3\nbo$0bo!", "line 2, column 5: a run has a count of 0"),
        ("x = 3, y = 3\nbo$2?o!", "`?` has no meaning"),
        ("x = 3, y = 3\nbo$2B!", "state 2"),
        ("x = 3, y = 3\npA!", "state 25"),
        ("x = 3, y = 3\nbo$2", "middle of a run"),
        ("x = 3, y = 3\n", "no cells after it"),
        ("x = 3, y = 3\nbo$2bo$3o\nthanks a lot!", "this is text"),
        ("x = 3, y = 3\nbo$2bo$3o\nthanks", "run into text"),
        ("x = 3, y = three, rule = B36/S23\nbo$2bo$3o!", "not a whole RLE header"),
        ("x = 3, y = 3, rool = B36/S23\nbo$2bo$3o!", "not a whole RLE header"),
        ("bo3bx2o2bo\n3o!", "damaged part"),
        ("b?$2bo$\n3o!", "damaged part"),
        ("x = 1, y = 1\n99999999999999999999o!", "2^60"),
        ("x = 1, y = 1\n1152921504606846976$$o!", "2^60"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "whole number"),
        ("x = 1, y = 1, rule = 345/2/400\no!", "2 to 256 states"),
        ("x = 1, y = 1, rule = B3/S23:Q4\no!", "not a grid"),
        ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "off the file's own grid"),
    ] {
        check_refused(input, cause);
    }
    check_refused(format!("#CXRLE Gen={}\nx = 1, y = 1\no!", "9".repeat(5000)), "digits");
}

#[test]
fn lines_above_the_header_give_rule_place_and_age() {
    let world = document("#C first\n#CXRLE Pos=-5,7 Gen=12\n#r 23/36\nx = 1, y = 1\no!").world;
    assert_eq!((world.pattern.clone(), world.rule_text()), (placed("#", -5, 7), "B36/S23".into()));
    assert_eq!(world.generation, 12u8.into());
    assert_eq!(document("#R 2 3\nx = 1, y = 1\no!").world.pattern, placed("#", 2, 3));
    assert_eq!(document("#R B2/S\nx = 1, y = 1\no!").world.rule_text(), "B2/S");
    assert_eq!(document("#r odd\nx = 1, y = 1, Rule = B36 / S23\no!").world.rule_text(), "B36/S23");
}

#[test]
fn a_bounded_grid_centres_a_header_that_fits() {
    assert_eq!(
        document("x = 3, y = 5, rule = B3/S23:T10,8\no!").world.pattern,
        placed("#", -1, -2)
    );
    assert_eq!(
        document("x = 0, y = 0, rule = B3/S23:T10,8\no!").world.pattern,
        placed("#", -5, -4)
    );
}

#[test]
fn life_history_has_seven_states() {
    check_shape("x = 6, y = 1, rule = LifeHistory\nABCDEF!", "123456");
    check_refused("x = 1, y = 1, rule = LifeHistory\nG!", "state 7");
}

#[test]
fn without_its_end_it_must_fill_its_header() {
    check_refused("x = 3, y = 3\nbo$2bo", "cut short");
    assert_eq!(document("x = 3, y = 3\nbo$2bo$3o").world.pattern, Pattern::drawn(GLIDER));
}

#[test]
fn a_rule_asked_for_opens_a_file_of_two_states_and_keeps_its_grid() {
    let options = ReadOptions { rule: Some(Rule::life()), ..ReadOptions::default() };
    let world = reading("x = 1, y = 1, rule = Marmalade:T4,6\no!", &options).document.world;
    assert_eq!(world.rule_text(), "B3/S23:T4,6");
    assert!(refusal("x = 1, y = 1, rule = WireWorld\nC!", &options).contains("state 3"));
}

#[test]
fn a_named_format_needs_no_header() {
    let world = reading("2.A$A!", &named(InputFormat::Rle)).document.world;
    assert_eq!(world.pattern, Pattern::drawn("..# #"));
}

#[test]
fn a_long_run_costs_little_and_many_cells_meet_the_limit() {
    let options = ReadOptions { max_memory: 1 << 20, ..ReadOptions::default() };
    let row = reading("x = 0, y = 0\n5b1000000000000o!", &options).document.world.pattern;
    assert_eq!(row, Pattern::filled(&Bounds::new(Position::new(5, 0), 10u64.pow(12), 1u8)));
    let scattered = format!("x = 0, y = 0\n{}!", "o99$\n".repeat(5000));
    assert!(refusal(scattered, &options).contains("more than 1 MiB"));
}

#[test]
fn writing_keeps_margins_and_breaks_lines_between_items() {
    for text in [
        "x = 0, y = 0, rule = B3/S23\n!\n".to_owned(),
        "#CXRLE Pos=-1,2\n#N A\n#O B\n#C C\nx = 20, y = 9, rule = B2/S\n2$3b12o3$o!\n".to_owned(),
        format!("x = 82, y = 1, rule = B3/S23\n{}o\n12bo!\n", "ob".repeat(34)),
    ] {
        assert_eq!(written(&document(&text), OutputFormat::Rle), (text, vec![]));
    }
}

#[test]
fn keys_that_mean_nothing_here_are_skipped() {
    for header in [
        "x = 3, y = 3, r = B36/S23",
        "x=3, y=3, h=-4, v=-1, rule=B36/S23",
        "x = 3, y = 3, rule = B36/S23, color = 0, 0, 255, name = \"a b\"",
        "#rB36/S23\nx = 3, y = 3, skip = 10, fps = 60",
        "#R23/36\n#CXRLE Zoom=4 Pos=0,0 Step=2,3\nx = 3, y = 3",
    ] {
        let world = document(format!("{header}\nbo$2bo$3o2!")).world;
        assert_eq!((world.rule_text(), world.pattern), ("B36/S23".into(), Pattern::drawn(GLIDER)));
    }
}
