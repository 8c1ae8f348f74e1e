//! Arrays as programs spell or print them, in any language: the rows, out of the code around them.

use std::ops::Range;

use super::excerpt::Excerpt;
use crate::findings::Findings;
use crate::syntax::fields::{CLOSERS, OPENERS, is_punctuation, offset_in, words};
use crate::syntax::prose::is_text;
use crate::syntax::symbols::is_symbol;

struct Array<'a> {
    /// In the text, brackets included.
    span: Range<usize>,
    rows: Vec<&'a str>,
    /// Whether each row has brackets of its own.
    is_nested: bool,
}

/// A bracket that is still open.
struct OpenBracket<'a> {
    start: usize,
    /// The groups directly inside it.
    members: Vec<&'a str>,
    /// Whether it holds only innermost groups, and no other values.
    is_plain: bool,
}

/// Replaces the lines with the rows of the first array, under the prose above it, and says whether
/// there was one. There is none if rows stand outside the arrays too.
pub fn unfold<'a>(text: &'a str, excerpt: &mut Excerpt<'a>, findings: &mut Findings) -> bool {
    if memchr::memchr3(b'[', b'(', b'{', text.as_bytes()).is_none() {
        return false;
    }
    let mut arrays = scan(text, &excerpt.lines).unwrap_or_default();
    arrays.retain(|array| !array.rows.iter().all(|row| is_text(row)));
    // Lists of strings, one after another, are rows of cells or pairs of numbers.
    if arrays.len() > 1 {
        arrays.retain(|array| array.is_nested);
    }
    let Some(Array { span, rows, .. }) = arrays.first() else { return false };
    let (mut above, mut aside) = (Vec::new(), Vec::new());
    for &line in excerpt.lines.iter().filter(|line| !line.is_empty()) {
        let (start, end) = (offset_in(text, line), offset_in(text, line) + line.len());
        let next = arrays.partition_point(|array| array.span.end <= start);
        if let Some(array) = arrays.get(next).filter(|array| array.span.start < end) {
            let after = text.get(array.span.end..end).unwrap_or_default();
            if next == 0 && arrays.len() == 1 && goes_on(after) {
                return false;
            }
            aside.extend([text.get(start..array.span.start).unwrap_or_default(), after]);
        } else if is_text(line) {
            if end <= span.start { above.push(line) } else { aside.push(line) }
        } else if !line.contains('=') && line.chars().filter(|&c| !is_punctuation(c)).count() > 1 {
            return false;
        }
    }
    if arrays.len() > 1 {
        findings.warn_of_second_pattern();
    }
    excerpt.lines = [&above[..], &[""], rows].concat();
    excerpt.aside.extend(aside);
    true
}

/// Whether what follows an array could add rows to it.
fn goes_on(after: &str) -> bool {
    let next = after.trim_start_matches(|c| is_punctuation(c) && !OPENERS.contains(&c));
    next.starts_with(|c: char| OPENERS.contains(&c) || c.is_ascii_digit() || "+*".contains(c))
}

/// The arrays in order, unless a bracket is never closed.
fn scan<'a>(text: &'a str, lines: &[&'a str]) -> Option<Vec<Array<'a>>> {
    let (mut arrays, mut open): (Vec<Array>, Vec<OpenBracket>) = (Vec::new(), Vec::new());
    let is_bracket = |c| OPENERS.contains(&c) || CLOSERS.contains(&c);
    for part in lines.iter().flat_map(|line| without_comment(line).split_inclusive(is_bracket)) {
        let end = offset_in(text, part) + part.len();
        if let Some(bracket) = open.last_mut().filter(|bracket| bracket.is_plain) {
            // A row may be made by a call, as in `vec![0, 1]` or `Point(3, 4)`.
            let gap = part.trim_matches(is_punctuation);
            let is_call = part.ends_with(OPENERS)
                && gap.starts_with(char::is_alphabetic)
                && !gap.contains(',');
            bracket.is_plain = gap.is_empty() || is_call;
        }
        if part.ends_with(OPENERS) {
            open.push(OpenBracket { start: end - 1, members: Vec::new(), is_plain: true });
        } else if part.ends_with(CLOSERS)
            && let Some(OpenBracket { start, members, is_plain }) = open.pop()
        {
            let is_nested = !members.is_empty();
            if let Some(outer) = open.last_mut() {
                outer.members.push(&text[start..end]);
                outer.is_plain &= !is_nested;
            }
            let is_row = |row: &&str| row.contains(',') || words(row).nth(1).is_some();
            let rows = if is_nested {
                Some(members).filter(|rows| is_plain && rows.iter().all(is_row))
            } else {
                listed_rows(&text[start + 1..end - 1])
            };
            if let Some(rows) = rows.filter(|rows| rows.len() > 1) {
                arrays.truncate(arrays.partition_point(|inner| inner.span.start < start));
                arrays.push(Array { span: start..end, rows, is_nested });
            }
        }
    }
    open.is_empty().then_some(arrays)
}

/// The rows within one pair of brackets: strings, or cells with `;` between the rows.
fn listed_rows(inside: &str) -> Option<Vec<&str>> {
    let items = |separator| -> Vec<&str> {
        inside.trim_end().trim_end_matches(separator).split(separator).map(str::trim).collect()
    };
    let is_string = |item: &&str| {
        let inside = |quote| item.strip_prefix(quote)?.strip_suffix(quote);
        ['"', '\''].into_iter().any(|quote| inside(quote).is_some_and(|it| !it.contains(quote)))
    };
    let strings = items(',');
    if strings.iter().all(is_string) {
        return strings.iter().any(|row| !is_symbol(&row[1..row.len() - 1])).then_some(strings);
    }
    let rows = items(';');
    rows.iter().all(|row| words(row).nth(1).is_some() && !row.contains('\n')).then_some(rows)
}

/// A line up to a comment that starts it or follows a bracket. Elsewhere `#` may be a cell.
fn without_comment(line: &str) -> &str {
    let has_closer = line.contains(CLOSERS);
    let is_comment = |(code, rest): &(&str, &str)| {
        let code = code.trim_end_matches([' ', '\t', ',', ';']);
        let is_apart = code.is_empty() || code.ends_with(CLOSERS);
        match rest.as_bytes() {
            [b'/', b'/', ..] => is_apart || code.ends_with(OPENERS),
            [b'/', b'*', ..] => {
                is_apart && rest.split_once("*/").is_none_or(|(_, after)| after.trim().is_empty())
            }
            // Clojure opens a set with `#{`.
            [b'/', ..] | [b'#', b'{', ..] => false,
            _ => is_apart || code.ends_with(OPENERS) && !has_closer,
        }
    };
    if !has_closer && !line.contains(OPENERS) && !is_text(line) {
        return line;
    }
    let mut marks = line.match_indices(['#', '/']).map(|(at, _)| line.split_at(at));
    marks.find(is_comment).map_or(line, |(code, _)| code)
}
