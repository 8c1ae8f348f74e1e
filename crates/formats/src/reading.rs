//! Telling the format from the content, and reading it.

use std::io::BufRead;

use life_domain::limits::MAX_PACKED_BYTES;
use life_domain::{Document, Pattern, Rule};

use crate::draft::Draft;
use crate::error::Fault;
use crate::text::{Text, markup};
use crate::{Advice, InputFormat, ReadError, Warning};
use crate::{apgcode, handmade, life105, life106, macrocell, mcell, plaintext, rle};

/// What the reader is told beforehand.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// Without one, the content decides.
    pub format: Option<InputFormat>,
    /// The bytes that the cells may take.
    pub max_memory: u64,
    /// Replaces the file's rule, which then need not be known. The file's grid stays.
    pub rule: Option<Rule>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { format: None, max_memory: MAX_PACKED_BYTES, rule: None }
    }
}

/// A document, and how it was arrived at.
#[derive(Clone, Debug)]
pub struct Reading {
    pub document: Document,
    /// The format, symbols, encoding and compression, in words.
    pub how: String,
    pub warnings: Vec<Warning>,
}

/// Reads a pattern in any format, gzipped or not.
///
/// # Errors
/// When the input is no pattern, is damaged or ambiguous, has a rule that cannot run, or passes
/// a limit.
pub fn read(mut input: impl BufRead, options: &ReadOptions) -> Result<Reading, ReadError> {
    read_dynamically(&mut input, options)
}

/// Not generic, so that the readers are compiled and optimised once, here.
fn read_dynamically(input: &mut dyn BufRead, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut text = Text::open(input, options.max_memory)?;
    let mut draft = Draft::new(options);
    let pattern = read_cells(&mut text, &mut draft).map_err(|fault| text.locate(fault))?;
    Ok(draft.finish(pattern, &text.description())?)
}

fn read_cells(text: &mut Text, draft: &mut Draft) -> Result<Pattern, Fault> {
    let announced = find_header(text, draft.options.format)?;
    let format = match announced.or(draft.options.format) {
        Some(format) => Some(format),
        None => guess(text.whole()?),
    };
    if announced.is_none() {
        if text.whole()?.trim().is_empty() {
            return Err(Fault::new("the file is empty", "Check that it was saved or sent whole."));
        }
        text.rewind();
    }
    match format {
        Some(InputFormat::Rle) if announced.is_some() => rle::read(text, draft),
        Some(InputFormat::Rle) => rle::read_headerless(text.whole()?, draft),
        Some(InputFormat::Macrocell) => macrocell::read(text, draft),
        Some(InputFormat::Life105) => life105::read(text, draft),
        Some(InputFormat::Life106) => life106::read(text, draft),
        Some(InputFormat::MCell) => mcell::read(text, draft),
        Some(InputFormat::Apgcode) => apgcode::read(text.whole()?, draft),
        Some(InputFormat::Cells) => plaintext::read(text.whole()?, draft),
        // An RLE's header would pass for a labelled pair, and its cells for a remark.
        Some(InputFormat::Coordinates) if rle::has_body(text.whole()?) => {
            Err(Fault::new("this is an RLE, not a list of coordinates", "")
                .advising(Advice::DetectFormat))
        }
        Some(InputFormat::Grid | InputFormat::Coordinates) | None => {
            handmade::read(text.whole()?, draft)
        }
    }
}

/// Reads up to and including the first line that announces a format, or the format wanted.
fn find_header(text: &mut Text, wanted: Option<InputFormat>) -> Result<Option<InputFormat>, Fault> {
    while let Some(mut line) = text.next_line()? {
        if let Some(lines) = markup::as_displayed(line) {
            text.read_instead(&lines);
            continue;
        }
        if wanted.is_none_or(|want| want == InputFormat::Rle) && rle::may_start_header(line) {
            rle::join_header(text)?;
            line = text.last_line();
        }
        if let Some(format) = announced_by(line).filter(|&it| wanted.is_none_or(|want| want == it))
        {
            // A labelled pair of coordinates looks like a header, and so may a grid's size.
            if format == InputFormat::Rle && wanted.is_none() && rle::is_bare_header(line) {
                let next = text
                    .next_line()?
                    .map(|next| rle::is_bare_header(next) || rle::is_drawn_row(next));
                if next == Some(true) {
                    return Ok(None);
                }
                next.inspect(|_| text.step_back());
            }
            return Ok(Some(format));
        }
    }
    Ok(None)
}

/// The format whose header this line is.
pub(crate) fn announced_by(line: &str) -> Option<InputFormat> {
    let line = markup::unquoted(line);
    let version = || markup::after(line, "#Life").map(str::trim_start).unwrap_or_default();
    match line.as_bytes().first()? {
        b'[' if line.starts_with("[M2]") => Some(InputFormat::Macrocell),
        b'#' if version().starts_with("1.05") => Some(InputFormat::Life105),
        b'#' if version().starts_with("1.06") => Some(InputFormat::Life106),
        b'#' => markup::after(line, "#MCell").map(|_| InputFormat::MCell),
        _ => rle::is_header(line).then_some(InputFormat::Rle),
    }
}

/// The format of text that has no header, unless it is hand-made.
fn guess(text: &str) -> Option<InputFormat> {
    if plaintext::is_plaintext(text) {
        Some(InputFormat::Cells)
    } else if rle::has_body(text) {
        Some(InputFormat::Rle)
    } else if life105::has_block(text) {
        Some(InputFormat::Life105)
    } else {
        apgcode::is_list(text).then_some(InputFormat::Apgcode)
    }
}

/// Passes each line of a format's body to `read_line`, without markup but with the width of what
/// stood before it, up to the end of the text, the end of a block of code or the next header.
pub(crate) fn each_line(
    text: &mut Text,
    draft: &mut Draft,
    mut read_line: impl FnMut(&str, usize, &mut Draft) -> Result<(), Fault>,
) -> Result<(), Fault> {
    text.stream();
    while let Some(line) = text.next_line()? {
        let start = markup::unquoted(line);
        let is_comment = start.starts_with('#');
        if start.starts_with(['#', '[']) && announced_by(line).is_some() {
            draft.warn_of_second_pattern();
            break;
        }
        let content = if is_comment { start.trim_end() } else { markup::bare(start) };
        if !content.is_empty() && !markup::is_fence(line) {
            read_line(content, line.len() - start.len(), draft)?;
        }
        if !is_comment && markup::closes_block(line) {
            break;
        }
    }
    skip_rest(text, draft)
}

/// Reads on to the end, where gzip keeps its checksum, and looks out for another pattern.
pub(crate) fn skip_rest(text: &mut Text, draft: &mut Draft) -> Result<(), Fault> {
    while let Some(line) = text.next_line()? {
        if !line.is_empty() {
            skip_line(line, draft);
        }
    }
    Ok(())
}

/// Looks at text that comes after the pattern.
pub(crate) fn skip_line(line: &str, draft: &mut Draft) {
    if announced_by(line).is_some() || rle::ends_body(line) {
        draft.warn_of_second_pattern();
    } else {
        draft.notice_rule_in(line);
    }
}
