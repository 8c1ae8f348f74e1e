//! Where a run's reports go, and what it means when they cannot.

use std::time::Duration;

use life_engine::Simulation;

use crate::ports::{Console, Destination, OutputError, Sleeper};
use crate::text::report::Reports;

/// Writing a report can take longer than a generation. So those that come within `HASTE` of each
/// other are gathered, up to this many bytes.
const HASTE: Duration = Duration::from_micros(200);
const GATHERED_BYTES: usize = 3900;

pub struct Reporter<'a> {
    console: &'a dyn Console,
    clock: &'a dyn Sleeper,
    /// Where the pattern goes.
    destination: Option<&'a Destination>,
    reports: Reports,
    unwritten: String,
    last_made: Option<Duration>,
    /// Why reports stopped, in a run that goes on because it owes a file.
    failure: Option<OutputError>,
}

impl<'a> Reporter<'a> {
    pub fn new(
        console: &'a dyn Console,
        clock: &'a dyn Sleeper,
        destination: Option<&'a Destination>,
        reports: Reports,
    ) -> Self {
        let unwritten = String::new();
        Self { console, clock, destination, reports, unwritten, last_made: None, failure: None }
    }

    pub fn is_heard(&self) -> bool {
        self.failure.is_none()
    }

    /// Fails only if the run should stop.
    pub fn report(&mut self, simulation: &mut Simulation) -> Result<(), OutputError> {
        self.reports.add(simulation, &mut self.unwritten);
        let now = self.clock.now();
        let is_hasty = self.last_made.replace(now).is_some_and(|last| now < last + HASTE);
        if is_hasty && self.unwritten.len() < GATHERED_BYTES { Ok(()) } else { self.flush() }
    }

    /// Writes the reports that have been gathered.
    pub fn flush(&mut self) -> Result<(), OutputError> {
        let text = std::mem::take(&mut self.unwritten);
        match self.destination {
            _ if text.is_empty() => {}
            None => return self.console.print(&text),
            Some(Destination::StandardOutput) => self.console.tell(&text),
            Some(Destination::Path(_)) if self.is_heard() => {
                self.failure = self.console.print(&text).err();
            }
            Some(Destination::Path(_)) => {}
        }
        Ok(())
    }

    /// The failure that was put off until the file was written.
    pub fn finish(self) -> Result<(), OutputError> {
        self.failure.map_or(Ok(()), Err)
    }
}
