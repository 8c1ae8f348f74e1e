//! Opening and saving files, for the program and the library alike. It knows no terminal or signal.

#[cfg(unix)]
mod attributes;
mod encoding;
mod rule_folders;
mod target;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

pub use encoding::{Encoding, UnknownExtension};
pub use rule_folders::{parse_rule, with_rule_folders};
pub use target::{Replacement, Target};

const READ_BUFFER_BYTES: usize = 128 << 10;

/// Opens a file for a reader of patterns.
///
/// # Errors
/// When not even its first bytes can be read, as with a folder.
pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    let mut file = BufReader::with_capacity(READ_BUFFER_BYTES, File::open(path)?);
    file.fill_buf()?;
    Ok(file)
}
