//! What the operating system said.

use std::io;

/// A refusal by the operating system, as a plain value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct SystemError {
    pub kind: io::ErrorKind,
    /// Its `errno`.
    pub code: Option<i32>,
    pub reason: String,
}

impl From<&io::Error> for SystemError {
    fn from(error: &io::Error) -> Self {
        Self { kind: error.kind(), code: error.raw_os_error(), reason: error.to_string() }
    }
}

impl From<io::ErrorKind> for SystemError {
    fn from(kind: io::ErrorKind) -> Self {
        Self::from(&io::Error::from(kind))
    }
}
