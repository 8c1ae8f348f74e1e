//! Where results go, and why they may not arrive.

use std::fmt;
use std::path::{Path, PathBuf};

use life_domain::printable::inline;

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
    /// The format asked for cannot hold the result.
    #[error("{0}")]
    Unsuitable(String),
    #[error("{0}")]
    Failed(String),
}
