//! What was probably meant by a line that is neither a command nor the five-argument form.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use life_application::built_ins::Catalogue;
use life_application::text::spelling::nearest;
use life_domain::printable::inline;

use crate::shell::quoted;

/// A message that serves better than clap's, if there is one.
pub fn hint(
    interface: &clap::Command,
    arguments: &[OsString],
    catalogue: Catalogue,
) -> Option<String> {
    let words = words(interface, arguments);
    let (&first, rest) = words.split_first()?;
    let name = inline(first);
    if interface.find_subcommand(first).is_some() {
        return Some(format!("put the command first, and its flags after it: life {name} ..."));
    }
    let is_number = |word: &&OsStr| word.to_str().is_some_and(|text| text.parse::<f64>().is_ok());
    let is_pattern =
        name == "-" || Path::new(first).is_file() || catalogue.names().any(|known| known == name);
    let commands = interface.get_subcommands().map(clap::Command::get_name);
    let has_run_flag = arguments.iter().any(|word| word == "-g" || word == "--until");
    match nearest(&name, commands).first() {
        _ if rest.len() == 4 && rest.iter().filter(|word| is_number(word)).count() >= 2 => None,
        Some(command) if !is_pattern => {
            Some(format!("there is no command '{name}'; did you mean `life {command}`?"))
        }
        _ if !is_pattern && rest.first().is_some_and(|word| !is_number(word)) => {
            Some(format!("there is no command '{name}'; `life` lists the commands"))
        }
        _ if rest.is_empty() || has_run_flag => Some(uses_of_a_pattern(first, is_pattern)),
        _ => None,
    }
}

fn uses_of_a_pattern(pattern: &OsStr, is_known: bool) -> String {
    let pattern = quoted(pattern);
    let opening = if is_known {
        format!("say what to do with {pattern}:")
    } else {
        format!("{pattern} is not a command (`life` lists them). If it is a pattern:")
    };
    format!(
        "{opening}
  life {pattern} 30 60 1000 0.1    watch it: life PATTERN ROWS COLUMNS GENERATIONS DELAY
  life play {pattern}              explore it in the terminal
  life run {pattern} -g 1000       run it to a generation"
    )
}

/// The arguments that are neither flags nor the values of the five-argument form's flags.
fn words<'a>(interface: &clap::Command, arguments: &'a [OsString]) -> Vec<&'a OsStr> {
    let takes_value = |long: &str| {
        interface
            .get_arguments()
            .filter(|flag| flag.get_action().takes_values() && !flag.is_require_equals_set())
            .any(|flag| flag.get_long() == Some(long))
    };
    let mut words = Vec::new();
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        match text.strip_prefix('-') {
            Some(flag) if flag.strip_prefix('-').is_some_and(takes_value) => drop(arguments.next()),
            Some(flag) if flag.starts_with(|next: char| next == '-' || next.is_alphabetic()) => {}
            _ => words.push(argument.as_os_str()),
        }
    }
    words
}
