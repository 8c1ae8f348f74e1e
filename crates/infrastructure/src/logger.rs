//! Logs and warnings, through `log` and `env_logger`, which the engines' logs share.

use std::io::{self, Write};

use env_logger::{Builder, Target};
use life_application::ports::Console;
use life_storage::WARNINGS;
use log::{Level, LevelFilter};

use crate::console::StandardConsole;

/// How much the user wants to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    Quiet,
    /// No logs, unless `RUST_LOG` asks for some.
    Normal,
    Verbose,
}

/// Sends all logs to standard error. Only the first call counts.
pub fn install(verbosity: Verbosity, console: StandardConsole) {
    let mut builder = Builder::new();
    match verbosity {
        Verbosity::Quiet => &mut builder,
        Verbosity::Normal => builder.parse_default_env(),
        Verbosity::Verbose => builder.filter_module("life", LevelFilter::Debug).parse_default_env(),
    }
    .filter_module(WARNINGS, LevelFilter::Warn)
    .format(|line, record| {
        let label = if record.level() <= Level::Warn { "warning" } else { "note" };
        writeln!(line, "{label}: {}", record.args())
    })
    .target(Target::Pipe(Box::new(ConsoleWriter(console))));
    let _ = builder.try_init();
}

/// Says that a result may not be what was meant. It is never silenced.
pub fn warn(message: &str) {
    log::warn!(target: WARNINGS, "{message}");
}

/// Takes a whole line at each write.
struct ConsoleWriter(StandardConsole);

impl Write for ConsoleWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.tell(&String::from_utf8_lossy(line));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
