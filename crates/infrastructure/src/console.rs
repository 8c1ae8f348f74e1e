//! Standard output and standard error.

use std::io::Write;

use life_application::ports::{Console, Destination, OutputError};
use life_domain::printable::printable;

use crate::progress::TerminalProgress;
use crate::signals::Signals;
use crate::stream::Stream;
use life_storage::failure;

/// Writes text at once, and keeps it clear of the progress bar.
#[derive(Clone)]
pub struct StandardConsole {
    output: Stream,
    error: Stream,
    progress: TerminalProgress,
}

impl StandardConsole {
    #[must_use]
    pub fn new(signals: &Signals, progress: &TerminalProgress) -> Self {
        Self {
            output: Stream::standard_output(signals),
            error: Stream::standard_error(signals),
            progress: progress.clone(),
        }
    }

    fn write(&self, mut stream: &Stream, text: &str) -> std::io::Result<()> {
        let text = printable(text);
        if stream.is_terminal() {
            self.progress.suspend(|| stream.write_all(text.as_bytes()))
        } else {
            stream.write_all(text.as_bytes())
        }
    }
}

impl Console for StandardConsole {
    fn print(&self, text: &str) -> Result<(), OutputError> {
        self.write(&self.output, text)
            .map_err(|error| failure(&Destination::StandardOutput, &error))
    }

    fn tell(&self, text: &str) {
        let _ = self.write(&self.error, text);
    }
}
