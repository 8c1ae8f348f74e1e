//! Censuses in files, pipes and devices.

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufReader, Read};

use life_analysis::census::Census;
use life_analysis::census::tsv::{self, TsvError};
use life_application::ports::{
    CensusFile, CensusStore, Destination, Medium, OutputError, Source, UnreadCensus,
};
use life_formats::gzip::{gzipped_if, names_gzip, plain_text};

use super::Files;
use super::claim::Claim;
use super::lock::Lock;

impl CensusStore for Files {
    fn load(&self, source: &Source) -> Result<Census, UnreadCensus> {
        let census = match source {
            Source::StandardInput => read(io::stdin()),
            Source::Path(path) => File::open(path).map_err(TsvError::from).and_then(read),
        };
        census.map_err(|fault| unread(source, &fault))
    }

    fn claim(&self, destination: &Destination) -> Result<Box<dyn CensusFile>, OutputError> {
        Ok(Box::new(Claim::take(self, destination)?))
    }
}

/// Reads a census that may be gzipped, and in any encoding that a byte order mark announces.
pub(super) fn read(bytes: impl Read) -> Result<Census, TsvError> {
    tsv::read(plain_text(BufReader::new(bytes))?)
}

fn unread(name: &impl ToString, fault: &TsvError) -> UnreadCensus {
    let system = if let TsvError::Io(error) = fault { Some(error.into()) } else { None };
    UnreadCensus { name: name.to_string(), reason: fault.to_string(), system }
}

/// Fails if the file at a destination is a census, or is about to be one.
pub(super) fn spare(destination: &Destination) -> Result<(), OutputError> {
    let Some(path) = destination.path() else { return Ok(()) };
    let text = File::open(path).and_then(|file| plain_text(BufReader::new(file)));
    let fault = if text.is_ok_and(tsv::is_census) {
        "holds a census, which only a census of all its soups may replace; remove it, or"
    } else if Lock::is_held_on(path) {
        "holds a census or a search that is still running;"
    } else {
        return Ok(());
    };
    Err(OutputError::Failed(format!("{destination} {fault} choose another output")))
}

impl CensusFile for Claim {
    fn medium(&self) -> Medium {
        if self.lock.is_some() { Medium::File } else { Medium::Stream }
    }

    fn load(&self) -> Result<Option<Census>, UnreadCensus> {
        let census = self.content().map_err(TsvError::from).and_then(|it| it.map(read).transpose());
        census.map_err(|fault| unread(&self.destination, &fault))
    }

    fn save(&mut self, census: &Census) -> Result<(), OutputError> {
        let gzipped = self.destination.path().is_some_and(names_gzip);
        self.rewrite(|pending| gzipped_if(gzipped, pending, |out| tsv::write(census, out)))
    }
}
