//! Compressing a result whose name asks for it, and reading text that may be compressed.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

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
    let bytes: Box<dyn Read> = if bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        Box::new(MultiGzDecoder::new(bytes))
    } else {
        Box::new(bytes)
    };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().build(bytes)))
}
