//! The ways a command ends early.

use std::fmt::Display;
use std::process::ExitCode;

use life_analysis::Unsuitable;
use life_application::open::OpenError;
use life_application::ports::OutputError;
use life_application::timeline::PictureError;
use life_domain::Halt;

use crate::advice::FLAGS;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// The command line is wrong.
    Usage(String),
    /// A file is at fault, or the work could not be done.
    Failed(String),
    /// The reader of the output has seen enough.
    ClosedPipe,
    /// A signal came, and there is nothing to say about it.
    Interrupted,
}

impl Failure {
    pub fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// What to write to standard error.
    pub fn message(&self) -> Option<String> {
        let (Self::Usage(text) | Self::Failed(text)) = self else { return None };
        // Messages that clap and the formats render come labelled already.
        Some(format!("error: {}\n", text.strip_prefix("error: ").unwrap_or(text).trim_end()))
    }

    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Failed(_) | Self::Interrupted => ExitCode::FAILURE,
            Self::Usage(_) => ExitCode::from(2),
        }
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::Closed => Self::ClosedPipe,
            OutputError::Interrupted => Self::Interrupted,
            OutputError::PictureOnTerminal => Self::Failed(format!("{error}; name a file with -o")),
            error => Self::Failed(FLAGS.not_written(&error)),
        }
    }
}

impl From<PictureError> for Failure {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Halt(halt) => halt.into(),
            PictureError::Output(error) => error.into(),
            PictureError::TooMany { ref every, .. } => {
                Self::Failed(format!("{error}; use --every {every} or more"))
            }
            PictureError::TooManyPixels => {
                Self::Failed(format!("{error}; lower --cell, or give --size or --view"))
            }
            PictureError::NoCore(Unsuitable::OutOfMemory) => {
                Self::Failed(format!("{error}; raise --max-memory, or choose a part with --view"))
            }
            PictureError::NoCore(_) => Self::Failed(format!("{error}; choose a part with --view")),
            PictureError::NoLoop(_) => {
                Self::Failed(format!("{error}; start later with -g, or leave out --loop"))
            }
            PictureError::OutOfStep { .. } => Self::Failed(format!("{error}; change --every")),
            PictureError::TooLarge => {
                Self::Failed(format!("{error}; lower --size or raise --max-memory"))
            }
        }
    }
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        Self::Failed(FLAGS.not_opened(&error))
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Interrupted,
            halt => Self::Failed(FLAGS.halt(halt)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interruption_is_silent_and_no_success() {
        for failure in [Failure::from(Halt::Cancelled), OutputError::Interrupted.into()] {
            assert_eq!((failure.message(), failure.exit_code()), (None, ExitCode::FAILURE));
        }
    }

    #[test]
    fn a_halt_names_its_cure() {
        let message = |halt| Failure::from(halt).message().unwrap();
        assert!(message(Halt::OutOfMemory).contains("raise --max-memory"));
        assert!(message(Halt::TooWide).contains("let the program choose"));
    }
}
