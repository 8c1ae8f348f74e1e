//! Bytes to text. `encoding_rs_io` decodes; what stands beside it keeps open the files that earlier
//! releases read: UTF-16 with no byte-order mark, and Latin-1.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::gunzip::unpack;
use crate::error::Fault;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const PEEKED_BYTES: u64 = 512;
const DOS_END_OF_FILE: char = '\u{1a}';
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

type Bytes<'a> = Box<dyn Read + 'a>;

/// Unpacked bytes, which are UTF-8 or else Latin-1.
pub struct Decoder<'a> {
    pub bytes: Bytes<'a>,
    gzipped: bool,
    encoding: &'static Encoding,
}

impl<'a> Decoder<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, Fault> {
        let (mut start, mut bytes) = peek(input)?;
        let gzipped = start.starts_with(&GZIP_MAGIC);
        if gzipped {
            (start, bytes) = peek(unpack(bytes)?)?;
        }
        let marked = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
        let wide = marked.or_else(|| unmarked_utf16(&start)).filter(|&it| it != UTF_8);
        let decoded =
            DecodeReaderBytesBuilder::new().encoding(wide).utf8_passthru(true).build(bytes);
        (start, bytes) = peek(decoded)?;
        if start.contains(&0) {
            return Err(Fault::new(
                "this is binary data, such as a picture or an archive, not a pattern",
                "Give a text file: RLE, plaintext, macrocell, a grid or a list of coordinates.",
            ));
        }
        if start.starts_with(br"{\rtf") {
            return Err(Fault::new("this is rich text (RTF)", "Save it again as plain text."));
        }
        Ok(Self { bytes, gzipped, encoding: wide.unwrap_or(UTF_8) })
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
pub fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Bytes<'a>)> {
    let mut start = Vec::new();
    (&mut input).take(PEEKED_BYTES).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Without a byte-order mark, UTF-16 shows in the zero halves of its ASCII characters.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let is_likely = |&(_, low): &(_, usize)| {
        let units = start.chunks_exact(2).filter(|unit| unit[1 - low] == 0).map(|unit| unit[low]);
        let ascii: Vec<u8> = units.filter(|byte| (1..128).contains(byte)).collect();
        4 * ascii.len() > start.len() || ascii.contains(&b'\n')
    };
    [(UTF_16LE, 0), (UTF_16BE, 1)].into_iter().find(is_likely).map(|(encoding, _)| encoding)
}
