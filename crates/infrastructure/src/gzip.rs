//! Compressing a result whose name asks for it.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

pub fn names_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"))
}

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
