//! Saying what each of some patterns is.

mod answer;

use std::ffi::{OsStr, OsString};

use life_analysis::{Budget, Identity, StatsError, check_for_stats, identify, stats};
use life_domain::{Document, Observer, World};
use life_engine::Options;

use crate::open::{Open, OpenError, OpenRequest};
use crate::ports::{Console, Monitor, OutputError, PatternStreams};
use crate::text::report::Style;
use answer::{Answer, Label};

#[derive(Clone, Debug)]
pub struct IdentifyRequest {
    pub open: OpenRequest,
    pub budget: Budget,
    pub options: Options,
    pub style: Style,
    pub stats: bool,
    /// Whether to answer for every pattern in a file, and not only the first.
    pub all: bool,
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
    pub streams: &'a dyn PatternStreams,
    pub console: &'a dyn Console,
    pub monitor: Monitor<'a>,
}

impl Identify<'_> {
    /// Prints each answer as soon as it is known, and says how many are "unknown".
    ///
    /// # Errors
    /// At once when it is interrupted or cannot print, and at the end when a pattern was at fault.
    pub fn identify(
        &self,
        patterns: &[OsString],
        request: &IdentifyRequest,
    ) -> Result<usize, IdentifyError> {
        let is_only_one = patterns.len() == 1 && !request.all;
        let (mut count, mut faults, mut unknown) = (0, 0, 0);
        for pattern in patterns {
            for (index, document) in self.documents(pattern, request).enumerate() {
                let label = Label { pattern, index: request.all.then_some(index) };
                let found = document.map_err(|error| error.to_string()).and_then(|document| {
                    let answer = self.examine(document.world, request);
                    answer.map_err(|fault| format!("{label}: {fault}"))
                });
                if self.monitor.is_cancelled() {
                    return Err(OutputError::Interrupted.into());
                }
                match (&found, request.style) {
                    (Ok(answer), Style::Words) => self.console.print(&answer.words(label))?,
                    (Ok(answer), Style::Json) => self.console.print(&answer.json(label))?,
                    (Err(fault), Style::Json) => {
                        self.console.print(&answer::fault(label, fault))?;
                    }
                    (Err(_), Style::Words) if is_only_one => {}
                    (Err(fault), Style::Words) => self.console.tell(&format!("error: {fault}\n")),
                }
                count += 1;
                match found {
                    Ok(Answer { identity: Identity::Unknown { .. }, .. }) => unknown += 1,
                    Ok(_) => {}
                    Err(fault) if is_only_one => return Err(IdentifyError::Fault(fault)),
                    Err(_) => faults += 1,
                }
            }
        }
        if faults == 0 {
            Ok(unknown)
        } else {
            Err(IdentifyError::Faults { faults, patterns: count })
        }
    }

    fn documents<'a>(
        &'a self,
        pattern: &OsStr,
        request: &'a IdentifyRequest,
    ) -> Box<dyn Iterator<Item = Result<Document, OpenError>> + 'a> {
        if request.all {
            self.open.open_each(self.streams, pattern, &request.open)
        } else {
            Box::new(std::iter::once(self.open.open(pattern, &request.open)))
        }
    }

    fn examine(&self, world: World, request: &IdentifyRequest) -> Result<Answer, String> {
        let IdentifyRequest { budget, options, .. } = request;
        let span = 0u8.into()..budget.max_generations.into();
        let found = self.monitor.during("generation", span, || {
            if request.stats {
                check_for_stats(&world)?;
            }
            let identity = identify(&world, *budget, options, &self.monitor)?;
            let stats = match &identity {
                Identity::Periodic(periodic) if request.stats => {
                    Some(stats(&world, periodic, options, &self.monitor)?)
                }
                _ => None,
            };
            Ok(Answer { world, identity, stats })
        });
        found.map_err(|error| match error {
            StatsError::Halt(halt) => self.open.wording.halt(halt),
            StatsError::Unsuitable(_) => error.to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use life_formats::ReadOptions;

    use super::*;
    use crate::fixtures::{
        CATALOGUE, Record, WORDING, cancellation, glider, logger, monitor, reading,
    };
    use crate::ports::{LoadError, MockConsole, MockPatternStore, MockPatternStreams, Source};

    fn request(style: Style) -> IdentifyRequest {
        let open = OpenRequest { read: ReadOptions::default(), topology: None };
        IdentifyRequest {
            open,
            budget: 99.into(),
            options: Options::default(),
            style,
            stats: false,
            all: false,
        }
    }

    /// The outcome, and what was printed or told. Every file but `bad` holds a glider.
    fn run(
        patterns: &[&str],
        request: &IdentifyRequest,
        cancelled: bool,
    ) -> (Result<usize, IdentifyError>, Vec<String>) {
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
        let mut streams = MockPatternStreams::new();
        streams.expect_load_each().returning(|_, _| {
            let torn = Err(LoadError::Unreadable("torn".into()));
            Ok(Box::new([torn, Ok(reading(glider(), &[]))].into_iter()))
        });
        let outcome = Identify { open, streams: &streams, console: &console, monitor }
            .identify(&patterns, request);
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
    fn every_pattern_of_a_stream_is_answered_under_its_index() {
        let request = IdentifyRequest { all: true, stats: true, ..request(Style::Json) };
        let (outcome, lines) = run(&["-"], &request, false);
        assert_eq!(outcome, Err(IdentifyError::Faults { faults: 1, patterns: 2 }));
        assert_eq!(lines[0], "{\"pattern\":\"-\",\"index\":0,\"error\":\"torn\"}\n");
        assert!(lines[1].contains(r#""index":1,"#) && lines[1].contains(r#""mod":2,"heat":4.0,"#));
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
        assert_eq!(run(&["good"], &request(Style::Words), false).0, Ok(0));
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
