//! Taking off what mail, posts and programming languages put around rows.

use super::is_separator;
use crate::draft::Draft;
use crate::error::Fault;
use crate::text::markup;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// The lines without quotation marks and drawn borders: those of the first block of code, if
/// there is one. Indentation stays, as spaces may be cells.
pub fn unwrapped<'a>(text: &'a str, draft: &mut Draft) -> Vec<&'a str> {
    let mut lines: Vec<&str> = text.lines().map(unquoted).collect();
    if let Some(first) = lines.iter().position(|line| opens_block(line)) {
        let mut block = lines.split_off(first);
        block[0] = if markup::is_fence(block[0]) { "" } else { block[0].trim_start() };
        let last = block.iter().position(|line| markup::closes_block(line));
        let below = block.split_off(last.map_or(block.len(), |last| last + 1));
        if below.iter().any(|line| opens_block(line)) {
            draft.warn_of_second_pattern();
        }
        lines.iter().chain(&below).for_each(|line| draft.notice_rule_in(line));
        lines = block.into_iter().filter(|line| !markup::is_fence(line)).collect();
    }
    let has_sides = lines.iter().any(|line| line.trim_start().starts_with(['|', '│', '║']));
    let has_dashed_cells =
        lines.iter().any(|line| line.contains('-') && !is_border(line) && line.contains('|'));
    let is_drawn = |line: &str| is_border(line) && !(has_dashed_cells && line.contains('|'));
    lines.into_iter().filter(|line| !(has_sides && is_drawn(line))).map(untagged).collect()
}

/// Gives each bracketed row a line of its own, and drops the brackets around them all.
pub fn split_groups(lines: Vec<&str>) -> Result<Vec<&str>, Fault> {
    if !lines.iter().any(|line| line.contains(OPENERS)) {
        return Ok(lines);
    }
    let (mut rows, mut open) = (Vec::new(), Vec::new());
    for line in lines {
        for bracket in line.matches(['[', ']', '{', '}']) {
            if bracket.starts_with(OPENERS) { open.push(bracket) } else { _ = open.pop() }
        }
        let is_unfinished = !line.contains(CLOSERS) && !line.trim_end().ends_with(OPENERS);
        if open.len() > 1
            && is_unfinished
            && line.contains(|c: char| c.is_ascii_digit())
            && !line.contains(':')
        {
            let advice = "Make the file valid JSON, or put each row on one line.";
            return Err(Fault::new("a row runs over several lines", advice).at(line.trim()));
        }
        let is_outer =
            line.contains(OPENERS) != line.contains(CLOSERS) && line.chars().all(is_separator);
        if !is_outer {
            rows.extend(groups(line).unwrap_or_else(|| vec![line]));
        }
    }
    match open.first() {
        Some(bracket) => {
            Err(Fault::new("this bracket is never closed", "Copy the whole pattern.").at(bracket))
        }
        None => Ok(rows),
    }
}

/// The innermost brackets of a line that holds nothing else, bar a name that they are given.
fn groups(line: &str) -> Option<Vec<&str>> {
    let mut groups = Vec::new();
    for piece in line.split_inclusive(CLOSERS) {
        let start = piece.rfind(OPENERS).filter(|_| piece.ends_with(CLOSERS));
        let (outside, group) = piece.split_at(start.unwrap_or(piece.len()));
        let is_assignment = groups.is_empty() && outside.contains(OPENERS);
        let is_row =
            group.contains(',') || group.split_whitespace().nth(1).is_some_and(|it| it != "]");
        if !is_assignment && !outside.chars().all(is_separator) || !is_row && !group.is_empty() {
            return None;
        }
        groups.extend(start.map(|_| group));
    }
    (!groups.is_empty()).then_some(groups)
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn untagged(mut line: &str) -> &str {
    while let Some(rest) = markup::after_opener(line).or(markup::before_closer(line.trim_end())) {
        line = rest;
    }
    line
}

fn opens_block(line: &str) -> bool {
    let line = line.trim_start();
    markup::is_fence(line) || !line.starts_with('`') && markup::after_opener(line).is_some()
}

fn is_border(line: &str) -> bool {
    let is_drawing = |c: char| "+-=|: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(is_drawing)
        && (line.contains("--") || line.contains("+-") || line.contains(['=', '─', '═']))
}
