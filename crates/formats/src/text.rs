//! Bytes as lines of text, whatever their compression, encoding and line ends.

mod decode;

use std::io::Read;

pub use decode::peek;

use crate::ReadError;
use crate::error::Fault;
use crate::limits::max_held_bytes;

const CHUNK_BYTES: u64 = 64 << 10;

/// What a line costs beyond its text, in a reader that lists them all.
const LINE_BYTES: usize = 48;

/// A window on the text. It holds all that was read, so that a reader can start again once the
/// format is known, until [`Text::stream`] lets it forget.
pub struct Text<'a> {
    decoder: decode::Decoder<'a>,
    /// Bytes past the last whole line.
    undecoded: Vec<u8>,
    /// Whole lines, each ended by a line feed.
    window: String,
    cursor: usize,
    lines_forgotten: usize,
    lines_read: usize,
    holding: bool,
    max_held: u64,
}

impl<'a> Text<'a> {
    pub fn open(input: impl Read + 'a, max_memory: u64) -> Result<Self, Fault> {
        Ok(Self::decoded_by(decode::Decoder::open(input)?, max_memory))
    }

    pub fn of(text: &'a str, max_memory: u64) -> Self {
        Self::decoded_by(decode::Decoder::of(text), max_memory)
    }

    fn decoded_by(decoder: decode::Decoder<'a>, max_memory: u64) -> Self {
        Self {
            decoder,
            undecoded: Vec::new(),
            window: String::new(),
            cursor: 0,
            lines_forgotten: 0,
            lines_read: 0,
            holding: true,
            max_held: max_held_bytes(max_memory),
        }
    }

    /// The next line, without its end.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<&str>, Fault> {
        if self.cursor == self.window.len() && !self.refill()? {
            return Ok(None);
        }
        let rest = &self.window[self.cursor..];
        let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        self.cursor += length + 1;
        Ok(Some(&rest[..length]))
    }

    /// The lines passed so far.
    pub fn passed(&self) -> &str {
        &self.window[..self.cursor]
    }

    /// All the lines, whether passed or not.
    pub fn whole(&mut self) -> Result<&str, Fault> {
        while self.refill()? {}
        Ok(&self.window)
    }

    /// The lines yet to come, up to about `bytes` of them and as far as memory allows.
    pub fn ahead(&mut self, bytes: u64) -> Result<&str, Fault> {
        while self.held() < bytes.min(self.max_held / 4 * 3) && self.refill()? {}
        Ok(&self.window[self.cursor..])
    }

    pub fn rewind(&mut self) {
        self.cursor = 0;
    }

    /// The last line passed, without its end.
    pub fn last_line(&self) -> &str {
        self.passed().rsplit('\n').nth(1).unwrap_or_default()
    }

    /// Makes the last `count` lines the next ones again.
    pub fn step_back(&mut self, count: usize) {
        (0..count).for_each(|_| self.cursor -= self.last_line().len() + 1);
    }

    /// Goes back, to read `lines` in place of the last `count`.
    pub fn read_instead(&mut self, count: usize, lines: &str) {
        let end = self.cursor - 1;
        self.step_back(count);
        self.window.replace_range(self.cursor..end, lines);
    }

    /// Starts again, with `lines` in place of the whole text.
    pub fn replace(&mut self, lines: String) {
        (self.window, self.cursor) = (lines, 0);
    }

    /// From here on, lines that have been passed are forgotten.
    pub fn stream(&mut self) {
        self.holding = false;
    }

    pub fn is_gzipped(&self) -> bool {
        self.decoder.is_gzipped
    }

    /// Whether some characters could not be read, as with accents in Latin-1.
    pub fn is_lossy(&self) -> bool {
        self.decoder.is_lossy
    }

    pub fn locate(&self, fault: Fault) -> ReadError {
        fault.located(&self.window, self.lines_forgotten)
    }

    /// Adds one line or more to the window, unless the text has ended.
    fn refill(&mut self) -> Result<bool, Fault> {
        if !self.holding {
            self.window.clear();
            (self.cursor, self.lines_forgotten) = (0, self.lines_read);
        }
        let end = loop {
            let start = self.undecoded.len();
            let read =
                (&mut self.decoder.bytes).take(CHUNK_BYTES).read_to_end(&mut self.undecoded)?;
            self.check_memory()?;
            match end_of_lines(&self.undecoded[start..]) {
                _ if read == 0 => break start,
                Some(end) => break start + end,
                None => {}
            }
        };
        let held = self.window.len();
        self.decoder.decode(&self.undecoded[..end], &mut self.window);
        self.undecoded.drain(..end);
        self.lines_read += memchr::memchr_iter(b'\n', &self.window.as_bytes()[held..]).count();
        Ok(held < self.window.len())
    }

    fn held(&self) -> u64 {
        let lines = self.lines_read - self.lines_forgotten;
        (self.window.len() + self.undecoded.len() + lines * LINE_BYTES) as u64
    }

    fn check_memory(&self) -> Result<(), Fault> {
        if self.held() <= self.max_held {
            return Ok(());
        }
        let limit = self.max_held >> 20;
        Err(Fault::past_limit(
            format!("a line, or text with no header, needs more than {limit} MiB of memory"),
            "A pattern this large must be macrocell, or RLE with a header and short lines.",
        ))
    }
}

/// Where the last whole line ends. A carriage return near the end may yet get its line feed.
fn end_of_lines(bytes: &[u8]) -> Option<usize> {
    let lone_return = || bytes.windows(2).rposition(|pair| pair[0] == b'\r' && pair[1] != b'\r');
    memchr::memrchr(b'\n', bytes).or_else(lone_return).map(|at| at + 1)
}
