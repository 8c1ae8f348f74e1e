//! Patterns in files.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use life_analysis::census::Census;
use life_domain::Document;
use life_domain::printable::inline;
use life_formats::{OutputFormat, ReadError, ReadOptions, Reading, Warning};

use super::{Destination, Medium, OutputError, SystemError};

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
    System(SystemError),
    /// What it holds is at fault.
    Faulty(ReadError),
    /// One pattern was wanted.
    IsCensus,
    /// A census that is at fault, and why.
    BadCensus(String),
    /// The index asked for is beyond the patterns, of which there are this many.
    TooFew(usize),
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

/// What a source of many objects holds.
pub enum Collection {
    Census(Box<Census>),
    Patterns(Readings),
}

/// Files and pipes that hold one pattern after another.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait PatternStreams {
    /// # Errors
    /// When there is no such file.
    fn load_each(&self, source: &Source, options: &ReadOptions) -> Result<Readings, LoadError>;

    /// The same, but a census comes whole.
    ///
    /// # Errors
    /// Also when it is a census that is damaged.
    fn load_collection(
        &self,
        source: &Source,
        options: &ReadOptions,
    ) -> Result<Collection, LoadError>;

    /// Starts a list of RLE. A signal does not cut it short, since it is the work that is kept.
    ///
    /// # Errors
    /// When the destination cannot be written.
    fn save_each(&self, output: &Output) -> Result<Box<dyn PatternList>, OutputError>;
}

/// Patterns being written. A stream gets each at once. If it is dropped unfinished, a file is left
/// as it was.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait PatternList {
    /// # Errors
    /// When the destination cannot be written.
    fn add(&mut self, document: &Document) -> Result<(), OutputError>;

    /// # Errors
    /// When the destination cannot be written.
    fn finish(self: Box<Self>) -> Result<(), OutputError>;
}

/// Where a run was kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partial {
    pub path: PathBuf,
    /// Where an earlier file of that name is now.
    pub earlier: Option<PathBuf>,
}

/// Keeps work that was cut short in a file of its own, without losing an earlier such file.
///
/// `output` is the file that the work was meant for.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait PartialStore {
    /// # Errors
    /// When the generation reached was not written whole.
    fn save_run(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<Partial, OutputError>;

    /// # Errors
    /// When the edited pattern was not written whole.
    fn save_edits(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<PathBuf, OutputError>;
}
