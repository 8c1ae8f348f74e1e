//! Remarks beside coordinates: a column of text, or a comment at the end of a line.

use super::columns::{DELIMITERS, is_among, is_known};
use super::coordinates::{axis, order, words};
use super::symbols::is_word;
use crate::draft::Draft;
use crate::error::{Fault, clipped};
use crate::number;
use crate::text::offset_in;

/// Such a column says nothing about whether a cell is alive, whatever it holds.
const LABELS: [&str; 9] =
    ["remark", "remarks", "note", "notes", "comment", "comments", "description", "name", "label"];

/// Cuts them off the lines.
pub fn remove(lines: &mut [&str], draft: &mut Draft) -> Result<(), Fault> {
    for line in lines.iter_mut() {
        let before = line.split_once(" #").or_else(|| line.split_once(" //")).map(|(pair, _)| pair);
        let is_pair = |it: &&str| words(it).count() == 2 && words(it).all(number::is_integer);
        // In a grid, the mark could be a cell.
        *line =
            before.filter(is_pair).filter(|_| line.contains(char::is_alphabetic)).unwrap_or(line);
    }
    let Some((top, delimiter)) =
        lines.iter().enumerate().find_map(|(at, line)| Some((at, heading_delimiter(line)?)))
    else {
        return Ok(());
    };
    let labels = fields(lines[top], delimiter)?;
    let is_row = |line: &str| line.contains(delimiter) && !line.starts_with('#');
    let rows =
        lines[top + 1..].iter().filter(|line| is_row(line)).map(|line| fields(line, delimiter));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let is_remarks = |at: usize| {
        let label = plain(labels[at]);
        let mut values = rows
            .iter()
            .filter_map(|row| row.get(at))
            .map(|it| plain(it))
            .filter(|it| !it.is_empty());
        is_among(&LABELS, label) || !is_known(label) && !is_axis(label) && values.all(is_free_text)
    };
    let is_kept: Vec<bool> = (0..labels.len()).map(|at| !is_remarks(at)).collect();
    let first = is_kept.iter().position(|&kept| kept).unwrap_or(0);
    let last = is_kept.iter().rposition(|&kept| kept).unwrap_or(0);
    for (at, label) in labels.iter().map(|it| plain(it)).enumerate().filter(|&(at, _)| !is_kept[at])
    {
        if (first..last).contains(&at) {
            let problem = "a column of remarks stands between those that give the cells";
            return Err(Fault::new(problem, "Move it to the end, or remove it.").at(labels[at]));
        } else if !label.is_empty() && !is_among(&LABELS, label) {
            draft.warn(&format!("the column `{}` was ignored", clipped(label)));
        }
    }
    if !is_kept.contains(&false) {
        return Ok(());
    }
    for line in lines[top..].iter_mut().filter(|line| is_row(line)) {
        let row = fields(line, delimiter)?;
        // Commas in a last remark are often left without quotes.
        let is_overlong = row.len() > labels.len()
            && (last + 1 == labels.len()
                || row[last + 1..].iter().any(|it| number::is_integer(plain(it))));
        if is_overlong {
            let problem =
                format!("the heading has {} columns, and this row has more", labels.len());
            return Err(Fault::new(
                problem,
                "Put quotes around a remark that holds the separator.",
            )
            .at(line));
        }
        if let (Some(start), Some(end)) = (row.get(first), row.get(last)) {
            *line = &line[offset_in(line, start)..offset_in(line, end) + end.len()];
        }
    }
    Ok(())
}

/// What separates the columns, if the line names x, y and a few more.
fn heading_delimiter(line: &str) -> Option<char> {
    let line = Some(line)
        .filter(|line| line.contains(char::is_alphabetic) && !line.starts_with(['#', '!']))?;
    DELIMITERS.into_iter().chain(['|']).find(|&delimiter| {
        let labels: Vec<&str> = line.split(delimiter).map(plain).collect();
        let axes: Vec<&str> = labels.iter().copied().filter(|label| is_axis(label)).collect();
        labels.len() > 2
            && axes.try_into().ok().and_then(order).is_some()
            && !line.contains(['(', '[', '{'])
    })
}

fn is_axis(label: &str) -> bool {
    axis(label).is_some()
}

/// Whether a value is neither a number nor a mark or word for a state.
fn is_free_text(value: &str) -> bool {
    value.matches(char::is_alphabetic).count() > 1 && !is_word(value)
}

/// The fields of a row, quotes and all.
fn fields(row: &str, delimiter: char) -> Result<Vec<&str>, Fault> {
    let (mut is_quoted, mut previous) = (false, delimiter);
    let ends_field = |c: char| {
        is_quoted ^= c == '"' && (is_quoted || previous == delimiter || previous == '"');
        previous = c;
        c == delimiter && !is_quoted
    };
    let fields: Vec<&str> = row.split(ends_field).collect();
    if is_quoted {
        let last = fields.last().unwrap_or(&row);
        return Err(Fault::new(
            "this quotation runs over the end of its line",
            "Keep each row on one line.",
        )
        .at(last));
    }
    Ok(fields)
}

fn plain(field: &str) -> &str {
    field.trim().trim_matches('"').trim()
}
