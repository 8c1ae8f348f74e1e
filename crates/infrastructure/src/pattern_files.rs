//! Patterns in files, pipes and devices.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use life_application::ports::{
    LoadError, Loaded, Medium, Output, OutputError, PatternStore, ReadRequest, Source,
};
use life_domain::Document;
use life_domain::printable::{inline, printable};
use life_formats::gzip::{gzipped_if, names_gzip};
use life_formats::{OutputFormat, Warning, WriteError};

use crate::outputs::{Outputs, failure};
use crate::pattern_text::AnyFormat;

const READ_BUFFER_BYTES: usize = 128 << 10;

/// The file system and the standard streams, as a store of patterns.
#[derive(Clone)]
pub struct PatternFiles(pub Outputs);

impl PatternStore for PatternFiles {
    fn load(&self, source: &Source, request: &ReadRequest) -> Result<Loaded, LoadError> {
        let bytes: Box<dyn Read> = match source {
            Source::StandardInput => Box::new(io::stdin()),
            Source::Path(path) => Box::new(open(path)?),
        };
        let name = source.to_string();
        AnyFormat::read(&name, BufReader::with_capacity(READ_BUFFER_BYTES, bytes), request)
            .map_err(LoadError::Unreadable)
    }

    fn check(&self, output: &Output) -> Result<Medium, OutputError> {
        Encoding::of(output).map_err(OutputError::Failed)?;
        self.0.check(&output.destination)
    }

    fn save(&self, document: &Document, output: &Output) -> Result<Vec<String>, OutputError> {
        self.deliver(document, output, |document, format, out| {
            life_formats::write(document, format, out)
        })
    }

    fn save_apgcode(
        &self,
        document: &Document,
        code: &str,
        output: &Output,
    ) -> Result<Vec<String>, OutputError> {
        self.deliver(document, output, |document, _, out| {
            life_formats::write_apgcode(document, code, out)
        })
    }
}

impl PatternFiles {
    fn deliver(
        &self,
        document: &Document,
        output: &Output,
        write: impl FnOnce(&Document, OutputFormat, &mut dyn Write) -> Result<Vec<Warning>, WriteError>,
    ) -> Result<Vec<String>, OutputError> {
        let encoding = Encoding::of(output).map_err(OutputError::Failed)?;
        let destination = &output.destination;
        let mut draft = self.0.begin(destination)?;
        let document = if draft.is_terminal() {
            Cow::Owned(defused(document))
        } else {
            Cow::Borrowed(document)
        };
        let written =
            gzipped_if(encoding.gzipped, &mut draft, |out| write(&document, encoding.format, out));
        let warnings = written.map_err(|error| match error {
            WriteError::Io(error) => failure(destination, &error),
            error => OutputError::Unsuitable(format!("cannot write {destination}: {error}")),
        })?;
        draft.commit()?;
        Ok(warnings.into_iter().map(|warning| warning.text).collect())
    }
}

fn open(path: &Path) -> Result<File, LoadError> {
    if path.is_dir() {
        return Err(LoadError::Folder);
    }
    File::open(path).map_err(|error| match error.kind() {
        // An apgcode can be longer than any file's name.
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename => {
            LoadError::Missing
        }
        _ => LoadError::Unreadable(format!(
            "cannot read {}: {error}; check the path and its permissions",
            inline(path)
        )),
    })
}

/// The document with nothing in its description that a terminal would obey.
fn defused(document: &Document) -> Document {
    let mut document = document.clone();
    let about = &mut document.metadata;
    for text in about.name.iter_mut().chain(&mut about.author).chain(&mut about.comments) {
        *text = printable(text);
    }
    document
}

/// How an output's bytes are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    format: OutputFormat,
    gzipped: bool,
}

impl Encoding {
    /// The format asked for or else the extension's, and gzip after a final `.gz`.
    ///
    /// # Errors
    /// A message, when the extension has to decide and is not known.
    pub fn of(output: &Output) -> Result<Self, String> {
        let path = output.destination.path().unwrap_or(Path::new(""));
        let gzipped = names_gzip(path);
        let format = match output.format {
            Some(asked) => OutputFormat::ALL.into_iter().find(|known| known.name() == asked.0),
            None => OutputFormat::from_path(path),
        };
        format.map(|format| Self { format, gzipped }).ok_or_else(|| {
            format!(
                "the extension of '{}' names no format; use .rle, .mc, .cells, .txt or .lif",
                inline(path)
            )
        })
    }
}
