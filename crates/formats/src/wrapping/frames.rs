//! Logs that print one generation after another. The first is the pattern.

use itertools::Itertools;

use super::excerpt::Excerpt;
use crate::findings::Findings;
use crate::syntax::fields::{
    DELIMITERS, has_digit, has_digit_above_one, is_among, is_blank, words,
};
use crate::syntax::number;
use crate::syntax::prose::{comment_in, is_prose, is_text};

/// What a heading calls the number of its frame.
const COUNTERS: [&str; 10] =
    ["generation", "gen", "step", "tick", "iteration", "iter", "frame", "round", "turn", "t"];

/// Frames that have no numbered headings must have this many rows to be told from one pattern.
const MIN_ROWS: usize = 3;

/// Drops all that follows the first frame.
pub fn keep_first(excerpt: &mut Excerpt, findings: &mut Findings) {
    let lines = &mut excerpt.lines;
    let Some(end) = second_heading(lines).or_else(|| end_of_repeated_shape(lines)) else { return };
    findings.warn_of_later_generations();
    lines.truncate(end);
    // A heading with no word in it would pass for a row.
    let is_bare = |line: &str| {
        counts_frames(line) && !is_text(line) || ["0", "1"].contains(&line.trim_end_matches(':'))
    };
    let top = lines.iter_mut().take_while(|line| is_bare(line) || !is_row(line));
    top.filter(|line| is_bare(line)).for_each(|line| *line = "");
}

/// Where the first numbered heading between two rows starts.
fn second_heading(lines: &[&str]) -> Option<usize> {
    let is_size = |line: &str| {
        words(line).count() <= 4
            && (has_digit_above_one(line) || line.contains("10") && line.contains(' '))
    };
    let first = lines.iter().take(5).position(|line| counts_frames(line));
    let sizes = first.filter(|&at| lines[..at].iter().all(|line| !is_row(line) || is_size(line)));
    let top = (sizes.unwrap_or(0)..lines.len()).find(|&at| is_row(lines[at]))?;
    // Headings in any language repeat their words, with another number.
    let letters = |line: &str| line.replace(|c: char| !c.is_alphabetic(), "");
    let repeats = |line: &str| {
        has_digit(line)
            && is_prose(line)
            && comment_in(line).is_none()
            && lines[..top].iter().rev().take(4).any(|above| letters(above) == letters(line))
    };
    let bottom = lines.iter().rposition(|line| is_row(line))?;
    let second = (top..bottom).find(|&at| counts_frames(lines[at]) || repeats(lines[at]))?;
    Some(second - usize::from(is_divider_of(lines[second - 1], &lines[top..second - 1])))
}

/// The end of a block of rows, where text, a number or a line sets it off from one of its size.
fn end_of_repeated_shape(lines: &[&str]) -> Option<usize> {
    let is_number = |line: &str| line.len() < MIN_ROWS && has_digit(line) && !line.contains(' ');
    let is_frame_row = |at: usize| is_row(lines[at]) && !is_number(lines[at]);
    let block_from = |start: usize| {
        let top = (start..lines.len()).find(|&at| is_frame_row(at))?;
        Some(top..(top..lines.len()).find(|&at| !is_frame_row(at)).unwrap_or(lines.len()))
    };
    let first = block_from(0)?;
    let second = block_from(first.end)?;
    let (rows, between) = (&lines[first.clone()], &lines[first.end..second.start]);
    let sets_off = |line: &&str| {
        is_number(line) || is_prose(line) && comment_in(line).is_none() || is_divider_of(line, rows)
    };
    let width = rows[0].chars().count();
    let fits = |row: &&str| row.chars().count() == width && !number::is_pair(row);
    let is_alike = rows.len() == second.len() && rows.iter().chain(&lines[second]).all(fits);
    (rows.len() >= MIN_ROWS && is_alike && between.iter().any(sets_off)).then_some(first.end)
}

fn is_row(line: &str) -> bool {
    !is_blank(line) && !is_text(line) && !counts_frames(line) && !is_divider(line)
}

/// Whether a line says `Generation 3`, `t = 3` or `after 3 steps`.
fn counts_frames(line: &str) -> bool {
    if !line.contains(char::is_alphabetic) || !has_digit(line) || line.contains('"') {
        return false;
    }
    let is_counter = |name: &str| {
        is_among(&COUNTERS, name.trim_end_matches('s'))
            && (name.len() > 2 || line.contains(['=', ':']))
    };
    let mut names = line.split(|c: char| !c.is_alphabetic()).filter(|name| !name.is_empty());
    // A comment or a remark in a list may use such a word of one of its parts.
    if comment_in(line).is_some() {
        return names.next().is_some_and(|name| is_counter(name) && !is_among(&["step"], name));
    }
    let is_entry = number::count(words(line).take(2)) == 2
        || number::count(line.split(DELIMITERS).map(str::trim)) > 1;
    !is_entry && names.any(is_counter)
}

fn is_divider(line: &str) -> bool {
    line.trim().len() > 2 && line.trim().chars().all(|c| "-=~_".contains(c))
}

/// Whether a line is drawn under or above the rows, and is not one more row of dead cells.
fn is_divider_of(line: &str, rows: &[&str]) -> bool {
    let mut symbols = rows.iter().filter(|row| is_row(row)).flat_map(|row| row.chars());
    is_divider(line) && !symbols.clone().all_equal() && symbols.all(|c| !line.trim().contains(c))
}
