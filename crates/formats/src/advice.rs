//! What a user can ask for to get past a fault or a doubt.
//!
//! The sentences of this crate name no flag, menu or function. Each front end words an [`Advice`]
//! in its own terms, after the sentence, or leaves it out if it has no such setting.

use std::fmt;

use crate::{InputFormat, OutputFormat};

/// A setting that would help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// Name this format, and do not leave it to be detected.
    ReadAs(InputFormat),
    /// Name one of the two formats, [`InputFormat::Grid`] or [`InputFormat::Coordinates`].
    ReadAsGridOrCoordinates,
    /// Name no format: the one named is wrong.
    DetectFormat,
    AllowMoreMemory,
    /// Ask for a rule in place of the file's.
    SetRule,
    /// Ask for a History rule's marks to be left out.
    DropMarks,
    /// Ask for a grid in place of the file's.
    SetGrid,
    /// Ask for this rule and grid when the file that was written is opened.
    OpenWithRule(String),
    WriteAs(OutputFormat),
    /// Take a census as a whole, or pick one of its objects.
    BrowseCensus,
    /// Look at the names of the built-in patterns.
    ListPatterns,
}

/// Something that was guessed or lost, though the reading or writing went through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// A clause with no capital and no full stop.
    pub text: String,
    pub advice: Option<Advice>,
}

impl Warning {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), advice: None }
    }

    pub(crate) fn advising(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
