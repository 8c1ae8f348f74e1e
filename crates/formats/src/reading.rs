//! Telling the format from the content, and reading it.

use std::io::{BufRead, Read};
use std::sync::Arc;

use life_domain::Pattern;

use crate::archive::Unpacked;
use crate::error::Fault;
use crate::findings::{Findings, ReadOptions, Reading};
use crate::limits::max_held_bytes;
use crate::syntax::runs;
use crate::text::{Text, peek};
use crate::{Advice, InputFormat, ReadError};
use crate::{
    apgcode, archive, dblife, handmade, life105, life106, macrocell, mcell, pbm, plaintext, rle,
    wrapping,
};

/// Reads a pattern in any format, which may be gzipped or alone in a zip archive.
///
/// # Errors
/// When the input is no pattern, is damaged or ambiguous, has a rule that cannot run, or passes
/// a limit.
pub fn read(input: impl BufRead, options: &ReadOptions) -> Result<Reading, ReadError> {
    let (start, mut input) = peek(input).map_err(Fault::from)?;
    if !archive::is_zip(&start) {
        return read_text(&mut input, options);
    }
    let is_pattern = |mut bytes: &[u8]| read_text(&mut bytes, options).is_ok();
    let Unpacked { name, bytes, mut rules } =
        archive::only_pattern(input, max_held_bytes(options.max_memory), is_pattern)?;
    rules.folders.clone_from(&options.rule_folders);
    let options = ReadOptions { rule_folders: Some(Arc::new(rules)), ..options.clone() };
    let reading = read_text(&mut &bytes[..], &options).map_err(|error| error.within(&name))?;
    let how = format!("{}; {name} in a zip archive", reading.how);
    Ok(Reading { how, is_partial: true, ..reading })
}

/// The same for text. A program that reads nothing else, as the viewer does, is then spared the
/// code for archives and the tables of encodings.
///
/// # Errors
/// As for [`read`].
pub fn read_str(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    read_opened(Text::of(text, options.max_memory), options)
}

/// Not generic, so that the readers are compiled and optimised once, here.
fn read_text(input: &mut dyn Read, options: &ReadOptions) -> Result<Reading, ReadError> {
    read_opened(Text::open(input, options.max_memory)?, options)
}

fn read_opened(mut text: Text, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut findings = Findings::new(options);
    let pattern = read_cells(&mut text, &mut findings).map_err(|fault| text.locate(fault))?;
    findings.is_partial |= text.is_lossy();
    findings.how += if text.is_gzipped() { "; gzipped" } else { "" };
    Ok(findings.finish(pattern)?)
}

fn read_cells(text: &mut Text, findings: &mut Findings) -> Result<Pattern, Fault> {
    let format = match wrapping::find_header(text, findings)? {
        Some(InputFormat::Rle) => return rle::read(text, findings),
        Some(announced) => Some(announced),
        None if text.whole()?.trim().is_empty() => {
            return Err(Fault::new("the file is empty", "Check that it was saved or sent whole."));
        }
        None => {
            text.rewind();
            let whole = text.whole()?;
            findings.options.format.or_else(|| guess(whole))
        }
    };
    match format {
        None if dblife::is_dblife(text.whole()?) => dblife::read(text.whole()?, findings),
        None if pbm::is_pbm(text.whole()?) => pbm::read(text.whole()?, findings),
        Some(InputFormat::Rle) => rle::read_headerless(text.whole()?, findings),
        Some(InputFormat::Macrocell) => macrocell::read(text, findings),
        Some(InputFormat::Life105) => life105::read(text, findings),
        Some(InputFormat::Life106) => life106::read(text, findings),
        Some(InputFormat::MCell) => mcell::read(text, findings),
        Some(InputFormat::Apgcode) => apgcode::read(text.whole()?, findings),
        Some(InputFormat::Cells) => plaintext::read(text.whole()?, findings),
        // An RLE's header would pass for a labelled pair, and its cells for a remark.
        Some(InputFormat::Coordinates) if runs::has_body(text.whole()?) => {
            Err(Fault::new("this is an RLE, not a list of coordinates", "")
                .advising(Advice::DetectFormat))
        }
        Some(InputFormat::Grid | InputFormat::Coordinates) | None => {
            handmade::read(wrapping::excerpt(text.whole()?, findings)?, findings)
        }
    }
}

/// The format of text that has no header, unless it is hand-made.
fn guess(text: &str) -> Option<InputFormat> {
    if plaintext::is_plaintext(text) {
        Some(InputFormat::Cells)
    } else if dblife::is_dblife(text) {
        None
    } else if runs::has_body(text) {
        Some(InputFormat::Rle)
    } else if life105::has_block(text) {
        Some(InputFormat::Life105)
    } else {
        apgcode::is_list(text).then_some(InputFormat::Apgcode)
    }
}
