//! The numbers and names that tables put on the rows and columns of a grid.

use std::collections::BTreeSet;

use super::coordinates::words;
use super::layout::Layout;

/// What a heading may call the column of row numbers.
const CORNERS: [&str; 3] = ["row", "index", "y"];

/// Takes off a spreadsheet's row of column numbers.
pub fn remove_column_numbers(rows: &mut Vec<&str>, layout: Layout) {
    let (Layout::Delimited(_), [first, _, _, ..]) = (layout, &rows[..]) else { return };
    let labels: Vec<&str> = layout.cells(first).collect();
    if labels.len() > 2 && counts_up(&labels) {
        rows.remove(0);
    }
}

/// Takes off a data frame's row numbers and its heading, which is the first row or the line
/// `above` it, and has an empty corner.
pub fn remove_index(rows: &mut Vec<&str>, above: Option<&str>) {
    let first = rows.first().and_then(|first| indexed_layout(first, &rows[1..]));
    let Some(layout) = first.or_else(|| indexed_layout(above?, rows)) else {
        return remove_row_numbers(rows, above);
    };
    rows.drain(..usize::from(first.is_some()));
    for row in rows {
        let parts = match layout {
            Layout::Delimited(delimiter) => row.split_once(delimiter),
            _ => row.trim_start().split_once(' '),
        };
        *row = parts.map_or("", |(_, cells)| cells);
    }
}

fn indexed_layout(heading: &str, rows: &[&str]) -> Option<Layout> {
    let layout = match heading.trim_start_matches('"').chars().next()? {
        delimiter @ (',' | ';' | '\t') => Layout::Delimited(delimiter),
        ' ' => Layout::Spaced,
        _ => return None,
    };
    let labels: Vec<&str> = layout.cells(heading).skip((layout != Layout::Spaced).into()).collect();
    let numbers: Vec<&str> = rows.iter().filter_map(|row| layout.cells(row).next()).collect();
    let are_names = labels.iter().all(|label| label.starts_with(char::is_alphabetic))
        && labels.iter().collect::<BTreeSet<_>>().len() == labels.len();
    let is_heading = labels.len() > 1 && (counts_up(&labels) || are_names);
    let fits = |row: &&str| layout.cells(row).count() == labels.len() + 1;
    let has_rows = !rows.is_empty() && (layout != Layout::Spaced || rows.iter().all(fits));
    (is_heading && has_rows && counts_up(&numbers)).then_some(layout)
}

/// Takes off numbers that count the rows, with the columns' labels if those are the first row.
fn remove_row_numbers(rows: &mut Vec<&str>, above: Option<&str>) {
    let is_corner = |line: &&str| {
        words(line).next().is_some_and(|it| CORNERS.contains(&it.to_lowercase().as_str()))
    };
    let is_named = rows.first().copied().into_iter().chain(above).any(|line| is_corner(&line));
    for start in 0..=usize::from(rows.first().is_some_and(|first| is_heading(first))) {
        let Some(split) = rows[start..].iter().map(|row| numbered(row)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let (numbers, cells): (Vec<&str>, Vec<&str>) = split.into_iter().unzip();
        // A 0 and a 1 may be cells, and two numbers after another may be a place or a state.
        let is_wide = |row: &&str| {
            words(row).nth(2).is_some()
                || words(row).any(|it| it.len() > 2 || it.parse::<u8>().is_err())
        };
        if numbers.len() > 2 - usize::from(is_named)
            && counts_up(&numbers)
            && cells.iter().any(is_wide)
        {
            *rows = cells;
            return;
        }
    }
}

/// The number at the start of a row, as in `3: `, `3,` or `[3,]`, and the cells after it.
fn numbered(row: &str) -> Option<(&str, &str)> {
    let start = row.trim_start().trim_start_matches(['|', '"', '[', ' ']);
    let (number, rest) = start.split_at(start.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.trim_start_matches(",]").trim_start_matches('"');
    let cells = match rest.trim_start().strip_prefix('|') {
        Some(_) if row.trim_start().starts_with('|') => rest.trim_start(),
        Some(cells) => cells,
        None => rest.strip_prefix([',', ';', '\t', ' ', ':'])?,
    };
    (!number.is_empty()).then_some((number, cells))
}

/// Whether a row has a different label for each column, or is a ruler such as `0123456789012`.
fn is_heading(row: &str) -> bool {
    let labels: Vec<&str> = words(row).collect();
    match labels[..] {
        [ruler] => ruler.starts_with("012") || ruler.starts_with("123"),
        _ => labels.len() > 2 && labels.iter().collect::<BTreeSet<_>>().len() == labels.len(),
    }
}

fn counts_up(labels: &[&str]) -> bool {
    let from = |first: usize| labels.iter().zip(first..).all(|(label, n)| *label == n.to_string());
    let is_lettered = || labels.iter().zip('A'..).all(|(label, letter)| label.chars().eq([letter]));
    from(0) || from(1) || labels.len() > 2 && is_lettered()
}
