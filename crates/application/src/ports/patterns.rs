//! Patterns in files.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use life_domain::Document;
use life_domain::printable::inline;
use life_formats::{OutputFormat, ReadError, ReadOptions, Reading, Warning};

use super::{Destination, Medium, OutputError};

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

/// Why no pattern was read.
#[derive(Debug)]
pub enum LoadError {
    Missing,
    Folder,
    /// It cannot be opened. The message names the source, the cause and the cure.
    Unreadable(String),
    /// What it holds is at fault.
    Faulty(ReadError),
}

/// Where a pattern goes, and in what form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub destination: Destination,
    /// Without one, the extension decides.
    pub format: Option<OutputFormat>,
}

impl Output {
    /// The file at `path`, in the format of its extension.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { destination: Destination::Path(path.into()), format: None }
    }
}

/// Patterns kept outside the program.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait PatternStore {
    /// # Errors
    /// When there is no such file, or it holds no pattern.
    fn load(&self, source: &Source, options: &ReadOptions) -> Result<Reading, LoadError>;

    /// Finds out, before long work and without changing anything, whether saving can succeed.
    ///
    /// # Errors
    /// When the destination cannot be written.
    fn check(&self, output: &Output) -> Result<Medium, OutputError>;

    /// Writes a document, and returns warnings about what the format left out.
    ///
    /// # Errors
    /// When it was not written whole. An existing file is then as it was.
    fn save(&self, document: &Document, output: &Output) -> Result<Vec<Warning>, OutputError>;

    /// Writes several documents as RLE, one after another, in the way of [`save`](Self::save).
    ///
    /// # Errors
    /// When they were not written whole.
    fn save_all(&self, documents: &[Document], output: &Output) -> Result<(), OutputError>;

    /// Writes the code that was found for a document, in the way of [`save`](Self::save).
    ///
    /// # Errors
    /// Also when the code is a mere name that holds no cells.
    fn save_apgcode(
        &self,
        document: &Document,
        code: &str,
        output: &Output,
    ) -> Result<Vec<Warning>, OutputError>;
}

/// The patterns of a source, each read when it is asked for.
pub type Readings = Box<dyn Iterator<Item = Result<Reading, LoadError>>>;

/// Files and pipes that hold one pattern after another.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait PatternStreams {
    /// # Errors
    /// When there is no such file.
    fn load_each(&self, source: &Source, options: &ReadOptions) -> Result<Readings, LoadError>;
}

/// Keeps work that was cut short in a file of its own, without losing an earlier such file.
///
/// `output` is the file that the work was meant for. Each method returns the path that it wrote.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait PartialStore {
    /// # Errors
    /// When the generation reached was not written whole.
    fn save_run(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<PathBuf, OutputError>;

    /// # Errors
    /// When the edited pattern was not written whole.
    fn save_edits(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<PathBuf, OutputError>;
}
