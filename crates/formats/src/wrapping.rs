//! Text out of its wrapping: mail quotes, fences, HTML, JSON and a program's
//! string or array, and a log of generations.

mod arrays;
mod brackets;
mod broken_header;
mod excerpt;
mod frames;
mod json;
mod stream;
mod strings;

pub use excerpt::Excerpt;
pub use stream::{each_line, skip_line, skip_rest};

use crate::InputFormat;
use crate::error::Fault;
use crate::findings::Findings;
use crate::syntax::fields::offset_in;
use crate::syntax::{markup, script};
use crate::text::Text;

/// Reads up to and including the pattern's header, if it has one.
pub fn find_header(text: &mut Text, findings: &mut Findings) -> Result<Option<InputFormat>, Fault> {
    let wanted = findings.options.format;
    let announced = stream::find_header(text, wanted)?;
    if wanted.is_none() {
        // A post may show a script in one block of code, and its result in the next.
        let is_end =
            |line: &&str| markup::is_fence(line) || line.contains("[/") || line.contains("</");
        let searched = if announced.is_some() { text.passed() } else { text.whole()? };
        let end = announced.and_then(|_| searched.lines().rev().skip(1).find(is_end));
        script::refuse(&searched[end.map_or(0, |line| offset_in(searched, line))..])?;
    }
    let may_be_quoted = announced.is_none()
        || announced == Some(InputFormat::Rle) && text.last_line().contains(['"', '\'', '\\']);
    if !may_be_quoted || wanted.is_some_and(|it| it != InputFormat::Rle) {
        return Ok(announced);
    }
    match strings::unquoted(text.whole()?, findings) {
        Some(unquoted) => text.replace(unquoted),
        None if announced.is_none() => return Ok(None),
        None => text.rewind(),
    }
    stream::find_header(text, wanted)
}

/// The part of a hand-made file that holds its rows, a row to a line.
pub fn excerpt<'a>(text: &'a str, findings: &mut Findings) -> Result<Excerpt<'a>, Fault> {
    let mut excerpt = Excerpt::of(text, findings);
    frames::keep_first(&mut excerpt, findings);
    if !json::unfold(text, &mut excerpt, findings)? && !arrays::unfold(text, &mut excerpt, findings)
    {
        excerpt.lines = brackets::split_groups(excerpt.lines)?;
    }
    excerpt.aside.iter().for_each(|line| findings.notice_rule_in(line));
    Ok(excerpt)
}
