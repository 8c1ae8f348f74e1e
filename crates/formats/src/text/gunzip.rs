//! Unpacking gzip, within the limit on its size.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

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
pub fn unpack<'a>(packed: impl Read + 'a) -> Result<impl Read + 'a, Fault> {
    let mut trial = MultiGzDecoder::new(Recorder { input: packed, record: Vec::new() });
    let (mut chunk, mut bytes, mut lines) = (vec![0; 64 << 10], 0, 0);
    while trial.get_ref().record.len() as u64 <= SAMPLED_BYTES + size(bytes, lines) / USUAL_RATIO {
        let length = trial.read(&mut chunk)?;
        if length == 0 {
            break;
        }
        let count = |end| memchr::memchr_iter(end, &chunk[..length]).count() as u64;
        bytes += length as u64;
        lines += Some(count(b'\n')).filter(|&feeds| feeds > 0).unwrap_or_else(|| count(b'\r'));
        check(bytes, lines)?;
    }
    let Recorder { input, record } = trial.into_inner();
    Ok(MultiGzDecoder::new(Cursor::new(record).chain(input)))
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

fn size(bytes: u64, lines: u64) -> u64 {
    bytes + LINE_BYTES * lines
}

/// Keeps what it reads, as a pipe cannot be read twice.
struct Recorder<R> {
    input: R,
    record: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.record.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}
