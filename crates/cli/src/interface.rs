//! The whole command line: the five-argument form, and the commands beside it.
//!
//! clap would take a mistyped command for a pattern and a pattern named `man` for a command
//! anywhere on the line, so the first word chooses between two parsers.

mod hints;

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use life_application::built_ins::Catalogue;
use life_application::ports::Console;
use life_domain::printable::inline;
use life_infrastructure::logger::Verbosity;

use crate::arguments::VerbosityFlags;
use crate::commands::{Command, TASKS, WatchArguments};
use crate::failure::Failure;
use crate::wiring::Wiring;

const USAGE: &str = "\
life [OPTIONS] <PATTERN> <ROWS> <COLUMNS> <GENERATIONS> <DELAY>
       life <COMMAND> ...";

const EXAMPLES: &str = "\
Examples:
  life glider 30 60 1000 0.1            Watch a glider on a torus of 30 rows and 60 columns
  life play acorn                       Draw and explore in the terminal
  life window                           The same on the desktop
  life run gosper-glider-gun -g 1e12    Jump to any generation of the infinite plane
  life identify r-pentomino             Learn what a pattern is, or what becomes of it
  life render pulsar -o pulsar.gif      Make a moving picture
  life patterns                         List the built-in patterns";

/// What a command line asks for.
pub enum Request {
    /// The help or the version.
    Text(String),
    Watch(Box<WatchArguments>),
    Command(Box<Command>),
}

impl Request {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        match self {
            Self::Text(text) => Ok(wiring.console.print(&text)?),
            Self::Watch(watch) => watch.execute(wiring),
            Self::Command(command) => command.execute(wiring, interface),
        }
    }
}

/// Both forms together, as the help, the manual and the completions show them.
fn interface() -> clap::Command {
    described(Command::augment_subcommands(five_argument_form()))
        .subcommand_negates_reqs(true)
        .mut_subcommands(taking_negative_numbers)
}

/// A line for each task, so that the commands and the examples fit the first screen.
fn overview() -> String {
    let tasks =
        TASKS.map(|(task, commands)| format!("  {task:<20}{}", commands.join(", "))).join("\n");
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\nCommands (`life COMMAND --help` describes one):\n{tasks}{{after-help}}\n\n{{all-args}}"
    );
    five_argument_form().help_template(template).render_help().to_string()
}

fn five_argument_form() -> clap::Command {
    let command = clap::Command::new("life").bin_name("life").version(env!("CARGO_PKG_VERSION"));
    described(taking_negative_numbers(VerbosityFlags::augment_args(WatchArguments::augment_args(
        command,
    ))))
}

/// Comes last, since clap describes a command by the comment of whatever was added to it.
fn described(command: clap::Command) -> clap::Command {
    command
        .about("Conway's Game of Life: watch it, draw it, run it to any generation, search it")
        .long_about(None)
        .override_usage(USAGE)
        .after_help(EXAMPLES)
        .max_term_width(100)
}

/// Lets `-3` be refused as the value that it was meant to be, not as an unknown flag.
fn taking_negative_numbers(command: clap::Command) -> clap::Command {
    command.mut_args(|argument| {
        let takes_values = argument.get_action().takes_values();
        argument.allow_negative_numbers(takes_values)
    })
}

/// Parses a command line, whose first item is the program's name.
pub fn parse(line: &[OsString], catalogue: Catalogue) -> Result<(Request, Verbosity), Failure> {
    let arguments = line.get(1..).unwrap_or_default();
    let mut interface = interface();
    let first = arguments.iter().find(|word| !VerbosityFlags::spells(word));
    let Some(first) = first else {
        return Ok((Request::Text(overview()), Verbosity::Normal));
    };
    if arguments == ["help"] {
        return Ok((Request::Text(overview()), Verbosity::Normal));
    }
    let is_command = first == "help" || interface.find_subcommand(first).is_some();
    let parsed = if is_command {
        interface.try_get_matches_from_mut(line)
    } else {
        five_argument_form().try_get_matches_from(line)
    };
    let text = match parsed.and_then(|matches| typed(&matches)) {
        Ok((request, flags)) => return Ok((request, flags.level()?)),
        Err(error) if error.use_stderr() => {
            let hint =
                if is_command { None } else { hints::hint(&interface, arguments, catalogue) };
            return Err(Failure::Usage(hint.unwrap_or_else(|| explained(error))));
        }
        Err(help) if !is_command && help.kind() == ErrorKind::DisplayHelp => overview(),
        Err(text) => text.to_string(),
    };
    Ok((Request::Text(text), Verbosity::Normal))
}

/// clap's message, with the user's words kept on their line.
fn explained(mut error: clap::Error) -> String {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(word)) = error.get(kind) {
            error.insert(kind, ContextValue::String(inline(word)));
        }
    }
    if let Some(ContextValue::StyledStrs(tips)) = error.get(ContextKind::Suggested) {
        let tips = tips.iter().map(|tip| inline(tip.to_string()).into()).collect();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
    error.to_string()
}

fn typed(matches: &ArgMatches) -> Result<(Request, VerbosityFlags), clap::Error> {
    let request = match matches.subcommand() {
        Some(_) => Request::Command(Box::new(Command::from_arg_matches(matches)?)),
        None => Request::Watch(WatchArguments::from_arg_matches(matches)?.into()),
    };
    Ok((request, VerbosityFlags::from_arg_matches(matches)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clap_accepts_the_definitions() {
        interface().debug_assert();
    }

    #[test]
    fn every_command_has_an_example_of_itself() {
        for command in interface().get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("life {}", command.get_name())), "{command}");
        }
    }

    #[test]
    fn every_command_is_listed_under_one_task() {
        let mut listed: Vec<_> = TASKS.iter().flat_map(|(_, commands)| commands.to_vec()).collect();
        let interface = interface();
        let mut known: Vec<_> = interface.get_subcommands().map(clap::Command::get_name).collect();
        listed.sort_unstable();
        known.sort_unstable();
        assert_eq!(listed, known);
    }
}
