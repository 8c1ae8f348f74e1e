//! Censuses in files, pipes and devices.

mod lock;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use life_application::census::Census;
use life_application::ports::{CensusFile, CensusStore, Destination, Medium, OutputError, Source};
use life_formats::gzip::{gzipped_if, names_gzip};

use crate::outputs::{Outputs, failure};
use lock::Lock;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The file system and the standard streams, as a store of censuses.
#[derive(Clone)]
pub struct CensusFiles(pub Outputs);

impl CensusStore for CensusFiles {
    fn load(&self, source: &Source) -> Result<Census, String> {
        let census = match source {
            Source::StandardInput => read(io::stdin()),
            Source::Path(path) => File::open(path).map_err(reader::Fault::from).and_then(read),
        };
        census.map_err(|fault| format!("{source}: {fault}"))
    }

    fn claim(&self, destination: &Destination) -> Result<Box<dyn CensusFile>, OutputError> {
        let medium = self.0.check(destination)?;
        let path = destination.path().filter(|_| medium == Medium::File);
        let lock =
            path.map(Lock::take).transpose().map_err(|error| failure(destination, &error))?;
        Ok(Box::new(Claim { outputs: self.0.clone(), destination: destination.clone(), lock }))
    }
}

/// Reads a census that may be gzipped, and in any encoding that a byte order mark announces.
fn read(bytes: impl Read) -> Result<Census, reader::Fault> {
    let mut bytes = BufReader::new(bytes);
    let bytes: Box<dyn Read> = if bytes.fill_buf()?.starts_with(&GZIP_MAGIC) {
        Box::new(MultiGzDecoder::new(bytes))
    } else {
        Box::new(bytes)
    };
    reader::read(BufReader::new(DecodeReaderBytesBuilder::new().build(bytes)))
}

struct Claim {
    outputs: Outputs,
    destination: Destination,
    /// A stream has none.
    lock: Option<Lock>,
}

impl CensusFile for Claim {
    fn medium(&self) -> Medium {
        if self.lock.is_some() { Medium::File } else { Medium::Stream }
    }

    fn load(&self) -> Result<Option<Census>, String> {
        let file = self.lock.as_ref().and_then(Lock::content);
        file.map(read).transpose().map_err(|fault| format!("{}: {fault}", self.destination))
    }

    fn save(&mut self, census: &Census) -> Result<(), OutputError> {
        let mut draft = self.outputs.begin(&self.destination)?;
        let gzipped = self.destination.path().is_some_and(names_gzip);
        let lock = gzipped_if(gzipped, &mut draft, |out| writer::write(census, out))
            .and_then(|()| draft.file().map(Lock::ahead).transpose())
            .map_err(|error| failure(&self.destination, &error))?;
        draft.commit()?;
        self.lock = lock;
        Ok(())
    }
}
