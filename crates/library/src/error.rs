//! The one error type.

use std::{fmt, io, path::Path};

use life_analysis::Unsuitable;
use life_domain::Halt;
use life_domain::printable::inline;
use life_formats::{Advice, Cause, ReadError, Warning};

/// Why something could not be done. Its text is for people, and its [kind](Self::kind) for code.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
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

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::InvalidInput, message: cause.to_string() }
    }

    pub(crate) fn too_large(cause: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::TooLarge, message: cause.to_string() }
    }

    pub(crate) fn halted(halt: Halt) -> Self {
        let kind = if halt == Halt::Cancelled { ErrorKind::Cancelled } else { ErrorKind::TooLarge };
        Self { kind, message: halt.to_string() }
    }

    pub(crate) fn timed_out() -> Self {
        Self { kind: ErrorKind::TimedOut, message: "the time ran out".into() }
    }

    pub(crate) fn unsuitable(cause: &Unsuitable) -> Self {
        if *cause == Unsuitable::TooLarge { Self::too_large(cause) } else { Self::invalid(cause) }
    }

    pub(crate) fn unread(name: &str, error: &ReadError) -> Self {
        let kind = match error.cause {
            Cause::Content => ErrorKind::InvalidInput,
            Cause::Limit => ErrorKind::TooLarge,
            Cause::Io(kind) => ErrorKind::Io(kind),
        };
        let advice = match error.advice() {
            Some(Advice::SetRule) => "\nChange the rule that the text names.",
            Some(Advice::SetGrid) => "\nChange the grid that the text names.",
            _ => "",
        };
        Self { kind, message: error.render(name) + advice }
    }

    pub(crate) fn io(path: &Path, cause: &io::Error) -> Self {
        Self { kind: ErrorKind::Io(cause.kind()), message: format!("{}: {cause}", inline(path)) }
    }
}

/// A warning, with its advice if the API has a way to follow it.
pub(crate) fn worded(warning: Warning) -> String {
    match warning.advice {
        Some(Advice::SetRule | Advice::SetGrid) => {
            format!("{warning}; `Pattern::set_rule` sets another")
        }
        Some(Advice::KeepMarks) => format!("{warning}; `Builder::marks` keeps them"),
        _ => warning.text,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
