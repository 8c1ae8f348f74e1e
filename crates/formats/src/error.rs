//! Why a pattern could not be read or written.

use std::io;

use life_domain::TooLarge;
use life_domain::printable::{inline, steers};
use unicode_width::UnicodeWidthStr;

use crate::{Advice, InputFormat, OutputFormat};

/// Characters shown on each side of a fault.
const CONTEXT: usize = 36;

/// What a failed read is down to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    #[default]
    Content,
    Limit,
    Io(io::ErrorKind),
}

/// A fault in a file, with its place where it has one.
#[derive(Debug, thiserror::Error)]
#[error("{fault}")]
pub struct ReadError {
    pub cause: Cause,
    fault: Box<Fault>,
    /// The line and column, as the message starts with them.
    place: String,
    /// The text around the fault, and a line that points at it.
    excerpt: String,
}

impl ReadError {
    /// The setting that would help, for the front end to word after [`Self::render`].
    #[must_use]
    pub fn advice(&self) -> Option<Advice> {
        self.fault.advice.clone()
    }

    /// Says which file of an archive the fault is in.
    pub(crate) fn within(mut self, name: &str) -> Self {
        self.fault.problem = format!("{} (in {name})", self.fault.problem);
        self
    }

    /// The whole message: the file, the place, the text pointed at and what to do.
    #[must_use]
    pub fn render(&self, file_name: &str) -> String {
        let Self { fault, place, excerpt, .. } = self;
        let (name, problem) = (inline(file_name), harmless(&fault.problem));
        format!("{name}: {place}{problem}\n{excerpt}{}", fault.remedy).trim_end().to_owned()
    }
}

/// A fault on its way up. It knows its text by address, so the readers pass plain slices around
/// and nobody counts lines or columns until something is wrong.
#[derive(Debug, Default, thiserror::Error)]
#[error("{problem}")]
pub(crate) struct Fault {
    cause: Cause,
    problem: String,
    remedy: &'static str,
    advice: Option<Advice>,
    address: usize,
    length: usize,
}

impl Fault {
    pub fn new(problem: impl Into<String>, remedy: &'static str) -> Self {
        Self { problem: problem.into(), remedy, ..Self::default() }
    }

    pub fn past_limit(problem: impl Into<String>, remedy: &'static str) -> Self {
        Self { cause: Cause::Limit, ..Self::new(problem, remedy) }
    }

    /// A doubt that goes away if the text is named a grid, and so taken literally.
    pub fn unless_a_grid(problem: impl Into<String>, remedy: &'static str) -> Self {
        Self::new(problem, remedy).advising(Advice::ReadAs(InputFormat::Grid))
    }

    pub fn no_pattern() -> Self {
        Self::new(
            "this is not a pattern in any known format",
            "Give RLE, plaintext, macrocell, a grid of two symbols such as `.` and `O`, or `x y` pairs.",
        )
    }

    pub fn advising(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// Points at a slice of the text being read.
    pub fn at(self, culprit: &str) -> Self {
        Self { address: culprit.as_ptr().addr(), length: culprit.len(), ..self }
    }

    /// Finds the place in `text`, which follows `lines_before` other lines.
    pub fn located(self, text: &str, lines_before: usize) -> ReadError {
        let offset = self.address.checked_sub(text.as_ptr().addr());
        let Some((above, rest)) = offset.and_then(|offset| text.split_at_checked(offset)) else {
            return self.into();
        };
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (culprit, after) = rest.split_at(rest.floor_char_boundary(self.length));
        let line = lines_before + above.matches('\n').count() + 1;
        let column = before.chars().count() + 1;
        let hidden = column.saturating_sub(CONTEXT + 1);
        let shown = harmless(&before.chars().skip(hidden).collect::<String>());
        let before = if hidden > 0 { format!("…{shown}") } else { shown };
        let (culprit, after) = (clipped(culprit), clipped(after));
        let pointer = " ".repeat(before.width()) + &"^".repeat(culprit.width().max(1));
        let excerpt = format!("    {before}{culprit}{after}\n    {pointer}\n");
        ReadError { place: format!("line {line}, column {column}: "), excerpt, ..self.into() }
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self {
            cause: fault.cause,
            fault: fault.into(),
            place: String::new(),
            excerpt: String::new(),
        }
    }
}

impl From<TooLarge> for Fault {
    fn from(limit: TooLarge) -> Self {
        Self::past_limit(limit.to_string(), "A macrocell (.mc) file may need less memory.")
            .advising(Advice::AllowMoreMemory)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        error.downcast().unwrap_or_else(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => {
                Self::new(format!("the data is damaged or cut short: {error}"), "Get a fresh copy.")
            }
            kind => {
                Self { cause: Cause::Io(kind), ..Self::new(format!("cannot be read: {error}"), "") }
            }
        })
    }
}

/// The start of some text, safe to print.
pub(crate) fn clipped(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((end, _)) => harmless(&text[..end]) + "…",
        None => harmless(text),
    }
}

/// Text that can neither steer a terminal nor reorder what follows it.
fn harmless(text: &str) -> String {
    text.replace('\t', " ").replace(steers, "\u{fffd}")
}

/// Why a pattern was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// Found before anything is written.
    #[error(
        "the pattern is too large to write as {}, which stops at about {} GiB; write a macrocell (.mc) file",
        .0.name(),
        crate::limits::MAX_OUTPUT_BYTES >> 30
    )]
    TooLarge(OutputFormat),
    /// Found before anything is written.
    #[error("{} holds no cell that is more than 2^60 from its origin; write a macrocell (.mc) file", .0.name())]
    TooFar(OutputFormat),
    /// Found before anything is written.
    #[error("{} holds only dead and live cells, and this pattern has more states; write RLE or macrocell", .format.name())]
    TwoStatesOnly { format: OutputFormat, are_marks: bool },
    /// Found before anything is written.
    #[error("{0}")]
    Unrepresentable(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl WriteError {
    #[must_use]
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::TooLarge(_) | Self::TooFar(_))
    }

    /// A setting that would help, besides what the message says.
    #[must_use]
    pub fn advice(&self) -> Option<Advice> {
        matches!(self, Self::TwoStatesOnly { are_marks: true, .. }).then_some(Advice::DropMarks)
    }
}
