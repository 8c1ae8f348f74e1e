//! Compression and encodings, each told from the first bytes.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::unpacking::unpack;
use crate::error::Fault;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const PEEKED_BYTES: u64 = 512;
const DOS_END_OF_FILE: char = '\u{1a}';

type Bytes<'a> = Box<dyn Read + 'a>;

/// Unpacked bytes, which are UTF-8 or else Latin-1.
pub struct Source<'a> {
    pub bytes: Bytes<'a>,
    pub gzipped: bool,
    encoding: &'static Encoding,
}

impl<'a> Source<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, Fault> {
        let (mut start, mut bytes) = peek(input)?;
        let gzipped = start.starts_with(&GZIP_MAGIC);
        if gzipped {
            (start, bytes) = peek(unpack(bytes)?)?;
        }
        let encoding = encoding_of(&start);
        if encoding != UTF_8 {
            bytes = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes));
            (start, bytes) = peek(bytes)?;
        }
        if start.contains(&0) {
            return Err(Fault::new(
                "this is binary data, such as a picture or an archive, not a pattern",
                "Give a text file: RLE, plaintext, macrocell, a grid or a list of coordinates.",
            ));
        }
        if start.starts_with(br"{\rtf") {
            return Err(Fault::new("this is rich text (RTF)", "Save it again as plain text."));
        }
        Ok(Self { bytes, gzipped, encoding })
    }

    /// Appends whole lines to `text`, each ended by one line feed.
    pub fn decode(&mut self, lines: &[u8], text: &mut String) {
        let mut decoded =
            str::from_utf8(lines).map_or_else(|_| self.mixed(lines).into(), Cow::from);
        if decoded.contains('\r') {
            // A file that has been converted to CRLF twice has two returns a line.
            decoded =
                decoded.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if !decoded.is_ascii() {
            let is_invisible = |c| {
                matches!(
                    c,
                    '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
                )
            };
            decoded = decoded.replace(is_invisible, "").replace('\u{a0}', " ").into();
            if !decoded.contains('\n') {
                decoded = decoded.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n").into();
            }
        }
        text.push_str(decoded.trim_end_matches(DOS_END_OF_FILE));
        if !lines.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
    }

    /// Old collections mix encodings, so each line is judged alone.
    fn mixed(&mut self, lines: &[u8]) -> String {
        self.encoding = WINDOWS_1252;
        let decode = |line| {
            let latin = |_| WINDOWS_1252.decode_without_bom_handling(line).0;
            str::from_utf8(line).map_or_else(latin, Cow::from)
        };
        lines.split_inclusive(|byte| b"\r\n".contains(byte)).map(decode).collect()
    }

    pub fn description(&self) -> String {
        format!("{}{}", self.encoding.name(), if self.gzipped { ", gzipped" } else { "" })
    }
}

/// The first bytes, and a reader that still begins with them.
fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Bytes<'a>)> {
    let mut start = Vec::new();
    (&mut input).take(PEEKED_BYTES).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Without a byte-order mark, UTF-16 shows in the zero halves of its ASCII characters.
fn encoding_of(start: &[u8]) -> &'static Encoding {
    let zeros = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let has_line_end = |unit: [u8; 2]| start.chunks(2).any(|pair| pair == unit);
    let is_likely = |parity: usize, line_end| {
        zeros(parity) > start.len() / 4 && zeros(1 - parity) == 0 || has_line_end(line_end)
    };
    let is_text = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling(start).0;
        text.chars().all(|c| c.is_whitespace() || !c.is_control())
    };
    match Encoding::for_bom(start) {
        Some((encoding, _)) => encoding,
        None if is_likely(1, [b'\n', 0]) && is_text(UTF_16LE) => UTF_16LE,
        None if is_likely(0, [0, b'\n']) && is_text(UTF_16BE) => UTF_16BE,
        None => UTF_8,
    }
}
