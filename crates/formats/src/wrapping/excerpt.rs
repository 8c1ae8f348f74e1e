//! Taking off what mail, posts and pages put around rows.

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
        let mut blocks = code_blocks(&lines)
            .into_iter()
            .filter(|(_, block)| block.iter().any(|line| is_row(untagged(line))));
        if let Some((first, block)) = blocks.next() {
            if blocks.next().is_some() {
                findings.warn_of_second_pattern();
            }
            aside.extend(lines[first + block.len()..].iter().chain(&lines[..=first]));
            lines = block;
        }
        let has_sides = lines.iter().any(|line| line.trim_start().starts_with(['|', '│', '║']));
        let has_dash =
            |line: &str| line.split('-').skip(1).any(|rest| !rest.starts_with(char::is_numeric));
        let has_dashed_cells =
            lines.iter().any(|line| has_dash(line) && !is_border(line) && line.contains('|'));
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
fn code_blocks<'a>(lines: &[&'a str]) -> Vec<(usize, Vec<&'a str>)> {
    let (mut blocks, mut lines) = (Vec::new(), lines.iter().copied().enumerate());
    while let Some((first, mut line)) =
        lines.find_map(|(at, line)| Some((at, markup::opened_block(line)?)))
    {
        let mut block = vec![line];
        while !markup::closes_block(line)
            && let Some((_, next)) = lines.next()
        {
            line = next;
            block.push(line);
        }
        blocks.push((first, block));
    }
    blocks
}

/// Where a mail's signature starts: at two dashes, between a blank line and a name.
fn signature(lines: &[&str]) -> Option<usize> {
    let is_name = |line: &str| {
        line.matches(|c: char| c.is_alphabetic() && !"oOxX".contains(c)).count() > 1
            && !line.contains("--")
    };
    let mut threes = lines.array_windows();
    let above = threes.position(|[above, dashes, name]| {
        is_blank(above) && dashes.trim_end() == "--" && is_name(name)
    });
    above.map(|above| above + 1)
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn untagged(mut line: &str) -> &str {
    while let Some(rest) = markup::before_closer(line.trim_end()).or(markup::after_opener(line)) {
        line = rest;
    }
    line
}

fn is_border(line: &str) -> bool {
    let is_drawing = |c: char| "+-=|: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(is_drawing)
        && (["--", "+-", ":-"].iter().any(|it| line.contains(it)) || line.contains(['=', '─', '═']))
}
