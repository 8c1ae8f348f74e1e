//! Slow work other than running: reading, writing and identifying, one after the other.

use std::path::PathBuf;
use std::sync::Mutex;

use life_analysis::describe::summary;
use life_application::ports::{Logger, Output};
use life_domain::{Observer, Topology, World, brief};

use crate::executor::Queue;
use crate::history::Version;
use crate::task::Task;
use crate::{Editor, Question};

pub struct Job {
    pub purpose: Purpose,
    /// Asked if it fails.
    retry: Option<Question>,
    task: Task<(Done, Warnings)>,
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
    Opened { version: Box<Version>, file: Option<PathBuf> },
    Saved { version: Box<Version>, output: Output },
    Told(String),
}

/// Gathers a job's warnings, which belong in the editor and not on standard error.
#[derive(Default)]
pub struct Warnings(Mutex<Vec<String>>);

impl Logger for Warnings {
    fn info(&self, _: &str) {}

    fn warn(&self, message: &str) {
        if let Ok(mut notes) = self.0.lock() {
            notes.push(message.into());
        }
    }
}

impl Editor {
    /// Starts a job in place of any that can be called off.
    pub(crate) fn start_job(
        &mut self,
        purpose: Purpose,
        retry: Option<Question>,
        work: impl FnOnce(&Warnings, &dyn Observer) -> Result<Done, String> + Send + 'static,
    ) {
        self.cancel_jobs();
        let task = self.start(Queue::Jobs, move |observer| {
            let notes = Warnings::default();
            Ok((work(&notes, observer)?, notes))
        });
        self.jobs.push_back(Job { purpose, retry, task });
    }

    /// Says whether there was any to call off.
    pub(crate) fn cancel_jobs(&mut self) -> bool {
        let before = self.jobs.len();
        self.jobs.retain(|job| job.purpose == Purpose::Write);
        self.jobs.len() < before
    }

    /// An answer about cells that are gone would mislead.
    pub(crate) fn stop_identifying(&mut self) {
        self.jobs.retain(|job| job.purpose != Purpose::Identify);
    }

    pub(crate) fn collect_jobs(&mut self) {
        while let Some(result) = self.jobs.front().and_then(|job| job.task.finished()) {
            let retry = self.jobs.pop_front().and_then(|job| job.retry);
            self.conclude(result, retry);
        }
    }

    /// Waits for the files that are owed.
    pub(crate) fn finish_jobs(&mut self) {
        self.cancel_jobs();
        // A file that is saved goes among the recent ones, which are then to be written too.
        while !self.jobs.is_empty()
            || self.settings_write.as_ref().is_some_and(|it| it.finished().is_none())
        {
            self.ports.executor.finish(Queue::Jobs);
            self.collect_jobs();
        }
    }

    fn conclude(&mut self, result: Result<(Done, Warnings), String>, retry: Option<Question>) {
        let (done, Warnings(notes)) = match result {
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
            Done::Opened { version, file } => {
                self.opened(*version);
                file.inspect(|file| self.remember_file(file));
                None
            }
            Done::Saved { version, output } => {
                let generation = brief(version.snapshot.generation());
                let headline = format!("Saved {} at generation {generation}", output.destination);
                output.destination.path().inspect(|file| self.remember_file(file));
                self.files.saved(&version, output);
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

    pub(crate) fn identify(&mut self) {
        let (mut world, options, wording) = (self.world().clone(), self.options, self.wording);
        let selection = self.present.selection.clone();
        let budget = self.identifying;
        self.start_job(Purpose::Identify, None, move |_, observer| {
            if let Some(selection) = selection {
                // A part is asked about for what it is, not for what the grid's edges make of it.
                let pattern = world.pattern.cropped(&selection);
                world = World { pattern, topology: Topology::Plane, ..world };
            }
            let identity = life_analysis::identify(&world, budget, &options, observer);
            Ok(Done::Told(summary(&identity.map_err(|halt| wording.halt(halt))?, &world)))
        });
    }
}
