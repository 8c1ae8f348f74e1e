//! Compressing a result whose name asks for it, and reading text that may be compressed.

mod unpack;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::Compression;
use flate2::write::GzEncoder;

use unpack::Members;
pub(crate) use unpack::{UnpackedSize, unpacked_within_limit};

/// No text starts with this byte, so one is enough from a pipe that has sent no more yet.
pub(crate) fn is_gzip(start: &[u8]) -> bool {
    start.first() == Some(&0x1f)
}

/// Whether a name ends in `.gz`, in any case.
#[must_use]
pub fn names_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"))
}

/// Lets `write` write to `out`, through gzip if that is wanted.
///
/// # Errors
/// When `write` or `out` fails.
pub fn gzipped_if<T, E: From<io::Error>>(
    wanted: bool,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if !wanted {
        return write(out);
    }
    let mut gzip = GzEncoder::new(out, Compression::default());
    let written = write(&mut gzip)?;
    gzip.finish()?;
    Ok(written)
}

/// Text that may be gzipped, and in any encoding that a byte order mark announces, as UTF-8.
///
/// # Errors
/// When its first bytes cannot be read.
pub fn plain_text<'a>(mut bytes: impl BufRead + 'a) -> io::Result<impl BufRead + 'a> {
    let bytes: Box<dyn Read> =
        if is_gzip(bytes.fill_buf()?) { Box::new(Members::of(bytes)) } else { Box::new(bytes) };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)))
}
