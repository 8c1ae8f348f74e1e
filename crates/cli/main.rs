//! The `life` program: it parses its arguments, wires adapters to a use case, and turns the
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

use life_application::ports::Console;
use life_infrastructure::logger::Verbosity;

use wiring::Wiring;

fn main() -> ExitCode {
    let parsed = interface::parse(&std::env::args_os().collect::<Vec<_>>());
    let wiring = Wiring::new(parsed.as_ref().map_or(Verbosity::Normal, |(_, level)| *level));
    let failure = parsed.and_then(|(request, _)| request.execute(&wiring)).err();
    if let Some(message) = failure.as_ref().and_then(failure::Failure::message) {
        wiring.console.tell(&message);
    }
    wiring.signals.end_if_caught();
    failure.map_or(ExitCode::SUCCESS, |failure| failure.exit_code())
}
