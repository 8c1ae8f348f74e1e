//! Text out of its wrapping: mail quotes, fences, HTML, JSON and a program's array.

mod arrays;
mod brackets;
mod broken_header;
mod excerpt;
mod json;
mod stream;

pub use excerpt::Excerpt;
pub use stream::{each_line, find_header, skip_line, skip_rest};

use crate::error::Fault;
use crate::findings::Findings;

/// The part of a hand-made file that holds its rows, a row to a line.
pub fn excerpt<'a>(text: &'a str, findings: &mut Findings) -> Result<Excerpt<'a>, Fault> {
    let mut excerpt = Excerpt::of(text, findings);
    if !json::unfold(text, &mut excerpt, findings)? && !arrays::unfold(text, &mut excerpt, findings)
    {
        excerpt.lines = brackets::split_groups(excerpt.lines)?;
    }
    excerpt.aside.iter().for_each(|line| findings.notice_rule_in(line));
    Ok(excerpt)
}
