//! Lists of live cells.

use itertools::Itertools;
use life_domain::{Axis, Pattern};

use super::columns::Columns;
use super::entry::Entry;
use super::outline::Outline;
use super::sizes;
use crate::Advice;
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::syntax::fields::{
    DELIMITERS, OPENERS, Separator, has_digit, has_digit_above_one, is_among, words,
};
use crate::syntax::prose::is_prose;
use crate::syntax::{labels, number};

/// The entries, and the axis that comes first in those that do not say.
type List<'a> = (Vec<Entry<'a>>, Axis);

/// The cells listed, unless the rows are not a list.
pub fn read(outline: &Outline, findings: &mut Findings) -> Result<Option<Pattern>, Fault> {
    let mut rows = outline.rows.clone();
    rows.retain(|row| words(row).next().is_some());
    let list = match named_columns(outline, &rows, findings)? {
        None => pairs(outline, split_only_row(rows), findings)?,
        list => list,
    };
    let Some((entries, first)) = list else { return Ok(None) };
    findings.how = format!("coordinates, {} first", if first == Axis::X { "x" } else { "y" });
    let mut builder = findings.builder();
    for entry in entries {
        entry.live_cell(first)?.into_iter().for_each(|at| builder.add_word(at, 1));
    }
    let pattern = builder.finish()?;
    if pattern.is_empty() {
        findings.warn("the list has no live cells");
    }
    Ok(Some(pattern))
}

/// The list under a heading, in the first row or just above it, that names more than x and y.
fn named_columns<'a>(
    outline: &Outline<'a>,
    rows: &[&'a str],
    findings: &mut Findings,
) -> Result<Option<List<'a>>, Fault> {
    let prose = outline.above.iter().rfind(|line| is_prose(line) && !line.starts_with('#'));
    let above = outline.above.last().into_iter().chain(prose).map(|heading| (heading, rows));
    for (heading, rows) in rows.split_first().into_iter().chain(above) {
        if let Some(columns) = Columns::under(heading, rows)? {
            if findings.options.format.is_none() && columns.could_be_a_grid() {
                return Err(list_or_grid(heading));
            }
            outline.check_touching(|line| line != *heading && resembles_entry(line, rows))?;
            return Ok(Some((columns.entries(findings)?, columns.first)));
        }
    }
    Ok(None)
}

/// The list in rows that each hold one pair.
fn pairs<'a>(
    outline: &Outline<'a>,
    mut rows: Vec<&'a str>,
    findings: &mut Findings,
) -> Result<Option<List<'a>>, Fault> {
    let label_row = rows.first().copied().filter(|row| !has_digit(row));
    rows.drain(..usize::from(label_row.is_some()));
    let skipped = sizes::remove_from_list(&mut rows);
    let mut headings = outline.above.iter().chain(&label_row).rev();
    let named = headings.find_map(|line| labels::named_order(line));
    if findings.options.format.is_none() && !is_list(&rows, named.is_some())? {
        return Ok(None);
    }
    let first = named.unwrap_or_else(|| guess_order(outline, label_row, findings));
    outline.check_touching(|line| resembles_entry(line, &rows))?;
    let entry = |row: &&'a str| Entry::of(row).ok_or_else(|| number::not_a_pair(row.trim()));
    let entries = rows.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
    if let Some(numbers) = skipped {
        findings.warn(&format!("the numbers above the list, `{numbers}`, were not read as cells"));
    }
    if findings.options.format.is_none() {
        let heading = label_row.or(outline.above.last().copied());
        let has_heading =
            heading.is_some_and(|line| !has_digit(line) && labels::named_order(line).is_some());
        sizes::refuse_doubtful_pairs(&rows, &entries, has_heading)?;
    }
    Ok(Some((entries, first)))
}

/// Divides an only row such as `3,4 5,6 7,8` into its pairs.
fn split_only_row(rows: Vec<&str>) -> Vec<&str> {
    // With only 0 and 1 it may be a grid, and two pairs may be two numbers with decimal commas.
    let [row] = rows[..] else { return rows };
    let parts = |it| Separator::Delimiter(it).split(row).filter(|part| !part.is_empty()).collect();
    let are_pairs =
        |parts: &Vec<&str>| parts.len() > 2 && parts.iter().all(|it| Entry::of(it).is_some());
    let pairs = [';', ',', ' '].into_iter().map(parts).find(are_pairs);
    pairs.filter(|_| has_digit_above_one(row)).unwrap_or(rows)
}

