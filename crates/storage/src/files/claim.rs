//! A destination that a long job writes again and again, and no other process meanwhile.

use std::fs::File;
use std::io::{self, ErrorKind};

use life_application::ports::{Destination, Medium, OutputError};

use super::lock::Lock;
use super::{Files, PendingOutput, failure, medium_of};

pub struct Claim {
    files: Files,
    pub destination: Destination,
    /// A stream has none.
    pub lock: Option<Lock>,
    has_written: bool,
}

impl Claim {
    pub fn take(files: &Files, destination: &Destination) -> Result<Self, OutputError> {
        let medium = medium_of(destination)?;
        let path = destination.path().filter(|_| medium == Medium::File);
        let lock =
            path.map(Lock::take).transpose().map_err(|error| failure(destination, &error))?;
        Ok(Self {
            files: files.clone(),
            destination: destination.clone(),
            lock,
            has_written: false,
        })
    }

    /// The file, unless it is empty.
    pub fn content(&self) -> io::Result<Option<File>> {
        self.lock.as_ref().map_or(Ok(None), Lock::content)
    }

    pub fn rewrite(
        &mut self,
        write: impl Fn(&mut PendingOutput) -> io::Result<()>,
    ) -> Result<(), OutputError> {
        self.once_free(|claim| {
            let mut pending = claim.files.begin_anything(&claim.destination)?;
            let lock = write(&mut pending)
                .and_then(|()| {
                    let both = claim.lock.as_ref().zip(pending.file());
                    both.map(|(lock, file)| lock.ahead(file)).transpose()
                })
                .map_err(|error| failure(&claim.destination, &error))?;
            pending.commit()?;
            claim.lock = lock;
            Ok(())
        })
    }

    /// On Windows a program that has the file open can hold up a write. A job that is under way
    /// waits for it, since it should not end unattended, nor pile up work that it cannot save.
    pub fn once_free(
        &mut self,
        write: impl Fn(&mut Self) -> Result<(), OutputError>,
    ) -> Result<(), OutputError> {
        let is_busy = |outcome: &Result<(), OutputError>| matches!(outcome, Err(OutputError::System { cause, .. }) if cause.kind == ErrorKind::ResourceBusy);
        let mut outcome = write(self);
        if cfg!(windows) && self.has_written && is_busy(&outcome) {
            log::warn!(target: crate::WARNINGS, "waiting for another program to close {}", self.destination);
            while is_busy(&outcome) && !self.files.cancellation.is_cancelled() {
                outcome = write(self);
            }
        }
        self.has_written = true;
        outcome
    }
}
