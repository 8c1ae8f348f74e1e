//! The command line: it parses its arguments, wires adapters to a use case, and turns the
//! outcome into an exit status.

mod advice;
mod arguments;
mod commands;
mod failure;
mod interface;
mod output;
mod shell;
mod wiring;

use std::process::ExitCode;

pub use life_application::built_ins::Catalogue;
use life_application::ports::Console;
use life_infrastructure::logger::Verbosity;

use commands::Command;
use interface::Request;
use wiring::{ShowWindow, Wiring};

/// Carries out the process's command line.
#[must_use]
pub fn main(catalogue: Catalogue, show_window: ShowWindow) -> ExitCode {
    let parsed = parsed(catalogue);
    let wiring = Wiring::new(
        parsed.as_ref().map_or(Verbosity::Normal, |(_, level)| *level),
        catalogue,
        show_window,
    );
    let failure = parsed.and_then(|(request, _)| request.execute(&wiring)).err();
    if let Some(message) = failure.as_ref().and_then(failure::Failure::message) {
        wiring.console.tell(&message);
    }
    wiring.signals.end_if_caught();
    failure.map_or(ExitCode::SUCCESS, |failure| failure.exit_code())
}

/// Stands for the window in a program that has none.
///
/// # Errors
/// Always.
pub fn no_window(_: &mut life_editor::Editor) -> Result<(), String> {
    Err("this `life` was built without the window: install it again without --no-default-features"
        .into())
}

#[must_use]
pub fn asks_for_window() -> bool {
    matches!(parsed(Catalogue(&[])), Ok((Request::Command(command), _)) if matches!(*command, Command::Window(_)))
}

fn parsed(catalogue: Catalogue) -> Result<(Request, Verbosity), failure::Failure> {
    // The shells of Windows leave it to the program to expand `shard-*.tsv`.
    interface::parse(&wild::args_os().collect::<Vec<_>>(), catalogue)
}
