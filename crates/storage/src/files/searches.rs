//! Saved searches and templates in files.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use life_application::ports::{
    Destination, OutputError, SearchStore, Source, StateFile, SystemError,
};
use life_formats::gzip::plain_text;

use super::claim::Claim;
use super::{Files, failure};

impl SearchStore for Files {
    fn text(&self, source: &Source, most: u64) -> Result<String, SystemError> {
        let read = || {
            let bytes: Box<dyn Read> = match source {
                Source::StandardInput => Box::new(io::stdin()),
                Source::Path(path) => Box::new(File::open(path)?),
            };
            io::read_to_string(plain_text(BufReader::new(bytes))?.take(most))
        };
        read().map_err(|error| (&error).into())
    }

    fn claim_state(&self, path: &Path) -> Result<Box<dyn StateFile>, OutputError> {
        let destination = Destination::Path(path.into());
        let claim = Claim::take(self, &destination)?;
        if claim.lock.is_none() {
            return Err(failure(&destination, &io::Error::other("it is no regular file")));
        }
        Ok(Box::new(claim))
    }
}

impl StateFile for Claim {
    fn load(&self, most: u64) -> Result<Vec<u8>, OutputError> {
        let mut bytes = Vec::new();
        let read =
            |file: Option<File>| file.map_or(Ok(0), |it| it.take(most).read_to_end(&mut bytes));
        let read = self.content().and_then(read);
        read.map(|_| bytes).map_err(|error| failure(&self.destination, &error))
    }

    fn replace(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.rewrite(|pending| {
            pending.interrupter = None;
            pending.write_all(bytes)
        })
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        // The whole file has just been read or written, so this adds to its end.
        let write = |file: Option<File>| file.map_or(Ok(()), |mut it| it.write_all(bytes));
        self.once_free(|claim| {
            claim.content().and_then(write).map_err(|error| failure(&claim.destination, &error))
        })
    }
}
