//! Whatever the bytes, every reader gives a pattern or a message.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use life_formats::{InputFormat, ReadOptions, read};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const FILES: [&str; 20] = [
    "P1\n# a\n3 2\n0101\n11",
    "Generation 0\n.O\nOO\n---\nGeneration 1\nOO\nOO",
    "9 9\n2\n3 4\n5 6\n-1 -1",
    r#"s = "x = 3, y = 3, h = 1, r = B3/S23\n" + "bo$2bo$" + "3o!";"#,
    "#N A\n#CXRLE Pos=-5,7 Gen=12\nx = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!",
    "> x = 3,\n> y = 3, rule =\n> LifeHistory\n> .A$2.A$\n> 3A!",
    "Try `bo$2bo$3o!`, or\n<pre>2o$<br>2o!</pre>",
    "!Name: A\n.O.\n..O\nOOO",
    "[M2] (life, root level 4)\n#R B3/S23\n#G 7\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
    "[M2]\n#R LifeHistory\n1 1 2 0 3\n2 0 0 0 1",
    "#Life 1.05\n#R 23/36\n#P -1 2\n*.\n.*",
    "#Life 1.06\n-1 2\n0 3",
    "#MCell 4.20\n#RULE 23/3\n#BOARD 10x6\n#WRAP 1\n#L .A2$B",
    "xs8_33yz033",
    "Glider\n======\n3 3\n⬛⬜⬛\n⬛⬛⬜\n\n⬜⬜⬜",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    "id,x,y,alive,note\n1,5,-2,1,\"a, b\"\n2,6,-1,0,",
    "3\n(5, -2)\n(6, -1)\n(7, 0)",
    r#"{"rule": "B36/S23", "width": 2, "cells": [0, 1, 1, 1]}"#,
    "g = [[0, 1, 0], # top\n     [1, 1, 1]]",
];

/// Text that means something to one reader or another.
const SCRAPS: [&str; 28] = [
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    "\"",
    "`",
    "[",
    "]",
    "(",
    "|",
    "#",
    "!",
    "$",
    "=",
    "-",
    "0",
    "9",
    "o",
    "x",
    "é",
    "…",
    "\0",
    "<br>",
    "```",
    "\n\n",
    "1152921504606846976",
    "9223372036854775807",
];

fn check(bytes: &[u8]) {
    for format in InputFormat::ALL.map(Some).into_iter().chain([None]) {
        let options = ReadOptions { format, max_memory: 1 << 20, ..ReadOptions::default() };
        match read(bytes, &options) {
            Ok(reading) => assert!(!reading.how.starts_with(';'), "no format is named"),
            Err(error) => assert!(error.render("file").len() > "file: ".len()),
        }
    }
}

/// Each edit replaces a few bytes with a scrap.
fn damaged(mut bytes: Vec<u8>, edits: &[(Index, usize, &str)]) -> Vec<u8> {
    for (at, length, scrap) in edits {
        let start = at.index(bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + length), scrap.bytes());
    }
    bytes
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    vec((any::<Index>(), 0..4usize, select(&SCRAPS[..])), 1..5)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(400))]

    #[test]
    fn junk_gives_a_pattern_or_an_error(bytes in vec(any::<u8>(), 0..60), scraps in vec(select(&SCRAPS[..]), 0..20)) {
        check(&bytes);
        check(scraps.concat().as_bytes());
    }

    #[test]
    fn a_damaged_file_gives_a_pattern_or_an_error(file in select(&FILES[..]), edits in edits(), end: Index) {
        let bytes = damaged(file.into(), &edits);
        check(&bytes);
        check(&bytes[..end.index(bytes.len())]);
    }

    #[test]
    fn a_damaged_zip_gives_a_pattern_or_an_error(file in select(&FILES[..]), edits in edits()) {
        check(&damaged(crate::archives::zipped(&[("a.txt", file)]), &edits));
    }

    #[test]
    fn damaged_gzip_gives_a_pattern_or_an_error(file in select(&FILES[..]), edits in edits()) {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(file.as_bytes()).unwrap();
        check(&damaged(gzip.finish().unwrap(), &edits));
    }
}
