//! Bytes to text: UTF-8, or what a byte order mark announces.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::Fault;
use crate::gzip::{is_gzip, unpacked_within_limit};

const PEEKED_BYTES: u64 = 512;
const DOS_END_OF_FILE: char = '\u{1a}';
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

type Bytes<'a> = Box<dyn Read + 'a>;

/// Unpacked bytes, which should be UTF-8.
pub struct Decoder<'a> {
    pub bytes: Bytes<'a>,
    pub is_gzipped: bool,
    /// Whether some bytes were no UTF-8, and were replaced.
    pub is_lossy: bool,
}

impl<'a> Decoder<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, Fault> {
        let (start, bytes) = peek(input)?;
        let is_gzipped = is_gzip(&start);
        let bytes = if is_gzipped { Box::new(unpacked_within_limit(bytes)?) } else { bytes };
        let (start, bytes) =
            peek(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes))?;
        if start.contains(&0) {
            return Err(Fault::new(
                "this is binary data, such as a picture, or UTF-16 with no byte order mark",
                "Give a text file in UTF-8: RLE, plaintext, macrocell, a grid or a list of coordinates.",
            ));
        }
        if start.starts_with(br"{\rtf") {
            return Err(Fault::new("this is rich text (RTF)", "Save it again as plain text."));
        }
        Ok(Self { bytes, is_gzipped, is_lossy: false })
    }

    pub fn of(text: &'a str) -> Self {
        Self { bytes: Box::new(text.as_bytes()), is_gzipped: false, is_lossy: false }
    }

    /// Appends whole lines to `text`, each ended by one line feed.
    pub fn decode(&mut self, lines: &[u8], text: &mut String) {
        let whole = str::from_utf8(lines);
        self.is_lossy |= whole.is_err();
        let mut decoded = whole.map_or_else(|_| String::from_utf8_lossy(lines), Into::into);
        if decoded.contains('\r') {
            // A file that has been converted to CRLF twice has two returns a line.
            decoded =
                decoded.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if !decoded.is_ascii() {
            decoded = decoded.replace(INVISIBLE, "").replace('\u{a0}', " ").into();
            if !decoded.contains('\n') {
                decoded = decoded.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n").into();
            }
        }
        text.push_str(decoded.trim_end_matches(DOS_END_OF_FILE));
        if !lines.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
    }
}

/// The first bytes, and a reader that still begins with them.
pub fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Bytes<'a>)> {
    let mut start = Vec::new();
    (&mut input).take(PEEKED_BYTES).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}
