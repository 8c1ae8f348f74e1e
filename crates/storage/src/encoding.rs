//! What a file's name says about its bytes.

use std::io::Write;
use std::path::Path;

use life_domain::printable::inline;
use life_formats::gzip::{gzipped_if, names_gzip};
use life_formats::{OutputFormat, WriteError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the extension of '{0}' names no format; use .rle, .mc, .cells, .txt or .lif")]
pub struct UnknownExtension(String);

/// A format, and whether it is compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    format: OutputFormat,
    gzipped: bool,
}

impl Encoding {
    /// The format asked for or else the extension's, and gzip after a final `.gz`. With no path
    /// or no extension it is RLE.
    ///
    /// # Errors
    /// When the extension has to decide and is not known.
    pub fn of(path: Option<&Path>, asked: Option<OutputFormat>) -> Result<Self, UnknownExtension> {
        let path = path.unwrap_or(Path::new(""));
        let format = asked.or_else(|| OutputFormat::from_path(path));
        let format = format.ok_or_else(|| UnknownExtension(inline(path)))?;
        Ok(Self { format, gzipped: names_gzip(path) })
    }

    /// Lets `write` write the format to `out`, through gzip if that is wanted.
    ///
    /// # Errors
    /// When `write` or `out` fails.
    pub fn write<T>(
        self,
        out: &mut dyn Write,
        write: impl FnOnce(OutputFormat, &mut dyn Write) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        gzipped_if(self.gzipped, out, |out| write(self.format, out))
    }
}
