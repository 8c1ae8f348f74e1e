//! The readers and writers, through the crate's public functions.

mod apgcodes;
mod archives;
mod arrays;
mod coordinates;
mod course_files;
mod grids;
mod junk;
mod macrocell;
mod markup;
mod older_formats;
mod pictures;
mod programs;
mod rle;
mod round_trips;
mod rule_files;
mod rules_in_text;
mod states;
mod text;

use life_domain::drawings::GLIDER;
use life_domain::{Document, Pattern, Position};
use life_formats::{Advice, InputFormat, OutputFormat, ReadOptions, Reading, Warning, read, write};

#[track_caller]
fn reading(input: impl AsRef<[u8]>, options: &ReadOptions) -> Reading {
    let (input, shown) = (input.as_ref(), String::from_utf8_lossy(input.as_ref()));
    read(input, options).unwrap_or_else(|error| panic!("{}\nin:\n{shown}", error.render("file")))
}

#[track_caller]
fn document(input: impl AsRef<[u8]>) -> Document {
    reading(input, &ReadOptions::default()).document
}

fn named(format: InputFormat) -> ReadOptions {
    ReadOptions { format: Some(format), ..ReadOptions::default() }
}

fn placed(picture: &str, x: i64, y: i64) -> Pattern {
    Pattern::drawn(picture).translated(&Position::new(x, y))
}

/// The input has this shape, anywhere, and gets no warning.
#[track_caller]
fn check_shape(input: &str, picture: &str) {
    let Reading { document, warnings, .. } = reading(input, &ReadOptions::default());
    assert_eq!(document.world.pattern.at_origin(), Pattern::drawn(picture).at_origin(), "{input}");
    assert_eq!(warnings, [], "{input}");
}

#[track_caller]
fn check_warning(input: &str, picture: &str, warning: &str) {
    let Reading { document, warnings, .. } = reading(input, &ReadOptions::default());
    assert_eq!(document.world.pattern.at_origin(), Pattern::drawn(picture).at_origin(), "{input}");
    assert!(warnings.iter().any(|it| it.text.contains(warning)), "{warnings:?} for\n{input}");
}

#[track_caller]
fn refusal(input: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    match read(input.as_ref(), options) {
        Ok(reading) => panic!("{reading:?} from\n{}", String::from_utf8_lossy(input.as_ref())),
        Err(error) => error.render("file"),
    }
}

#[track_caller]
fn check_refused(input: impl AsRef<[u8]>, cause: &str) {
    let message = refusal(input, &ReadOptions::default());
    assert!(message.contains(cause), "wanted {cause:?} in:\n{message}");
}

#[track_caller]
fn check_advice(input: &str, advice: Advice) {
    let error = read(input.as_bytes(), &ReadOptions::default()).expect_err(input);
    assert_eq!(error.advice(), Some(advice), "{input}");
}

#[track_caller]
fn written(document: &Document, format: OutputFormat) -> (String, Vec<Warning>) {
    let mut bytes = Vec::new();
    let warnings = write(document, format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings)
}
