//! The one error type.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use life_analysis::Unsuitable;
use life_application::open::{OpenError, OpenFault};
use life_application::ports::{OutputError, SystemError, UnreadCensus};
use life_application::text::wording::Wording;
use life_domain::Halt;
use life_domain::printable::inline;
use life_formats::{Advice, Cause};

/// Advice that the API has a way to follow.
pub(crate) const WORDING: Wording = Wording(|advice| match advice {
    Advice::SetRule | Advice::SetGrid => Some("`Builder::rule` sets another".into()),
    Advice::DropMarks => Some("`Builder::marks` can leave the marks out".into()),
    Advice::BrowseCensus => Some("`Census::load` reads it".into()),
    _ => None,
});

/// Why something could not be done. Its text is for people, and its [kind](Self::kind) for code.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    code: Option<i32>,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be opened, read or written.
    Io(io::ErrorKind),
    /// A pattern, a rule, a number or a file's extension is faulty or not supported.
    InvalidInput,
    /// The work or its result passes a limit on size or memory.
    TooLarge,
    /// The [`Run`](crate::Run) was called off.
    Cancelled,
    /// A search's time ran out before it had an answer.
    TimedOut,
}

impl Error {
    /// What sort of thing went wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file that could not be opened, read or written.
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The operating system's number for the cause, such as an `errno`.
    #[must_use]
    pub fn raw_os_error(&self) -> Option<i32> {
        self.code
    }

    fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, message: cause.to_string(), path: None, code: None }
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidInput, cause)
    }

    pub(crate) fn too_large(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn halted(halt: Halt) -> Self {
        Self::new(
            if halt == Halt::Cancelled { ErrorKind::Cancelled } else { ErrorKind::TooLarge },
            halt,
        )
    }

    pub(crate) fn timed_out() -> Self {
        Self::new(ErrorKind::TimedOut, "the time ran out")
    }

    pub(crate) fn unsuitable(cause: &Unsuitable) -> Self {
        match cause {
            Unsuitable::TooLarge | Unsuitable::OutOfMemory => Self::too_large(cause),
            Unsuitable::Rule(_) | Unsuitable::Reach(_) => Self::invalid(cause),
        }
    }

    pub(crate) fn not_opened(error: &OpenError, path: &Path) -> Self {
        let kind = match &error.cause {
            OpenFault::System(cause) => return Self::system(path, cause),
            OpenFault::Faulty(fault) => match fault.cause {
                Cause::Content => ErrorKind::InvalidInput,
                Cause::Limit => ErrorKind::TooLarge,
                Cause::Io(kind) => ErrorKind::Io(kind),
            },
            _ => ErrorKind::InvalidInput,
        };
        Self::new(kind, WORDING.not_opened(error))
    }

    pub(crate) fn not_written(error: &OutputError, path: &Path) -> Self {
        match error {
            OutputError::System { cause, .. } => Self::system(path, cause),
            OutputError::Interrupted => Self::halted(Halt::Cancelled),
            OutputError::Unsuitable(cause) if cause.is_too_large => Self::too_large(error),
            _ => Self::invalid(WORDING.not_written(error)),
        }
    }

    pub(crate) fn no_census(error: &UnreadCensus, path: &Path) -> Self {
        error
            .system
            .as_ref()
            .map_or_else(|| Self::invalid(error), |cause| Self::system(path, cause))
    }

    fn system(path: &Path, cause: &SystemError) -> Self {
        let message = format!("{}: {cause}", inline(path));
        Self { kind: ErrorKind::Io(cause.kind), message, path: Some(path.into()), code: cause.code }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
