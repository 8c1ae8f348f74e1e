//! Where results go, and why they may not arrive.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use life_domain::printable::inline;
use life_formats::Advice;

use super::SystemError;

/// Where a result goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    StandardOutput,
    /// A file, a device or a named pipe.
    Path(PathBuf),
}

impl Destination {
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::StandardOutput => None,
            Self::Path(path) => Some(path),
        }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandardOutput => f.write_str("standard output"),
            Self::Path(path) => f.write_str(&inline(path)),
        }
    }
}

/// What stands at a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// It is replaced whole or not at all.
    File,
    /// It takes the bytes as they come.
    Stream,
}

/// Why a result was not delivered. A message names the destination and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutputError {
    /// The reader of a pipe has seen enough, which is no fault.
    #[error("the pipe was closed")]
    Closed,
    #[error("interrupted")]
    Interrupted,
    #[error("a picture cannot be written to a terminal")]
    PictureOnTerminal,
    #[error(transparent)]
    Unsuitable(#[from] Unsuitable),
    #[error("cannot write {destination}: {cause}; {}", cure(.cause.kind))]
    System { destination: Destination, cause: SystemError },
    #[error("{0}")]
    Failed(String),
}

/// The format asked for cannot hold the result.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Unsuitable {
    pub reason: String,
    pub is_too_large: bool,
    pub advice: Option<Advice>,
}

impl OutputError {
    pub fn unsuitable(reason: impl Into<String>) -> Self {
        Unsuitable { reason: reason.into(), ..Unsuitable::default() }.into()
    }
}

fn cure(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::NotFound => "create its folder first",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "make room, or write elsewhere"
        }
        ErrorKind::ResourceBusy => "close it there, or write elsewhere",
        _ => "choose another place",
    }
}
