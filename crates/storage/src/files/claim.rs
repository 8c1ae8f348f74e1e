//! A destination that a long job writes again and again, and no other process meanwhile.

use std::io;

use life_application::ports::{Destination, Medium, OutputError};

use super::lock::Lock;
use super::{Files, PendingOutput, failure, medium_of};

pub struct Claim {
    files: Files,
    pub destination: Destination,
    /// A stream has none.
    pub lock: Option<Lock>,
}

impl Claim {
    pub fn take(files: &Files, destination: &Destination) -> Result<Self, OutputError> {
        let medium = medium_of(destination)?;
        let path = destination.path().filter(|_| medium == Medium::File);
        let lock =
            path.map(Lock::take).transpose().map_err(|error| failure(destination, &error))?;
        Ok(Self { files: files.clone(), destination: destination.clone(), lock })
    }

    pub fn rewrite(
        &mut self,
        write: impl FnOnce(&mut PendingOutput) -> io::Result<()>,
    ) -> Result<(), OutputError> {
        let mut pending = self.files.begin_anything(&self.destination)?;
        let lock = write(&mut pending)
            .and_then(|()| pending.file().map(Lock::ahead).transpose())
            .map_err(|error| failure(&self.destination, &error))?;
        pending.commit()?;
        self.lock = lock;
        Ok(())
    }
}
