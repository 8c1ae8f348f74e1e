//! Putting a header together again after a mail has wrapped it.

use lazy_regex::regex_is_match;
use life_domain::rule::RuleSpec;

use crate::error::Fault;
use crate::syntax::header::{Header, SEARCHED_BYTES};
use crate::syntax::markup;
use crate::syntax::runs::is_body;
use crate::text::Text;

/// As many as a header has words.
const MAX_LINES: usize = 10;

/// Whether a line may hold the start of a header.
pub fn may_start_header(line: &str) -> bool {
    let line = line.trim_end();
    line.len() < SEARCHED_BYTES
        && (line.contains('=') || line.ends_with(['x', 'X']))
        && !markup::unquoted(line).starts_with(['#', '!'])
}

/// If the last line and those below it are one header, makes one line of them.
pub fn join_header(text: &mut Text) -> Result<(), Fault> {
    let mut header = text.last_line().trim_end().to_owned();
    let (mut lines, mut is_above_cells) = (1, false);
    while lines < MAX_LINES
        && let Some(next) = text.next_line()?
    {
        let next = markup::bare(next);
        let Some(longer) = continued(markup::bare(&header), next) else {
            is_above_cells = is_body(next) || next.contains(['$', '!']);
            text.step_back(1);
            break;
        };
        (header, lines) = (longer, lines + 1);
    }
    // Lines such as `x = 3` and `y = 3` may also stand above a grid.
    let is_telling = |it: Header| is_above_cells || it.rule.is_some() || !it.body.is_empty();
    if lines > 1 && Header::find(&header).is_some_and(is_telling) {
        // Empty lines follow it, so that those below keep their numbers.
        text.read_instead(lines, &(header + &"\n".repeat(lines - 1)));
        text.next_line()?;
    } else {
        text.step_back(lines - 1);
    }
    Ok(())
}

/// The header with the next line, if that is part of it.
fn continued(header: &str, next: &str) -> Option<String> {
    if next.is_empty() || next.len() > SEARCHED_BYTES {
        return None;
    }
    let spaced = format!("{header} {next}");
    let Some(rule) = Header::find(header).and_then(|header| header.rule) else {
        let goes_on = regex_is_match!(r"(?i)^([=,]|(y|r|rules?)([=: ]|$))", next);
        return (goes_on || header.ends_with('=')).then_some(spaced);
    };
    let runs = |rule: &str| rule.parse::<RuleSpec>().is_ok();
    let are_cells = is_body(next) && next.contains(['b', 'o', '$', '!']);
    let is_open = rule.is_empty() || header.ends_with(',') && rule.contains(':') || !runs(rule);
    if are_cells || !is_open && !next.starts_with([':', '/', ',']) {
        return None;
    }
    let mut joins = [format!("{header}{next}"), spaced].into_iter();
    joins.find(|it| rule.is_empty() || Header::find(it).and_then(|it| it.rule).is_some_and(runs))
}
