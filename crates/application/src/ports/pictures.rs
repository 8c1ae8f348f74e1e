//! Pictures, on their way out.

use life_domain::Size;
use life_domain::picture::{Chart, Scene, Sheet};

use super::{Destination, OutputError};

/// The kinds of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Svg,
    Gif,
}

impl PictureFormat {
    /// Each with its name, which is also its extension.
    pub const NAMED: [(&str, Self); 3] =
        [("png", Self::Png), ("svg", Self::Svg), ("gif", Self::Gif)];
}

/// Where a picture goes, and in what form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PictureOutput {
    pub destination: Destination,
    pub format: PictureFormat,
}

impl PictureOutput {
    /// In the format asked for, or else that of the extension, or with no extension PNG.
    ///
    /// # Errors
    /// A message, when the extension has to decide and is not known.
    pub fn new(destination: Destination, format: Option<PictureFormat>) -> Result<Self, String> {
        let by_extension = || match destination.path().and_then(std::path::Path::extension) {
            Some(extension) => {
                let mut named = PictureFormat::NAMED.into_iter();
                named
                    .find(|(name, _)| extension.eq_ignore_ascii_case(name))
                    .map(|(_, format)| format)
            }
            None => Some(PictureFormat::Png),
        };
        match format.or_else(by_extension) {
            Some(format) => Ok(Self { destination, format }),
            None => Err(format!(
                "the extension of '{destination}' names no picture format; use .png, .svg or .gif"
            )),
        }
    }
}

/// Writes pictures whole or not at all. Each method fails when the destination cannot be written.
#[expect(clippy::missing_errors_doc, reason = "said once above")]
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait PictureWriter {
    /// Finds out, before long work and without changing anything, whether writing can succeed.
    fn check(&self, output: &PictureOutput) -> Result<(), OutputError>;

    fn scene(&self, scene: &Scene, output: &PictureOutput) -> Result<(), OutputError>;

    fn chart(&self, chart: &Chart, output: &PictureOutput) -> Result<(), OutputError>;

    fn sheet(&self, sheet: &Sheet, output: &PictureOutput) -> Result<(), OutputError>;

    /// Starts a looping GIF.
    fn film(
        &self,
        size: Size,
        frames_a_second: f64,
        destination: &Destination,
    ) -> Result<Box<dyn FilmWriter>, OutputError>;
}

/// A film being written. If it is dropped unfinished, a file is left as it was.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait FilmWriter {
    /// # Errors
    /// When the destination cannot be written.
    fn add(&mut self, scene: &Scene) -> Result<(), OutputError>;

    /// # Errors
    /// When the destination cannot be written.
    fn finish(self: Box<Self>) -> Result<(), OutputError>;
}
