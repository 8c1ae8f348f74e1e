//! An RLE in a program's string, which may run over several lines or be joined from several parts.

use lazy_regex::{regex_find, regex_is_match};

use crate::findings::Findings;
use crate::syntax::header::Header;
use crate::syntax::{rule_text, runs};

/// What opens and closes a string. The longer first.
const QUOTES: [[&str; 2]; 7] =
    [["\"\"\""; 2], ["'''"; 2], ["\"(", ")\""], ["\""; 2], ["'"; 2], ["`"; 2], ["[[", "]]"]];

/// Each try may read to the end of the text.
const MAX_TRIES: usize = 500;

/// The text with its first such string on lines of its own, as the program would print it.
pub fn unquoted(text: &str, findings: &mut Findings) -> Option<String> {
    let last = text.rfind('!')?;
    let starts = text[..last].match_indices(['"', '\'', '`', '[']).map(|(at, _)| at);
    let may_open = |&at: &usize| {
        let inside = &text[at + 1..text.floor_char_boundary(at + 200)];
        let is_opening = |c: char| c.is_whitespace() || "\"'[(\\".contains(c);
        inside.trim_start_matches(is_opening).starts_with(|c| "0123456789xX#bo$".contains(c))
    };
    let mut tried = 0;
    let (start, (rle, rest)) = starts.filter(may_open).take(MAX_TRIES).find_map(|at| {
        // No later part of strings that were joined in vain starts an RLE.
        let mut rest = text.get(at..).filter(|_| at >= tried)?;
        let found = rle_at(&mut rest);
        tried = text.len() - rest.len();
        Some((at, found?))
    })?;
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let before = &text[line_start..start];
    if before.trim_start().starts_with(['#', '!']) || runs::ends_body(before) {
        return None;
    }
    // The code above is no part of the pattern. Comments, a rule and cells that were left over are.
    let mut unquoted = String::new();
    for line in text[..start].split('\n') {
        let has_cells =
            line.contains('$') && line.contains(['"', '\'', '!']) || runs::is_body(line.trim());
        let is_kept = has_cells || line.starts_with('#') || rule_text::statement(line).is_some();
        findings.notice_rule_in(line);
        unquoted.extend([if is_kept { line } else { "" }, "\n"]);
    }
    if unquoted.ends_with("\n\n") || unquoted == "\n" {
        unquoted.pop();
    }
    Some(format!("{unquoted}{rle}\n{rest}"))
}

/// The RLE in the strings at the start of the text, and what follows them.
/// It leaves `text` at the last string tried.
fn rle_at<'a>(text: &mut &'a str) -> Option<(String, &'a str)> {
    let mut rle = String::new();
    loop {
        let (inside, rest) =
            QUOTES.iter().find_map(|[open, close]| text.strip_prefix(open)?.split_once(close))?;
        let part =
            ["\\r", "\\n", "\\\n"].iter().fold(inside.to_owned(), |it, end| it.replace(end, "\n"));
        if !part.lines().map(str::trim).all(is_rle_line) {
            return None;
        }
        rle += &part;
        if part.lines().map(str::trim).any(|line| line.ends_with('!') && !line.starts_with('#')) {
            return rle.contains(['$', '=']).then_some((rle, rest));
        }
        rle.push('\n');
        *text = after_joint(rest);
    }
}

fn is_rle_line(line: &str) -> bool {
    let has_states = || line.contains(['$', '!']) && regex_is_match!(r"^[\dA-Z.$!]+$", line);
    line.is_empty()
        || line.starts_with('#')
        || runs::is_body(line)
        || Header::find(line).is_some()
        || has_states()
}

/// Skips what joins two strings: spaces, an operator, a comma or a comment.
fn after_joint(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_whitespace() || "+.,&\\".contains(c));
    let comment = regex_find!(r"^(//|#|--).*\n", rest).unwrap_or_default();
    rest[comment.len()..].trim_start_matches(|c: char| c.is_whitespace() || c == '+')
}
