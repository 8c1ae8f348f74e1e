use std::io::{self, BufReader, Read, Write};

use flate2::{Compression, write::GzEncoder};
use life_domain::Pattern;
use life_formats::{ReadOptions, read};

use crate::*;

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_encoding_line_end_and_compression() {
    for text in ["#N Café\nx = 3, y = 3\nbo$2bo$\n3o!\n", "Café\n⬛⬜⬛\n⬛⬛⬜\n⬜⬜⬜"]
    {
        for end in ["\n", "\r\n", "\r", "\r\r\n", "\u{2028}"] {
            for mark in ["", "\u{feff}"] {
                let text = mark.to_owned() + &text.replace('\n', end);
                let wide =
                    |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
                let mut encodings = vec![text.clone().into_bytes()];
                if !mark.is_empty() {
                    encodings.extend([wide(u16::to_le_bytes), wide(u16::to_be_bytes)]);
                }
                for bytes in encodings.iter().flat_map(|bytes| [bytes.clone(), gzipped(bytes)]) {
                    let document = document(bytes);
                    assert_eq!(document.world.pattern, Pattern::drawn(GLIDER));
                    assert_eq!(document.metadata.name.as_deref(), Some("Café"));
                }
            }
        }
    }
    let latin = reading(gzipped(b"#N Caf\xe9\nx = 1, y = 1\no!\n\x1a"), &ReadOptions::default());
    assert_eq!((latin.document.world.pattern, latin.is_partial), (Pattern::drawn("#"), true));
    check_refused(b"o\0!\0", "no byte order mark");
}

#[test]
fn gzip_is_read_through_all_its_members_to_the_checksum() {
    let mut bytes = [gzipped(b"x = 3, y = 3\nbo$"), gzipped(b"2bo$3o!\n")].concat();
    assert_eq!(document(&bytes).world.pattern, Pattern::drawn(GLIDER));
    bytes.extend(gzipped(&b"remarks\n".repeat(50_000)));
    bytes.pop();
    check_refused(bytes, "cut short");
}

#[test]
fn a_gzip_bomb_is_refused_before_any_of_it_is_parsed() {
    let bomb = [gzipped(b"x = 1, y = 1\n?"), gzipped(&vec![b'\n'; 1 << 20]).repeat(64)].concat();
    check_refused(bomb, "unpacks to too many lines");
}

#[test]
fn comments_past_the_limit_are_dropped_with_a_warning() {
    let file = "#C more\n".repeat(100_001) + "x = 3, y = 3\nbo$2bo$3o!";
    crate::check_warning(&file, GLIDER, "first 100000 lines of comments");
}

#[test]
fn what_is_no_text_is_refused() {
    check_refused(" \n\n", "empty");
    check_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary");
    let options = ReadOptions { max_memory: 1 << 20, ..ReadOptions::default() };
    for byte in [b'.', b'\n'] {
        let endless = read(BufReader::new(io::repeat(byte)), &options).unwrap_err();
        assert!(endless.to_string().contains("1 MiB"));
    }
}

#[test]
fn a_failing_reader_is_reported() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let error = read(BufReader::new(Failing), &ReadOptions::default()).unwrap_err();
    assert_eq!(error.render("a.rle"), "a.rle: cannot be read: the disk is gone");
}

#[test]
fn a_message_points_into_a_long_file_and_cannot_steer_the_terminal() {
    let (lines, side) = ("o$\r\n".repeat(50_000), "bo".repeat(30));
    let message =
        refusal(format!("x = 1, y = 1\r\n{lines}{side}\x1b[2J{side}"), &ReadOptions::default());
    let expected = [
        "file: line 50002, column 61: `�` has no meaning in RLE".to_owned(),
        format!("    …{}�[2J{}b…", "bo".repeat(18), "bo".repeat(16)),
        format!("{}^", " ".repeat(41)),
    ];
    assert_eq!(message.lines().take(3).collect::<Vec<_>>(), expected);
}

#[test]
fn zeros_may_pad_a_gzip_file_but_junk_may_not() {
    let packed = gzipped(b"bo$2bo$3o!");
    for zeros in [1, 100_000] {
        assert_eq!(
            document([packed.clone(), vec![0; zeros]].concat()).world.pattern,
            Pattern::drawn(GLIDER)
        );
    }
    check_refused([&packed[..], b"\0\0 and then some text"].concat(), "damaged");
}
