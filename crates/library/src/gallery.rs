//! Many objects side by side.

use std::path::Path;

use life_application::gallery::{self, Curator, GalleryError, MAX_LIMIT};
use life_application::ports::PictureWriter;
use life_pictures::Drawing;

use crate::error::WORDING;
use crate::picture::picture_file;
use crate::{Census, Error, Pattern, Run, Theme};

/// The objects of a census, or some patterns, sorted by kind and labelled, as by `life gallery`.
///
/// ```
/// use game_of_life::{Gallery, Pattern, Run};
///
/// let patterns: [Pattern; 2] = ["block".parse()?, "glider".parse()?];
/// let gallery = Gallery::of_patterns(patterns, Gallery::USUAL_LIMIT, &Run::default())?;
/// assert_eq!(gallery.to_pattern(&Run::default())?.population(), 9);
/// # Ok::<(), game_of_life::Error>(())
/// ```
pub struct Gallery(gallery::Gallery);

impl Gallery {
    /// The most objects that the program shows unless it is told otherwise.
    pub const USUAL_LIMIT: usize = gallery::USUAL_LIMIT;

    /// Takes spaceships first, then the highest periods, and then the rarest still lifes.
    ///
    /// # Errors
    /// When the limit is not from 1 to 2,000, memory runs out, or it is cancelled.
    pub fn of_census(census: &Census, limit: usize, run: &Run) -> Result<Self, Error> {
        curator(limit, run)?.census(&census.0).map(Self).map_err(failure)
    }

    /// Takes the first patterns.
    ///
    /// # Errors
    /// As for [`of_census`](Self::of_census).
    pub fn of_patterns(
        patterns: impl IntoIterator<Item = Pattern>,
        limit: usize,
        run: &Run,
    ) -> Result<Self, Error> {
        let documents = patterns.into_iter().map(|pattern| Ok(pattern.document));
        curator(limit, run)?.patterns(documents).map(Self).map_err(failure)
    }

    /// The bytes of a PNG picture.
    #[must_use]
    pub fn to_png(&self, theme: Theme) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = Drawing::from(&self.0.sheet(theme.into())).write_png(&mut bytes);
        bytes
    }

    /// Writes a PNG or an SVG, by the path's extension, whole or not at all.
    ///
    /// # Errors
    /// When the path cannot be written.
    pub fn render(&self, path: impl AsRef<Path>, theme: Theme) -> Result<(), Error> {
        let (path, sheet) = (path.as_ref(), self.0.sheet(theme.into()));
        let written = Run::default().files().sheet(&sheet, &picture_file(path)?);
        written.map_err(|error| Error::not_written(&error, path))
    }

    /// One pattern, in which the objects never touch. It has a [warning](Pattern::warnings) if some
    /// of them keep spreading.
    ///
    /// # Errors
    /// When their rules differ, they are not on the plane, or it is cancelled.
    pub fn to_pattern(&self, run: &Run) -> Result<Pattern, Error> {
        let (document, warning) = self.0.document(run.options, &run.observer).map_err(failure)?;
        let warnings = warning.iter().map(|warning| WORDING.warning(warning)).collect();
        Ok(Pattern { warnings, ..Pattern::of(document) })
    }
}

fn curator(limit: usize, run: &Run) -> Result<Curator<'_>, Error> {
    if !(1..=MAX_LIMIT).contains(&(limit as u64)) {
        return Err(Error::invalid(format!("a gallery shows 1 to {MAX_LIMIT} objects")));
    }
    Ok(Curator { limit, options: run.options, observer: &run.observer })
}

fn failure(error: GalleryError) -> Error {
    match error {
        GalleryError::Halt(halt) => Error::halted(halt),
        GalleryError::TooLarge => Error::too_large(error),
        _ => Error::invalid(error),
    }
}
