//! Patterns in files, pipes and devices.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::Path;

use life_analysis::census::tsv;
use life_application::ports::{
    Collection, Destination, LoadError, Medium, Output, OutputError, PatternList, PatternStore,
    PatternStreams, Readings, Source, SystemError, Unsuitable,
};
use life_domain::Document;
use life_domain::printable::printable;
use life_formats::gzip::plain_text;
use life_formats::{OutputFormat, Pieces, ReadOptions, Reading, Warning, WriteError};

use super::{Files, PendingOutput, censuses, check, failure};
use crate::{Encoding, with_rule_folders};

const BUFFER_BYTES: usize = 128 << 10;

impl PatternStreams for Files {
    fn load_each(&self, source: &Source, options: &ReadOptions) -> Result<Readings, LoadError> {
        readings(open(source)?, source, options)
    }

    fn load_collection(
        &self,
        source: &Source,
        options: &ReadOptions,
    ) -> Result<Collection, LoadError> {
        let mut input = open(source)?;
        if !starts_census(&mut input) {
            return readings(input, source, options).map(Collection::Patterns);
        }
        let census = censuses::read(input).map_err(|it| LoadError::BadCensus(it.to_string()))?;
        Ok(Collection::Census(census.into()))
    }

    fn save_each(&self, output: &Output) -> Result<Box<dyn PatternList>, OutputError> {
        let encoding = encoding(output)?;
        let pending = PendingOutput { interrupter: None, ..self.begin(&output.destination)? };
        Ok(Box::new(List { encoding, pending }))
    }
}

fn pieces(input: Box<dyn BufRead>, options: &ReadOptions) -> Result<Pieces, LoadError> {
    Pieces::new(input, options.max_memory).map_err(|it| refused(&it))
}

fn readings(
    input: Box<dyn BufRead>,
    source: &Source,
    options: &ReadOptions,
) -> Result<Readings, LoadError> {
    let options = with_rule_folders(options, path_of(source));
    Ok(Box::new(pieces(input, &options)?.map(move |piece| {
        let bytes = piece.map_err(|it| refused(&it))?;
        life_formats::read(bytes.as_slice(), &options).map_err(LoadError::Faulty)
    })))
}

/// Only the pattern that is asked for is read, so a fault in another does no harm.
fn read_one(
    input: Box<dyn BufRead>,
    index: usize,
    options: &ReadOptions,
) -> Result<Reading, LoadError> {
    let mut count = 0;
    for piece in pieces(input, options)? {
        let bytes = piece.map_err(|it| refused(&it))?;
        if count == index {
            let reading =
                life_formats::read(bytes.as_slice(), options).map_err(LoadError::Faulty)?;
            return Ok(Reading { is_partial: true, ..reading });
        }
        count += 1;
    }
    Err(LoadError::TooFew(count))
}

fn starts_census(input: &mut dyn BufRead) -> bool {
    input.fill_buf().and_then(plain_text).is_ok_and(tsv::is_census)
}

struct List {
    encoding: Encoding,
    pending: PendingOutput,
}

impl PatternList for List {
    fn add(&mut self, document: &Document) -> Result<(), OutputError> {
        let Self { encoding, pending } = self;
        let write = |_, out: &mut dyn Write| life_formats::write(document, OutputFormat::Rle, out);
        let written = encoding.write(pending, write).and_then(|_| Ok(pending.flush()?));
        written.map_err(|error| unwritten(&pending.destination, error))
    }

    fn finish(self: Box<Self>) -> Result<(), OutputError> {
        self.pending.commit()
    }
}

impl PatternStore for Files {
    fn load(&self, source: &Source, options: &ReadOptions) -> Result<Reading, LoadError> {
        let options = with_rule_folders(options, path_of(source));
        let mut input = open(source)?;
        let mut reading = match options.index {
            Some(index) => read_one(input, index, &options)?,
            None if starts_census(&mut input) => return Err(LoadError::IsCensus),
            None => life_formats::read(input, &options).map_err(LoadError::Faulty)?,
        };
        let whole = path_of(source).filter(|_| reading.is_partial);
        reading.document.metadata.part_of = whole.and_then(|path| path.canonicalize().ok());
        Ok(reading)
    }

    fn check(&self, output: &Output) -> Result<Medium, OutputError> {
        encoding(output)?;
        check(&output.destination)
    }

    fn save(&self, document: &Document, output: &Output) -> Result<Vec<Warning>, OutputError> {
        self.write_pattern(document, output, |document, format, out| {
            life_formats::write(document, format, out)
        })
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
        let (encoding, destination) = (encoding(output)?, &output.destination);
        let whole = document.metadata.part_of.as_ref();
        if whole.is_some()
            && whole == destination.path().and_then(|it| it.canonicalize().ok()).as_ref()
        {
            return Err(OutputError::unsuitable(format!(
                "{destination} holds more than was read from it, which would be lost; write another file"
            )));
        }
        let mut pending = self.begin(destination)?;
        let document = if pending.is_terminal() {
            Cow::Owned(made_printable(document))
        } else {
            Cow::Borrowed(document)
        };
        let written = encoding.write(&mut pending, |format, out| write(&document, format, out));
        let warnings = written.map_err(|error| unwritten(destination, error))?;
        pending.commit()?;
        log::info!("wrote {destination}");
        Ok(warnings)
    }
}

fn path_of(source: &Source) -> Option<&Path> {
    if let Source::Path(path) = source { Some(path) } else { None }
}

fn open(source: &Source) -> Result<Box<dyn BufRead>, LoadError> {
    let Some(path) = path_of(source) else {
        return Ok(Box::new(BufReader::with_capacity(BUFFER_BYTES, io::stdin())));
    };
    let opened = File::open(path).and_then(|file| {
        let mut file = BufReader::with_capacity(BUFFER_BYTES, file);
        file.fill_buf().map(drop).map(|()| file)
    });
    match opened {
        Ok(file) => Ok(Box::new(file)),
        // Systems differ in what they say of a folder.
        Err(error) if path.is_dir() => {
            Err(LoadError::System(SystemError { kind: ErrorKind::IsADirectory, ..(&error).into() }))
        }
        Err(error) => Err(refused(&error)),
    }
}

fn refused(error: &io::Error) -> LoadError {
    LoadError::System(error.into())
}

fn unwritten(destination: &Destination, error: WriteError) -> OutputError {
    match error {
        WriteError::Io(error) => failure(destination, &error),
        error => OutputError::Unsuitable(Unsuitable {
            reason: format!("cannot write {destination}: {error}"),
            is_too_large: error.is_too_large(),
            advice: error.advice(),
        }),
    }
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
