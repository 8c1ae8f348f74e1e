//! Taking off what mail, posts and pages put around rows.

use std::iter::{from_fn, once};

use itertools::Itertools;
use lazy_regex::regex_is_match;

use crate::findings::Findings;
use crate::syntax::fields::is_blank;
use crate::syntax::markup;
use crate::syntax::prose::is_text;

pub struct Excerpt<'a> {
    /// The rows, perhaps among titles, comments and prose.
    pub lines: Vec<&'a str>,
    /// The text that was set aside to get them.
    pub aside: Vec<&'a str>,
    /// Where every line is known to be a row, as in JSON, what labels the columns.
    pub headings: Option<Vec<&'a str>>,
}

impl<'a> Excerpt<'a> {
    /// The lines without quotation marks and drawn borders: those of the first block of code that has
    /// rows, if there is one. Indentation stays, as spaces may be cells.
    pub fn of(text: &'a str, findings: &mut Findings) -> Self {
        let mut lines: Vec<&str> = text.lines().map(unquoted).collect();
        let mut aside = lines.split_off(signature(&lines).unwrap_or(lines.len()));
        let has_rows = |(_, block): &(_, Vec<&str>)| block.iter().any(|it| is_row(untagged(it)));
        let mut blocks = code_blocks(&lines).filter(has_rows).collect_vec().into_iter();
        if let Some((first, block)) = blocks.next() {
            if blocks.next().is_some() {
                findings.warn_of_second_pattern();
            }
            aside.extend(lines[first + block.len()..].iter().chain(&lines[..=first]));
            lines = block;
        }
        let has_sides = lines.iter().any(|line| line.trim_start().starts_with(['|', '│', '║']));
        let has_dash = |line: &str| line.contains('|') && regex_is_match!(r"-(\D|$)", line);
        let has_dashed_cells =
            lines.iter().any(|it| it.contains('-') && has_dash(it) && !is_border(it));
        let is_drawn = |line: &str| is_border(line) && !(has_dashed_cells && line.contains('|'));
        lines.retain(|line| !(markup::is_fence(line) || has_sides && is_drawn(line)));
        Self { lines: lines.into_iter().map(untagged).collect(), aside, headings: None }
    }
}

/// Whether a line is neither prose nor a word as short as `ok`.
fn is_row(line: &str) -> bool {
    let is_word =
        line.trim().chars().all(char::is_alphabetic) && line.contains(|c| !"bBoOxX ".contains(c));
    !is_blank(line) && !is_word && !is_text(line)
}

/// The lines of each block, and where the first of them is.
fn code_blocks<'a>(lines: &[&'a str]) -> impl Iterator<Item = (usize, Vec<&'a str>)> {
    let mut lines = lines.iter().copied().enumerate();
    from_fn(move || {
        let (at, first) = lines.find_map(|(at, line)| Some((at, markup::opened_block(line)?)))?;
        let below = once(first).chain(lines.by_ref().map(|(_, line)| line));
        Some((at, below.take_while_inclusive(|line| !markup::closes_block(line)).collect()))
    })
}

/// Where a mail's signature starts: at two dashes, between a blank line and a name.
fn signature(lines: &[&str]) -> Option<usize> {
    let is_name = |line: &str| {
        line.matches(|c: char| c.is_alphabetic() && !"oOxX".contains(c)).count() > 1
            && !line.contains("--")
    };
    let is_start = |[above, dashes, name]: &[&str; 3]| {
        is_blank(above) && dashes.trim_end() == "--" && is_name(name)
    };
    Some(lines.array_windows().position(is_start)? + 1)
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn untagged(mut line: &str) -> &str {
    while let Some(rest) = markup::closer(line.trim_end()).unzip().0.or(markup::after_opener(line))
    {
        line = rest;
    }
    line
}

fn is_border(line: &str) -> bool {
    let is_drawing = |c: char| "+-=|: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(is_drawing)
        && (["--", "+-", ":-"].iter().any(|it| line.contains(it)) || line.contains(['=', '─', '═']))
}
