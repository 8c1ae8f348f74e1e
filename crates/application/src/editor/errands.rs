//! Slow work other than running: reading, writing and identifying, one after the other.

use std::sync::{Arc, Mutex};

use life_analysis::DEFAULT_MAX_GENERATIONS;
use life_domain::{Observer, Topology, World, brief};

use super::history::Moment;
use super::motion::explained;
use super::worker::Task;
use super::{Editor, Ports, Question};
use crate::identification::summary;
use crate::ports::{Logger, Output};

pub struct Errand {
    pub purpose: Purpose,
    /// Asked if it fails.
    retry: Option<Question>,
    task: Task<Result<(Done, Notes), String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// A file that the user asked for is owed, so nothing calls this off.
    Write,
    Identify,
}

impl Purpose {
    pub fn activity(self) -> &'static str {
        match self {
            Self::Open => "Opening",
            Self::Write => "Writing",
            Self::Identify => "Identifying",
        }
    }
}

pub enum Done {
    Opened(Box<Moment>),
    Saved { moment: Box<Moment>, output: Output },
    Told(String),
}

/// Gathers an errand's warnings, which belong in the editor and not on standard error.
#[derive(Default)]
pub struct Notes(Mutex<Vec<String>>);

impl Logger for Notes {
    fn info(&self, _: &str) {}

    fn warn(&self, message: &str) {
        if let Ok(mut notes) = self.0.lock() {
            notes.push(message.into());
        }
    }
}

impl Editor {
    /// Starts an errand in place of any that can be called off.
    pub(super) fn send(
        &mut self,
        purpose: Purpose,
        retry: Option<Question>,
        work: impl FnOnce(&Ports, &Notes, &dyn Observer) -> Result<Done, String> + Send + 'static,
    ) {
        self.cancel_errands();
        let ports = Arc::clone(&self.ports);
        let task = self.errand_worker.start(move |(), observer| {
            let notes = Notes::default();
            Ok((work(&ports, &notes, observer)?, notes))
        });
        self.errands.push_back(Errand { purpose, retry, task });
    }

    /// Says whether there was any to call off.
    pub(super) fn cancel_errands(&mut self) -> bool {
        let before = self.errands.len();
        self.errands.retain(|errand| errand.purpose == Purpose::Write);
        self.errands.len() < before
    }

    /// An answer about cells that are gone would mislead.
    pub(super) fn stop_identifying(&mut self) {
        self.errands.retain(|errand| errand.purpose != Purpose::Identify);
    }

    pub(super) fn collect_errands(&mut self) {
        while let Some(result) = self.errands.front().and_then(|errand| errand.task.finished()) {
            let retry = self.errands.pop_front().and_then(|errand| errand.retry);
            self.conclude(result, retry);
        }
    }

    /// Waits for the files that are owed.
    pub(super) fn finish_errands(&mut self) {
        self.cancel_errands();
        while let Some(result) = self.errands.pop_front().and_then(|errand| errand.task.wait()) {
            self.conclude(result, None);
        }
    }

    fn conclude(&mut self, result: Result<(Done, Notes), String>, retry: Option<Question>) {
        let (done, Notes(notes)) = match result {
            Ok(success) => success,
            Err(text) => {
                match retry {
                    Some(question) => self.files.ask(question),
                    None => self.files.drop_intent(),
                }
                return self.report(Err(text));
            }
        };
        let headline = match done {
            Done::Opened(moment) => {
                self.opened(*moment);
                None
            }
            Done::Saved { moment, output } => {
                let generation = brief(moment.snapshot.generation());
                let headline = format!("Saved {} at generation {generation}", output.destination);
                self.files.saved(&moment, output);
                Some(headline)
            }
            Done::Told(text) => Some(text),
        };
        let lines: Vec<_> =
            headline.into_iter().chain(notes.into_inner().unwrap_or_default()).collect();
        if !lines.is_empty() {
            self.say(&lines.join("\n"));
        }
        self.resume_intent();
    }

    pub(super) fn identify(&mut self) {
        let (mut world, options) = (self.world().clone(), self.options);
        let selection = self.selection().cloned();
        self.send(Purpose::Identify, None, move |_, _, observer| {
            if let Some(selection) = selection {
                // A part is asked about for what it is, not for what the grid's edges make of it.
                let pattern = world.pattern.cropped(&selection);
                world = World { pattern, topology: Topology::Plane, ..world };
            }
            let identity =
                life_analysis::identify(&world, DEFAULT_MAX_GENERATIONS, &options, observer);
            Ok(Done::Told(summary(&identity.map_err(explained)?, &world.rule)))
        });
    }
}
