//! Rows that each stand in brackets, on lines that are no whole array.

use lazy_regex::regex_find;

use crate::error::Fault;
use crate::syntax::fields::{CLOSERS, DELIMITERS, OPENERS, has_digit, is_punctuation, words};
use crate::syntax::number;

/// Gives each bracketed row a line of its own, and drops the brackets around them all.
pub fn split_groups(lines: Vec<&str>) -> Result<Vec<&str>, Fault> {
    if !lines.iter().any(|line| line.contains(OPENERS)) {
        return Ok(lines);
    }
    let (mut rows, mut open) = (Vec::new(), Vec::new());
    for line in lines {
        // A remark beside coordinates may hold any bracket.
        let start = line.split(OPENERS).next().unwrap_or(line);
        if number::count(start.split(DELIMITERS).map(str::trim)) > 1
            && line.contains(char::is_alphabetic)
        {
            rows.push(line);
            continue;
        }
        for bracket in line.matches(['[', ']', '{', '}']) {
            if bracket.starts_with(OPENERS) { open.push(bracket) } else { _ = open.pop() }
        }
        let is_unfinished = !line.contains(CLOSERS) && !line.trim_end().ends_with(OPENERS);
        if open.len() > 1 && is_unfinished && has_digit(line) && !line.contains(':') {
            let remedy = "Make the file valid JSON, or put each row on one line.";
            return Err(Fault::new("a row runs over several lines", remedy).at(line.trim()));
        }
        let is_outer =
            line.contains(OPENERS) != line.contains(CLOSERS) && line.chars().all(is_punctuation);
        if !is_outer {
            rows.extend(groups(line).unwrap_or_else(|| vec![line]));
        }
    }
    let Some(bracket) = open.first() else { return Ok(rows) };
    Err(Fault::new("this bracket is never closed", "Copy the whole pattern.").at(bracket))
}

/// The innermost brackets of a line that holds nothing else, bar a name that they are given or
/// the mark of a list's item.
fn groups(line: &str) -> Option<Vec<&str>> {
    let bullet = regex_find!(r"^([-*•]|\d+\.) ", line.trim_start()).unwrap_or_default();
    let mut groups = Vec::new();
    for part in line.trim_start()[bullet.len()..].split_inclusive(CLOSERS) {
        let start = part.rfind(OPENERS).filter(|_| part.ends_with(CLOSERS));
        let (outside, group) = part.split_at(start.unwrap_or(part.len()));
        let is_assignment = groups.is_empty() && outside.contains(OPENERS);
        let is_row = group.matches(',').count() > 1
            || words(group).nth(1).is_some()
            || group.split_whitespace().nth(1).is_some_and(|it| it != "]");
        if !is_assignment && !outside.chars().all(is_punctuation) || !is_row && !group.is_empty() {
            return None;
        }
        groups.extend(start.map(|_| group));
    }
    (!groups.is_empty()).then_some(groups)
}
