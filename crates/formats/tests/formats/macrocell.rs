use std::fmt::Write;

use life_domain::limits::MAX_LEVEL;
use life_domain::{Document, Pattern, Position, World};
use life_formats::{OutputFormat, ReadOptions, WriteError, write};
use num_bigint::{BigInt, BigUint};

use crate::*;

/// A square of 2^`level` cells a side, with one live cell in each leaf.
fn lattice(level: u32) -> String {
    (4..=level).fold("[M2]\n*$\n".to_owned(), |mut text, level| {
        writeln!(text, "{level} {0} {0} {0} {0}", level - 3).unwrap();
        text
    })
}

#[test]
fn both_flavours_lie_one_row_below_the_centre() {
    let glider = document("[M2] (any)\n#R B3/S23\n#G 7\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2").world;
    assert_eq!((glider.pattern, glider.generation), (Pattern::drawn(GLIDER), 7u8.into()));
    let states = document("[M2]\n#R LifeHistory\n1 1 2 0 3\n2 0 0 0 1").world;
    assert_eq!(states.pattern, placed("#2 .3", 0, 1));
    assert_eq!(document("[M2]\n*$").world.pattern, placed("#", -4, -3));
    check_shape("[M2]\n#R B3/S23", "");
}

#[test]
fn damage_is_refused() {
    for (nodes, cause) in [
        ("*$\n4 1 0 0 2", "used before"),
        ("*$\n5 1 0 0 0", "level 3, not 4"),
        ("*$\n4 1 0 0", "four numbers"),
        ("0 0 0 0 0", "level must be"),
        ("7001 0 0 0 0", "level must be"),
        ("*********$", "up to 8"),
        ("$$$$$$$$*", "up to 8"),
        ("1 0 2 0 0", "state 2"),
    ] {
        check_refused(format!("[M2]\n{nodes}"), cause);
    }
    let options = ReadOptions { max_memory: 10_000, ..ReadOptions::default() };
    assert!(refusal(lattice(500), &options).contains("memory"));
}

#[test]
fn a_file_of_ours_that_is_cut_anywhere_is_refused() {
    let whole = written(&document("90bo$91bo$89b3o70$2o$2o!"), OutputFormat::Macrocell).0;
    for end in whole.find('\n').unwrap()..whole.len() - 1 {
        refusal(&whole[..end], &ReadOptions::default());
    }
    check_shape(&written(&Document::default(), OutputFormat::Macrocell).0, "");
}

#[test]
fn any_file_is_refused_when_it_shows_that_nodes_are_missing() {
    check_refused("[M2]\n**$\n*$", "cut short: some nodes are not part");
    check_warning("[M2]\n**$", "##", "cut short");
    let timeline = "[M2]\n#FRAMES 2 0 2^0\n**$\n4 1 0 0 0\n#FRAME 0 2\n*$\n4 3 0 0 0\n";
    check_refused(timeline, "before its last frame");
    check_shape(&format!("{timeline}#FRAME 1 4"), "#");
}

#[test]
fn repeated_nodes_are_held_once() {
    let twice = document("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n6 3 0 0 0\n7 4 5 0 0");
    let once = document("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 4 4 0 0");
    assert_eq!(twice.world.pattern.bytes(), once.world.pattern.bytes());
}

#[test]
fn the_deepest_tree_is_never_expanded() {
    let text = lattice(MAX_LEVEL);
    let deep = document(&text);
    assert_eq!(deep.world.pattern.population(), BigUint::from(4u8).pow(MAX_LEVEL - 3));
    let saved = written(&deep, OutputFormat::Macrocell).0;
    assert!(saved.lines().skip(2).eq(text.lines().skip(1)));

    let beyond = Pattern::drawn("#").translated(&Position::new(BigInt::from(1) << MAX_LEVEL, 0));
    let refused = write(&Document::of(World::of(beyond)), OutputFormat::Macrocell, Vec::new());
    assert!(matches!(refused, Err(WriteError::Unrepresentable(_))));
}

#[test]
fn other_formats_refuse_a_huge_pattern_before_writing() {
    let huge = document(lattice(23));
    for format in
        [OutputFormat::Rle, OutputFormat::Cells, OutputFormat::Life105, OutputFormat::Life106]
    {
        let mut bytes = Vec::new();
        let error = write(&huge, format, &mut bytes).unwrap_err();
        assert!(matches!(error, WriteError::TooLarge(_)) && error.to_string().contains(".mc"));
        assert!(bytes.is_empty());
    }
}

#[test]
fn a_directive_needs_no_space() {
    let world = document("[M2]\n#RB36/S23\n#G12\n#Gosper's\n*$\n4 0 0 0 1").world;
    assert_eq!((world.rule_text(), world.generation), ("B36/S23".into(), 12u8.into()));
    assert_eq!(document("[M2]\n#R345/2/4\n*$\n4 0 0 0 1").world.rule_text(), "345/2/4");
}

#[test]
fn a_long_comment_is_written_whole_in_lines_that_golly_can_read() {
    let comment = "é".repeat(12_000);
    let text =
        written(&document(format!("#C {comment}\nx = 1, y = 1\no!")), OutputFormat::Macrocell).0;
    assert!(text.lines().all(|line| line.len() < 10_000));
    assert_eq!(document(text).metadata.comments.concat(), comment);
}
