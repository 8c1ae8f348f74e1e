//! Patterns in files, in text and in the program itself.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use life_domain::printable::inline;
use life_domain::{Document, Pattern, Rule};

use super::{Destination, Medium, OutputError};

/// A file format, by its name on the command line. Only adapters know what the names mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(pub &'static str);

impl Format {
    /// The one format that takes more than the cells to write.
    pub const APGCODE: Self = Self("apgcode");
}

/// Where a file's bytes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    StandardInput,
    Path(PathBuf),
}

impl Source {
    /// The source that an argument names.
    #[must_use]
    pub fn named(argument: &OsStr) -> Self {
        if argument == "-" { Self::StandardInput } else { Self::Path(argument.into()) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandardInput => f.write_str("standard input"),
            Self::Path(path) => f.write_str(&inline(path)),
        }
    }
}

/// How to read a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadRequest {
    /// Without one, the content decides.
    pub format: Option<Format>,
    /// Stands in for the rule that the pattern names.
    pub rule: Option<Rule>,
    /// Bytes that the cells may take.
    pub max_memory: u64,
}

/// A pattern that was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    pub document: Document,
    /// What the text was taken for.
    pub how: String,
    pub warnings: Vec<String>,
}

/// Why no pattern was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    Missing,
    Folder,
    /// With a message that names the source, the fault and the cure.
    Unreadable(String),
}

/// Where a pattern goes, and in what form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub destination: Destination,
    /// Without one, the extension decides.
    pub format: Option<Format>,
}

impl Output {
    /// The file at `path`, in the format of its extension.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { destination: Destination::Path(path.into()), format: None }
    }
}

/// Patterns kept outside the program.
#[cfg_attr(test, mockall::automock)]
pub trait PatternStore {
    /// # Errors
    /// When there is no such file, or it holds no pattern.
    fn load(&self, source: &Source, request: &ReadRequest) -> Result<Loaded, LoadError>;

    /// Finds out, before long work and without changing anything, whether saving can succeed.
    ///
    /// # Errors
    /// When the destination cannot be written.
    fn check(&self, output: &Output) -> Result<Medium, OutputError>;

    /// Writes a document, and returns warnings about what the format left out.
    ///
    /// # Errors
    /// When it was not written whole. An existing file is then as it was.
    fn save(&self, document: &Document, output: &Output) -> Result<Vec<String>, OutputError>;

    /// Writes the code that was found for a document, in the way of [`save`](Self::save).
    ///
    /// # Errors
    /// Also when the code is a mere name that holds no cells.
    fn save_apgcode(
        &self,
        document: &Document,
        code: &str,
        output: &Output,
    ) -> Result<Vec<String>, OutputError>;
}

/// Patterns spelled out in memory.
#[cfg_attr(test, mockall::automock)]
pub trait PatternText {
    /// Reads text in any format.
    ///
    /// # Errors
    /// A message that points at the fault, and calls the text `name`.
    fn parse(&self, name: &str, text: &str, request: &ReadRequest) -> Result<Loaded, String>;

    /// Writes RLE.
    ///
    /// # Errors
    /// A message, when RLE cannot hold the pattern.
    fn rle(&self, document: &Document) -> Result<String, String>;

    /// The cells of an apgcode, or `None` for a word that is not meant as one.
    fn apgcode(&self, word: &str) -> Option<Result<Pattern, String>>;
}

/// The patterns that come with the program.
#[cfg_attr(test, mockall::automock)]
pub trait Catalogue {
    /// In alphabetical order.
    fn names(&self) -> Vec<&'static str>;

    /// The pattern's file.
    fn text(&self, name: &str) -> Option<&'static str>;
}
