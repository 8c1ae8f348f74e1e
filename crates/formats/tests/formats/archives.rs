use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::*;

const RLE: &str = "x = 3, y = 3\nbo$2bo$3o!";

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_one_pattern_of_a_zip_is_read_whatever_comes_with_it() {
    for pattern in [("ships/glider.RLE", RLE), ("glider", ".O.\n..O\nOOO")] {
        let files = [
            ("README.txt", "Unlike `2o$2o!`, it flies."),
            ("notes.txt", "Found by Richard Guy."),
            ("__MACOSX/ships/._glider.rle", "\0\u{5}"),
            (".DS_Store", "\0"),
            ("show.lua", "local g = golly()"),
            pattern,
        ];
        let Reading { document, how, .. } = reading(zipped(&files), &ReadOptions::default());
        assert_eq!(document.world.pattern, Pattern::drawn(GLIDER));
        assert!(how.contains("in a zip archive"), "{how}");
    }
}

#[test]
fn any_other_zip_is_refused_with_what_it_holds() {
    check_refused(zipped(&[("a.rle", RLE), ("b/c.txt", "OO\nOO")]), "2 patterns: a.rle, c.txt");
    check_refused(zipped(&[("xl/workbook.xml", "<a/>")]), "no pattern");
    check_refused(zipped(&[]), "no pattern");
    check_refused(zipped(&[("a.rle", "x = 1, y = 1\n?")]), "(in a.rle)");
    check_refused(&zipped(&[("a.rle", RLE)])[..50], "cannot be unpacked");
}

#[test]
fn what_a_zip_unpacks_is_bounded() {
    let options = ReadOptions { max_memory: 1 << 20, ..ReadOptions::default() };
    let bomb = zipped(&[("a.rle", &(RLE.to_owned() + &" ".repeat(2 << 20)))]);
    assert!(refusal(bomb, &options).contains("over 1 MiB"));
}
