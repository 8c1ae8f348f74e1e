//! Slow work on files: reading and writing, one after the other.

use std::path::PathBuf;

use life_application::ports::Output;
use life_domain::{Observer, brief};

use crate::executor::Queue;
use crate::history::Version;
use crate::task::Task;
use crate::{Editor, Question};

pub struct Job {
    pub purpose: Purpose,
    /// Asked if it fails.
    retry: Option<Question>,
    task: Task<Done>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// A file that the user asked for is owed, so nothing calls this off.
    Write,
}

impl Purpose {
    pub fn activity(self) -> &'static str {
        match self {
            Self::Open => "Opening",
            Self::Write => "Writing",
        }
    }
}

/// With any notes about what was guessed or left out.
pub enum Done {
    Opened { version: Box<Version>, file: Option<PathBuf>, notes: Vec<String> },
    Saved { version: Box<Version>, output: Output, notes: Vec<String> },
    Told(String),
}

impl Editor {
    /// Starts a job in place of any that can be called off.
    pub(crate) fn start_job(
        &mut self,
        purpose: Purpose,
        retry: Option<Question>,
        work: impl FnOnce(&dyn Observer) -> Result<Done, String> + Send + 'static,
    ) {
        self.cancel_jobs();
        let task = self.start(Queue::Jobs, work);
        self.jobs.push_back(Job { purpose, retry, task });
    }

    /// Says whether there was any to call off.
    pub(crate) fn cancel_jobs(&mut self) -> bool {
        let before = self.jobs.len();
        self.jobs.retain(|job| job.purpose == Purpose::Write);
        self.jobs.len() < before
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
        while !self.jobs.is_empty() {
            self.ports.executor.finish(Queue::Jobs);
            self.collect_jobs();
        }
        // Last, since a file that is saved goes among the recent ones.
        self.ports.executor.finish(Queue::Settings);
    }

    fn conclude(&mut self, result: Result<Done, String>, retry: Option<Question>) {
        let lines = match result {
            Ok(Done::Opened { version, file, notes }) => {
                self.opened(*version);
                file.inspect(|file| self.remember_file(file));
                notes
            }
            Ok(Done::Saved { version, output, mut notes }) => {
                let generation = brief(version.snapshot.generation());
                notes.insert(0, format!("Saved {} at generation {generation}", output.destination));
                output.destination.path().inspect(|file| self.remember_file(file));
                self.files.saved(&version, output);
                notes
            }
            Ok(Done::Told(text)) => vec![text],
            Err(text) => {
                match retry {
                    Some(question) => self.files.ask(question),
                    None => self.files.drop_intent(),
                }
                return self.report(Err(text));
            }
        };
        if !lines.is_empty() {
            self.say(&lines.join("\n"));
        }
        self.resume_intent();
    }
}
