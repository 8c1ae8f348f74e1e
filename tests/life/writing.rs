//! Output formats and files.

use std::fs;

use crate::support::{Scratch, assert_has, life};

#[test]
fn the_extension_decides_the_format_unless_to_does() {
    let scratch = Scratch::new();
    for (file, flags, format) in [
        ("a.rle", "", "rle"),
        ("a", "", "rle"),
        ("a.MC", "", "mc"),
        ("a.cells", "", "cells"),
        ("a.txt", "", "cells"),
        ("a.lif", "", "life106"),
        ("a.odd", "--to life105", "life105"),
        ("b.rle", "--to mc", "mc"),
    ] {
        assert_eq!(scratch.life(&format!("convert glider {file} {flags}")).succeeds(), "");
        let expected = life(&format!("convert glider - --to {format}")).succeeds();
        assert_eq!(scratch.read(file), expected, "{file}");
    }
}

#[test]
fn a_final_gz_compresses() {
    let scratch = Scratch::new();
    for file in ["a.mc.GZ", "a.gz"] {
        scratch.life(&format!("convert acorn {file}")).succeeds();
        assert!(fs::read(scratch.path(file)).unwrap().starts_with(&[0x1f, 0x8b]));
        assert_has(&scratch.life(&format!("run {file} -g 0")).succeeds(), &["(population 7)"]);
    }
}

#[test]
fn a_run_keeps_the_description_and_may_replace_its_own_input() {
    let scratch = Scratch::with("g.rle", "#N Mine\n#C A note.\nx = 3, y = 3\nbo$2bo$3o!\n");
    scratch.life("run g.rle -g 4 -o g.rle").succeeds();
    assert_has(&scratch.read("g.rle"), &["#N Mine", "#C A note.", "Gen=4"]);
    assert_eq!(scratch.files(), ["g.rle"]);
}

#[test]
fn a_bad_output_path_is_reported_before_the_run() {
    let endless = |file: &str| life(&format!("run acorn -g 1e30 --every 1 -o {file}"));
    endless("missing/out.rle").fails(1, &["missing/out.rle", "create its folder"]);
    endless(".").fails(1, &["directory"]);
    endless("new/").fails(1, &["directory"]);
    endless(&"n".repeat(250)).fails(1, &["cannot write"]);
}
