//! Patterns from and to files, text and pictures.

use std::io;
use std::path::Path;
use std::str::FromStr;

use life_domain::picture::{Look, Scene};
use life_formats::{OutputFormat, WriteError};
use life_pictures::Drawing;
use life_storage::{Encoding, Replacement, Target};

use crate::error::worded;
use crate::{Builder, Error, Pattern};

/// A format that can be written. Only the first two hold every rule, grid and generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`, which every Life program reads.
    Rle,
    /// Golly's quadtrees, `.mc`, for patterns of any size.
    Macrocell,
    /// Rows of `.` and `O`, `.cells` or `.txt`.
    Plaintext,
    /// Life 1.06, a list of coordinates, `.lif`.
    Life106,
    /// Life 1.05, blocks of `.` and `*`, which has no extension of its own.
    Life105,
}

/// Reads a pattern in any format, or an apgcode.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Builder::default().parse(text)
    }
}

impl Pattern {
    /// Reads a file, which may be gzipped. Its content tells the format: RLE, macrocell,
    /// plaintext, Life 1.05 or 1.06, MCell, an apgcode, a typed grid or a list of coordinates.
    ///
    /// # Errors
    /// When it cannot be opened, or holds no pattern.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Builder::default().load(path)
    }

    /// Writes a file, whole or not at all, in the [`Format`] of its extension. No extension means
    /// RLE, and a final `.gz` compresses. A symbolic link is followed.
    ///
    /// # Errors
    /// When the extension is not known, the format cannot hold the cells, or the path is not
    /// that of a file that can be written. An existing file is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_with_warnings(path).map(drop)
    }

    /// The same, with a warning for each thing that the file does not hold, such as the rule in
    /// plaintext, or marks that were dropped when the pattern was read.
    ///
    /// # Errors
    /// As for [`save`](Self::save).
    pub fn save_with_warnings(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let encoding = Encoding::of(Some(path), None).map_err(Error::invalid)?;
        let write = || {
            let mut file = replacement(path)?;
            let warnings = encoding
                .write(&mut file, |format, out| life_formats::write(&self.document, format, out))?;
            file.commit()?;
            Ok(warnings.into_iter().map(worded).collect())
        };
        write().map_err(|error| match error {
            WriteError::Io(error) => Error::io(path, &error),
            error => refusal(&error),
        })
    }

    /// The pattern as a file would hold it.
    ///
    /// ```
    /// use game_of_life::{Format, Pattern};
    ///
    /// let block: Pattern = "xs4_33".parse()?;
    /// assert_eq!(block.to_text(Format::Rle)?, "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the format cannot hold the cells.
    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        let format = match format {
            Format::Rle => OutputFormat::Rle,
            Format::Macrocell => OutputFormat::Macrocell,
            Format::Plaintext => OutputFormat::Cells,
            Format::Life106 => OutputFormat::Life106,
            Format::Life105 => OutputFormat::Life105,
        };
        let mut bytes = Vec::new();
        life_formats::write(&self.document, format, &mut bytes).map_err(|error| refusal(&error))?;
        String::from_utf8(bytes).map_err(Error::invalid)
    }

    /// The bytes of a PNG picture of all the cells, about 720 pixels a side at most.
    #[must_use]
    pub fn to_png(&self) -> Vec<u8> {
        let (scene, mut bytes) = (Scene::of(self.world(), &Look::default()), Vec::new());
        // Writing to memory cannot fail.
        let _ = Drawing::from(&scene).write_png(&mut bytes);
        bytes
    }
}

fn refusal(error: &WriteError) -> Error {
    match error {
        WriteError::TooLarge(_) => Error::too_large(error),
        _ => Error::invalid(error),
    }
}

/// Only a regular file can be written whole or not at all.
pub(crate) fn replacement(path: &Path) -> io::Result<Replacement> {
    match Target::open(path) {
        Ok(Target::File(file)) => Ok(file),
        // Such as `/dev/stdout`, where that has been sent to a file.
        Ok(Target::Device(link)) if link.is_file() => Replacement::open(link.canonicalize()?),
        Err(error) if !path.is_dir() => Err(error),
        _ => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is no regular file")),
    }
}
