//! Unwrapping a line at a time, for the formats that have a header and may be of any length.

use super::broken_header::{join_header, may_start_header};
use crate::InputFormat;
use crate::error::Fault;
use crate::findings::Findings;
use crate::syntax::header::{announced_by, is_bare_header};
use crate::syntax::{directive, markup, runs};
use crate::text::Text;

/// Reads up to and including the first line that announces a format, or the format wanted.
pub fn find_header(
    text: &mut Text,
    wanted: Option<InputFormat>,
) -> Result<Option<InputFormat>, Fault> {
    let is_wanted = |format: &InputFormat| wanted.is_none_or(|it| it == *format);
    while let Some(mut line) = text.next_line()? {
        directive::refuse_include(line)?;
        if let Some(lines) = markup::as_displayed(line) {
            text.read_instead(1, &lines);
            continue;
        }
        if is_wanted(&InputFormat::Rle) && may_start_header(line) {
            join_header(text)?;
            line = text.last_line();
        }
        let Some(format) = announced_by(line).filter(is_wanted) else { continue };
        // A labelled pair of coordinates looks like a header, and so may a grid's size.
        if wanted.is_none()
            && format == InputFormat::Rle
            && is_bare_header(line)
            && let Some(next) = text.next_line()?
        {
            if is_bare_header(next) || runs::is_drawn_row(next) {
                return Ok(None);
            }
            text.step_back(1);
        }
        return Ok(Some(format));
    }
    Ok(None)
}

/// Passes each line of a format's body to `read_line`, without markup but with the width of what
/// stood before it, up to the end of the text, the end of a block of code or the next header.
pub fn each_line(
    text: &mut Text,
    findings: &mut Findings,
    mut read_line: impl FnMut(&str, usize, &mut Findings) -> Result<(), Fault>,
) -> Result<(), Fault> {
    text.stream();
    while let Some(line) = text.next_line()? {
        let start = markup::unquoted(line);
        let is_comment = start.starts_with('#');
        if start.starts_with(['#', '[']) && announced_by(line).is_some() {
            findings.warn_of_second_pattern();
            break;
        }
        if is_comment {
            directive::refuse_include(start)?;
        }
        let content = if is_comment { start.trim_end() } else { markup::bare(start) };
        if !content.is_empty() && !markup::is_fence(line) {
            read_line(content, line.len() - start.len(), findings)?;
        }
        if !is_comment && markup::closes_block(line) {
            break;
        }
    }
    skip_rest(text, findings)
}

/// Reads on to the end, where gzip keeps its checksum, and looks out for another pattern.
pub fn skip_rest(text: &mut Text, findings: &mut Findings) -> Result<(), Fault> {
    let mut is_in_rule_file = false;
    while let Some(line) = text.next_line()? {
        if directive::starts_rule_file(line) {
            findings.check_late_rule_file(line)?;
            is_in_rule_file = true;
        }
        if !line.is_empty() && !is_in_rule_file {
            directive::refuse_include(line)?;
            skip_line(line, findings);
        }
    }
    Ok(())
}

/// Looks at text that comes after the pattern.
pub fn skip_line(line: &str, findings: &mut Findings) {
    if announced_by(line).is_some() || runs::ends_body(line) {
        findings.warn_of_second_pattern();
    } else {
        findings.notice_rule_in(line);
    }
}
