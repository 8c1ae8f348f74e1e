//! Saying what each of some patterns is.

mod answer;

use std::ffi::{OsStr, OsString};

use life_analysis::{Identity, identify};
use life_domain::printable::inline;
use life_domain::{Observer, World};
use life_engine::Options;

use crate::open::{Open, OpenRequest};
use crate::ports::{Console, Monitor, OutputError};
use crate::text::report::Style;

#[derive(Clone, Debug)]
pub struct IdentifyRequest {
    pub open: OpenRequest,
    pub max_generations: u64,
    pub options: Options,
    pub style: Style,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdentifyError {
    /// The only pattern has no answer.
    #[error("{0}")]
    Fault(String),
    /// Each fault has been reported in its turn.
    #[error("{faults} of the {patterns} patterns could not be identified")]
    Faults { faults: usize, patterns: usize },
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Identifies patterns.
pub struct Identify<'a> {
    pub open: Open<'a>,
    pub console: &'a dyn Console,
    pub monitor: Monitor<'a>,
}

impl Identify<'_> {
    /// Prints each answer as soon as it is known.
    ///
    /// # Errors
    /// At once when it is interrupted or cannot print, and at the end when a pattern was at fault.
    pub fn identify(
        &self,
        patterns: &[OsString],
        request: &IdentifyRequest,
    ) -> Result<(), IdentifyError> {
        let mut faults = 0;
        for pattern in patterns {
            let (name, found) = (pattern.to_string_lossy(), self.examine(pattern, request));
            if self.monitor.is_cancelled() {
                return Err(OutputError::Interrupted.into());
            }
            match (&found, request.style) {
                (Ok((world, identity)), Style::Words) => {
                    self.console.print(&answer::words(&inline(pattern), identity, &world.rule))?;
                }
                (Ok((world, identity)), Style::Json) => {
                    self.console.print(&answer::json(&name, identity, world))?;
                }
                (Err(fault), Style::Json) => self.console.print(&answer::fault(&name, fault))?,
                (Err(fault), Style::Words) if patterns.len() > 1 => {
                    self.console.tell(&format!("error: {fault}\n"));
                }
                (Err(_), Style::Words) => {}
            }
            match found {
                Err(fault) if patterns.len() == 1 => return Err(IdentifyError::Fault(fault)),
                found => faults += usize::from(found.is_err()),
            }
        }
        match faults {
            0 => Ok(()),
            _ => Err(IdentifyError::Faults { faults, patterns: patterns.len() }),
        }
    }

    fn examine(
        &self,
        pattern: &OsStr,
        request: &IdentifyRequest,
    ) -> Result<(World, Identity), String> {
        let IdentifyRequest { open, max_generations, options, .. } = request;
        let world = self.open.open(pattern, open).map_err(|error| error.to_string())?.world;
        let identity =
            self.monitor.during("generation", 0u8.into()..(*max_generations).into(), || {
                identify(&world, *max_generations, options, &self.monitor)
            });
        let identity = identity
            .map_err(|halt| format!("{}: {}", inline(pattern), self.open.wording.halt(halt)))?;
        Ok((world, identity))
    }
}

#[cfg(test)]
mod tests {
    use life_formats::ReadOptions;

    use super::*;
    use crate::fixtures::{
        CATALOGUE, Record, WORDING, cancellation, glider, logger, monitor, reading,
    };
    use crate::ports::{LoadError, MockConsole, MockPatternStore, Source};

    fn request(style: Style) -> IdentifyRequest {
        let open = OpenRequest { read: ReadOptions::default(), topology: None };
        IdentifyRequest { open, max_generations: 99, options: Options::default(), style }
    }

    /// The outcome, and what was printed or told. Every file but `bad` holds a glider.
    fn run(
        patterns: &[&str],
        request: &IdentifyRequest,
        cancelled: bool,
    ) -> (Result<(), IdentifyError>, Vec<String>) {
        let (mut store, mut console) = (MockPatternStore::new(), MockConsole::new());
        store.expect_load().returning(|source, _| match source {
            Source::Path(path) if path == "bad" => Err(LoadError::Unreadable("torn".into())),
            _ => Ok(reading(glider(), &[])),
        });
        let lines = Record::new();
        let (printed, told) = (lines.clone(), lines.clone());
        console.expect_print().returning(move |text| {
            printed.push(text.to_owned());
            Ok(())
        });
        console.expect_tell().returning(move |text| told.push(format!("told {text}")));
        let open =
            Open { store: &store, logger: &logger(), catalogue: CATALOGUE, wording: WORDING };
        let patterns: Vec<_> = patterns.iter().map(OsString::from).collect();
        let monitor = monitor(cancellation(cancelled));
        let outcome = Identify { open, console: &console, monitor }.identify(&patterns, request);
        (outcome, lines.items())
    }

    #[test]
    fn a_bad_file_does_not_stop_the_others() {
        for (style, fault, answer) in [
            (Style::Words, "told error: torn\n", "good: spaceship"),
            (Style::Json, "{\"pattern\":\"bad\",\"error\":\"torn\"}\n", "{\"pattern\":\"good\""),
        ] {
            let (outcome, lines) = run(&["bad", "good"], &request(style), false);
            assert_eq!(outcome, Err(IdentifyError::Faults { faults: 1, patterns: 2 }));
            assert_eq!(lines[0], fault);
            assert!(lines[1].starts_with(answer), "{lines:?}");
        }
    }

    #[test]
    fn a_name_with_a_line_break_stays_on_its_line() {
        let (_, lines) = run(&["a\nb"], &request(Style::Words), false);
        assert!(lines[0].starts_with(r"a\u000ab: spaceship"), "{lines:?}");
    }

    #[test]
    fn the_only_patterns_fault_is_the_commands() {
        let fault = Err(IdentifyError::Fault("torn".into()));
        assert_eq!(run(&["bad"], &request(Style::Words), false), (fault, vec![]));
        assert_eq!(run(&["good"], &request(Style::Words), false).0, Ok(()));
    }

    #[test]
    fn a_lack_of_memory_names_the_pattern_and_the_cure() {
        let mut request = request(Style::Words);
        request.options.max_memory = 0;
        let message = run(&["good"], &request, false).0.unwrap_err().to_string();
        assert!(
            message.starts_with("good: ") && message.ends_with("; AllowMoreMemory"),
            "{message}"
        );
    }

    #[test]
    fn an_interruption_is_no_answer_and_ends_the_batch() {
        let interrupted = Err(OutputError::Interrupted.into());
        assert_eq!(run(&["good", "bad"], &request(Style::Json), true), (interrupted, vec![]));
    }
}
