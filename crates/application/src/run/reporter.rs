//! Where a run's reports go, and what it means when they cannot.

use life_domain::World;

use super::RunRequest;
use crate::ports::{Console, Destination, OutputError};
use crate::text::report::report;

pub struct Reporter<'a> {
    console: &'a dyn Console,
    request: &'a RunRequest,
    /// Why reports stopped, in a run that goes on because it owes a file.
    failure: Option<OutputError>,
}

impl<'a> Reporter<'a> {
    pub fn new(console: &'a dyn Console, request: &'a RunRequest) -> Self {
        Self { console, request, failure: None }
    }

    pub fn is_heard(&self) -> bool {
        self.failure.is_none()
    }

    /// Fails only if the run should stop.
    pub fn report(&mut self, world: &World) -> Result<(), OutputError> {
        let text = report(world, self.request.style);
        match self.request.destination() {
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
