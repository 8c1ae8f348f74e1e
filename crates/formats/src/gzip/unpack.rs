//! Unpacking gzip, within the limit on its size.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use crate::error::Fault;
use crate::limits::MAX_UNPACKED_BYTES;

/// A line takes time even if it is empty, so each counts as this many bytes more.
const LINE_BYTES: u64 = 16;

/// Few patterns shrink to less than this part of their size.
const USUAL_RATIO: u64 = 64;

/// The packed bytes that are read before the ratio is judged.
const SAMPLED_BYTES: u64 = 256 << 10;

/// The unpacked bytes. Counting them is many times faster than reading a pattern from them, so a
/// file that is packed unusually well is measured first.
pub fn unpacked_within_limit<'a>(mut packed: impl Read + 'a) -> io::Result<impl Read + 'a> {
    let record = RefCell::new(Vec::new());
    let mut trial = Measured::of(Recorder { input: &mut packed, record: &record });
    let mut chunk = vec![0; 64 << 10];
    while record.borrow().len() as u64 <= SAMPLED_BYTES + trial.size.total() / USUAL_RATIO
        && trial.read(&mut chunk)? > 0
    {}
    drop(trial);
    Ok(Measured::of(Cursor::new(record.take()).chain(packed)))
}

#[derive(Default)]
pub struct UnpackedSize {
    bytes: u64,
    lines: u64,
}

impl UnpackedSize {
    /// Fails once the text is past the limit.
    pub fn add(&mut self, text: &[u8]) -> Result<(), Fault> {
        let count = |end| memchr::memchr_iter(end, text).count() as u64;
        self.lines += Some(count(b'\n')).filter(|&feeds| feeds > 0).unwrap_or_else(|| count(b'\r'));
        self.bytes += text.len() as u64;
        let problem = if self.total() <= MAX_UNPACKED_BYTES {
            return Ok(());
        } else if LINE_BYTES * self.lines > self.bytes {
            format!("it unpacks to too many lines, over {} million", self.lines / 1_000_000)
        } else {
            format!("it unpacks to about {} MiB or more", MAX_UNPACKED_BYTES >> 20)
        };
        Err(Fault::past_limit(problem, "If it really is that large, unpack it first."))
    }

    fn total(&self) -> u64 {
        self.bytes + LINE_BYTES * self.lines
    }
}

/// The streams of a gzip file, one after another. Tapes and some servers pad the last with zeros,
/// which `flate2`'s own reader of several streams refuses.
pub struct Members<R> {
    current: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> Members<R> {
    pub fn of(packed: R) -> Self {
        Self { current: Some(GzDecoder::new(BufReader::with_capacity(32 << 10, packed))) }
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.current {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let goes_on = !rest.fill_buf()?.is_empty();
            let ended = self.current.take().filter(|_| goes_on);
            self.current = ended.map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

/// The same, failing at the limit.
struct Measured<R> {
    members: Members<R>,
    size: UnpackedSize,
}

impl<R: Read> Measured<R> {
    fn of(packed: R) -> Self {
        Self { members: Members::of(packed), size: UnpackedSize::default() }
    }
}

impl<R: Read> Read for Measured<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.members.read(buffer)?;
        self.size.add(&buffer[..length]).map_err(io::Error::other)?;
        Ok(length)
    }
}

/// Keeps what it reads, as a pipe cannot be read twice.
struct Recorder<'a, R> {
    input: R,
    record: &'a RefCell<Vec<u8>>,
}

impl<R: Read> Read for Recorder<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.record.borrow_mut().extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}
