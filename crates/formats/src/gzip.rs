//! Compressing a result whose name asks for it.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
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
