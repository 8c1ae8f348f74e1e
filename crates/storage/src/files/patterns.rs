//! Patterns in files, pipes and devices.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::Path;

use life_application::ports::{
    LoadError, Medium, Output, OutputError, PatternStore, PatternStreams, Readings, Source,
};
use life_domain::Document;
use life_domain::printable::{inline, printable};
use life_formats::{OutputFormat, Pieces, ReadOptions, Reading, Warning, WriteError};
use life_storage::{Encoding, with_rule_folders};

use super::{Files, failure, medium_of};

const PIPE_BUFFER_BYTES: usize = 128 << 10;

impl PatternStreams for Files {
    fn load_each(&self, source: &Source, options: &ReadOptions) -> Result<Readings, LoadError> {
        let (input, path): (Box<dyn BufRead>, _) = match source {
            Source::StandardInput => (Box::new(io::stdin().lock()), None),
            Source::Path(path) => (Box::new(open(path)?), Some(path.as_path())),
        };
        let (options, source) = (with_rule_folders(options, path), source.clone());
        let unreadable =
            move |error| LoadError::Unreadable(format!("cannot read {source}: {error}"));
        let pieces = Pieces::new(input, options.max_memory).map_err(&unreadable)?;
        Ok(Box::new(pieces.map(move |piece| {
            let bytes = piece.map_err(&unreadable)?;
            life_formats::read(bytes.as_slice(), &options).map_err(LoadError::Faulty)
        })))
    }
}

impl PatternStore for Files {
    fn load(&self, source: &Source, options: &ReadOptions) -> Result<Reading, LoadError> {
        let reading = match source {
            Source::StandardInput => life_formats::read(
                BufReader::with_capacity(PIPE_BUFFER_BYTES, io::stdin()),
                &with_rule_folders(options, None),
            ),
            Source::Path(path) => {
                life_formats::read(open(path)?, &with_rule_folders(options, Some(path)))
            }
        };
        reading.map_err(LoadError::Faulty)
    }

    fn check(&self, output: &Output) -> Result<Medium, OutputError> {
        encoding(output)?;
        medium_of(&output.destination)
    }

    fn save(&self, document: &Document, output: &Output) -> Result<Vec<Warning>, OutputError> {
        self.write_pattern(document, output, |document, format, out| {
            life_formats::write(document, format, out)
        })
    }

    fn save_all(&self, documents: &[Document], output: &Output) -> Result<(), OutputError> {
        let write = |_: &Document, _, out: &mut dyn Write| {
            let mut each = documents.iter();
            each.try_for_each(|it| {
                life_formats::write(it, OutputFormat::Rle, &mut *out).map(drop)
            })?;
            Ok(Vec::new())
        };
        self.write_pattern(&Document::default(), output, write).map(drop)
    }

    fn save_apgcode(
        &self,
        document: &Document,
        code: &str,
        output: &Output,
    ) -> Result<Vec<Warning>, OutputError> {
        self.write_pattern(document, output, |document, _, out| {
            life_formats::write_apgcode(document, code, out)
        })
    }
}

impl Files {
    fn write_pattern(
        &self,
        document: &Document,
        output: &Output,
        write: impl FnOnce(&Document, OutputFormat, &mut dyn Write) -> Result<Vec<Warning>, WriteError>,
    ) -> Result<Vec<Warning>, OutputError> {
        let encoding = encoding(output)?;
        let destination = &output.destination;
        let mut pending = self.begin(destination)?;
        let document = if pending.is_terminal() {
            Cow::Owned(made_printable(document))
        } else {
            Cow::Borrowed(document)
        };
        let written = encoding.write(&mut pending, |format, out| write(&document, format, out));
        let warnings = written.map_err(|error| match error {
            WriteError::Io(error) => failure(destination, &error),
            error => OutputError::Unsuitable(format!("cannot write {destination}: {error}")),
        })?;
        pending.commit()?;
        Ok(warnings)
    }
}

fn open(path: &Path) -> Result<impl BufRead + use<>, LoadError> {
    life_storage::open(path).map_err(|error| match error.kind() {
        _ if path.is_dir() => LoadError::Folder,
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
fn made_printable(document: &Document) -> Document {
    let mut document = document.clone();
    let about = &mut document.metadata;
    for text in about.name.iter_mut().chain(&mut about.author).chain(&mut about.comments) {
        *text = printable(text);
    }
    document
}

fn encoding(output: &Output) -> Result<Encoding, OutputError> {
    Encoding::of(output.destination.path(), output.format)
        .map_err(|error| OutputError::Failed(error.to_string()))
}
