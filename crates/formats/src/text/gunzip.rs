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
pub fn unpack<'a>(mut packed: impl Read + 'a) -> Result<impl Read + 'a, Fault> {
    let record = RefCell::new(Vec::new());
    let mut trial = Members::of(Recorder { input: &mut packed, record: &record });
    let (mut chunk, mut bytes, mut lines) = (vec![0; 64 << 10], 0, 0);
    while record.borrow().len() as u64 <= SAMPLED_BYTES + size(bytes, lines) / USUAL_RATIO {
        let length = trial.read(&mut chunk)?;
        if length == 0 {
            break;
        }
        bytes += length as u64;
        lines += count_lines(&chunk[..length]);
        check(bytes, lines)?;
    }
    drop(trial);
    Ok(Members::of(Cursor::new(record.take()).chain(packed)))
}

/// Fails once the text unpacked is past the limit.
pub fn check(bytes: u64, lines: u64) -> Result<(), Fault> {
    if size(bytes, lines) <= MAX_UNPACKED_BYTES {
        return Ok(());
    }
    let problem = if LINE_BYTES * lines > bytes {
        format!("it unpacks to too many lines, over {} million", lines / 1_000_000)
    } else {
        format!("it unpacks to about {} MiB or more", MAX_UNPACKED_BYTES >> 20)
    };
    Err(Fault::past_limit(problem, "If it really is that large, unpack it first."))
}

pub fn count_lines(bytes: &[u8]) -> u64 {
    let count = |end| memchr::memchr_iter(end, bytes).count() as u64;
    Some(count(b'\n')).filter(|&feeds| feeds > 0).unwrap_or_else(|| count(b'\r'))
}

fn size(bytes: u64, lines: u64) -> u64 {
    bytes + LINE_BYTES * lines
}

/// The streams of a gzip file, one after another. Tapes and some servers pad the last with zeros,
/// which `flate2`'s own reader of several streams refuses.
struct Members<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Members<R> {
    fn of(packed: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, packed))))
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let goes_on = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| goes_on).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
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
