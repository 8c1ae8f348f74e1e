//! Patterns from and to files, text and pictures.

use std::path::Path;
use std::str::FromStr;

use life_application::ports::Output;
use life_application::save::Save;
use life_domain::Rule;
use life_domain::picture::{Look, Scene};
use life_domain::rule::NamedRule;
use life_formats::OutputFormat;
use life_pictures::Drawing;

use crate::error::WORDING;
use crate::{Builder, Error, Pattern, Run};

/// A format that can be written. Only the first two hold more than two states, and the generation.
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

    /// Every pattern of a file that holds one after another, each read when it is asked for.
    ///
    /// # Errors
    /// When the file cannot be opened.
    pub fn load_all(
        path: impl AsRef<Path>,
    ) -> Result<impl Iterator<Item = Result<Self, Error>>, Error> {
        Builder::default().load_all(path)
    }

    /// Writes a file, whole or not at all, in the [`Format`] of its extension. No extension means
    /// RLE, and a final `.gz` compresses. A symbolic link is followed.
    ///
    /// # Errors
    /// When the extension is not known, the format cannot hold the cells, or the path is not that of
    /// a file that can be written. Also when the file is a census, or is the one that this pattern
    /// was only a part of. An existing file is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_with_warnings(path).map(drop)
    }

    /// The same, with a warning for each thing that other programs may miss, such as the rule in
    /// plaintext.
    ///
    /// # Errors
    /// As for [`save`](Self::save).
    pub fn save_with_warnings(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        self.save_with(path, &Run::default())
    }

    /// The same, so that it can be called off.
    ///
    /// # Errors
    /// Also when it is cancelled, which leaves the file as it was.
    pub fn save_with(&self, path: impl AsRef<Path>, run: &Run) -> Result<Vec<String>, Error> {
        let (path, save) = (path.as_ref(), Save { store: &run.files() });
        let saved = save.save(&self.document, &Output::file(path), &run.options, &run.observer);
        let warnings = saved.map_err(|error| Error::not_written(&error, path))?;
        Ok(warnings.iter().map(|warning| WORDING.warning(warning)).collect())
    }

    /// The same pattern, whose text and files hold a copy of its rule file even if that is
    /// installed. They then open on any machine.
    #[must_use]
    pub fn with_rule_enclosed(&self) -> Self {
        let mut document = self.document.clone();
        if let Rule::Named(rule) = &mut document.world.rule {
            *rule = NamedRule::clone(rule).enclosed().into();
        }
        Self::of(document)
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
        life_formats::write(&self.document, format, &mut bytes).map_err(|error| {
            if error.is_too_large() { Error::too_large(error) } else { Error::invalid(error) }
        })?;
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