/// Whether the rows are pairs, and not a grid that happens to be two cells wide.
fn is_list(rows: &[&str], names_axes: bool) -> Result<bool, Fault> {
    let pairs = rows.iter().filter(|row| number::is_pair(row) || Entry::of(row).is_some());
    if 2 * pairs.count() <= rows.len() {
        return Ok(rows.is_empty() && names_axes);
    }
    // The first row may give the size of a grid.
    let is_size = Entry::of(rows[0]).is_some_and(|Entry { numbers, .. }| {
        numbers.contains(&"2") && numbers.contains(&(rows.len() - 1).to_string().as_str())
    });
    let cells = &rows[usize::from(is_size)..];
    let is_two_cells = |row: &&str| words(row).all(|word| ["0", "1", "0.0", "1.0"].contains(&word));
    if names_axes || cells.is_empty() || !cells.iter().all(is_two_cells) {
        let numbers = || rows.iter().flat_map(|row| words(row));
        let are_packed_cells = numbers().all(|word| word.chars().all(|c| "01".contains(c)))
            && numbers().any(|word| word.len() > 2 && word.starts_with('0'));
        return Ok(!are_packed_cells);
    }
    if !cells.iter().map(|row| words(row).collect_vec()).all_unique() {
        return Ok(false);
    }
    cells[0].trim_start().starts_with('(').then_some(true).ok_or_else(|| list_or_grid(rows[0]))
}

fn list_or_grid(row: &str) -> Fault {
    let problem = "this could be a grid two cells wide, or a list of x and y";
    Fault::new(problem, "A first line `x,y` makes it a list.")
        .advising(Advice::ReadAsGridOrCoordinates)
        .at(row)
}

/// The first axis where no heading names it: x, unless the text around the list says otherwise.
fn guess_order(outline: &Outline, label_row: Option<&str>, findings: &mut Findings) -> Axis {
    let caption = outline.aside.iter().rev().find_map(|line| labels::adjacent_order(line));
    let heading =
        label_row.or(outline.touching.first().copied().filter(|it| outline.above.contains(it)));
    let has_two_labels = |line: &&str| {
        let is_used = |it| outline.rows.last().is_some_and(|row| row.contains(it));
        let labels = |it| Separator::Delimiter(it).split(line).filter(|it| !it.is_empty()).count();
        DELIMITERS.into_iter().any(|it| is_used(it) && labels(it) == 2)
            || label_row.is_some() && words(line).count() == 2
    };
    match (caption, heading.filter(has_two_labels)) {
        (Some(Axis::Y), _) => findings.warn(
            "y was read first, as the text around the list seems to say; a heading settles it",
        ),
        (None, Some(line)) => findings.warn(&format!(
            "the columns `{}` were read as x and y; name them `y,x` if y is first",
            clipped(line.trim())
        )),
        _ => {}
    }
    caption.unwrap_or(Axis::X)
}

/// Whether a line of prose may be a damaged row of the list.
fn resembles_entry(line: &str, rows: &[&str]) -> bool {
    let opener = |line: &str| line.trim_start().chars().next().filter(|it| OPENERS.contains(it));
    let second = line.split_once(DELIMITERS).filter(|(first, _)| !first.contains(' '));
    // As in `100 generations` or `20 # rows`.
    let units = ["generations", "steps", "iterations", "rows", "columns", "cols"];
    let has_unit = words(line).any(|word| is_among(&units, word));
    let is_coordinate = |it| number::is_integer(it) && it != rows.len().to_string() && !has_unit;
    has_digit(line)
        && opener(line).is_some()
        && opener(line) == rows.first().and_then(|row| opener(row))
        || words(line).next().is_some_and(is_coordinate)
        || second.is_some_and(|(_, second)| number::is_integer(second))
}
