//! What stands in the margins of a grid and is too short to be prose: the labels of its rows and
//! columns, titles and underlines.

use itertools::Itertools;

use super::sizes;
use crate::syntax::fields::{is_among, is_blank, is_punctuation, words};
use crate::syntax::symbols::is_live_mark;

/// What a heading may call the column of row numbers.
const CORNERS: [&str; 3] = ["row", "index", "y"];

/// A heading has at most this many lines.
const MAX_LINES: usize = 4;

/// Takes titles, underlines and sizes off the top and bottom, and returns the lines that give the size.
pub fn remove_lines<'a>(rows: &mut Vec<&'a str>) -> Vec<&'a str> {
    if let [first, middle @ .., last] = &rows[..]
        && first == last
        && !first.contains(char::is_alphanumeric)
        && is_foreign(first, middle)
        && middle.iter().any(|row| row.contains(['.', '0']))
    {
        *rows = middle.to_vec();
    }
    if sizes::ends_with_number(rows) {
        rows.pop();
    }
    let mut size_lines = Vec::new();
    for _ in 0..MAX_LINES {
        size_lines.extend(rows.drain(..sizes::count_above_grid(rows)));
        if rows.len() < 2 || !is_blank(rows[0]) && !is_foreign(rows[0], &rows[1..]) {
            break;
        }
        rows.remove(0);
    }
    if let [rest @ .., last] = &rows[..]
        && !last.contains(char::is_alphanumeric)
        && is_foreign(last, rest)
    {
        rows.pop();
    }
    while rows.pop_if(|row| is_blank(row)).is_some() {}
    size_lines
}

/// Whether the first row is one symbol repeated, and of another length than the rest, which spell
/// out their dead cells and so are all of one length.
pub fn is_underline(rows: &[&str]) -> bool {
    let [first, second, rest @ ..] = rows else { return false };
    let length = |row: &str| row.trim().chars().count();
    let last = |row: &str| row.trim().chars().next_back();
    first.trim().chars().all(|c| Some(c) == last(first) && c.is_ascii_punctuation())
        && length(first) != length(second)
        && rest.iter().all(|row| length(row) == length(second))
        && rest.iter().any(|row| last(row) != last(second))
}

/// Whether a line has labels or an underline, and no symbol of the other rows.
fn is_foreign(line: &str, others: &[&str]) -> bool {
    let symbols = line.chars().filter(|&c| !is_punctuation(c)).take(256).dedup().collect_vec();
    let is_labels = symbols.first().is_some_and(|first| first.is_alphabetic())
        && !symbols.iter().all(|&c| is_live_mark(c))
        && !line.split(is_punctuation).any(|word| word.parse::<f64>().is_ok());
    let is_underline = matches!(symbols[..], ['=' | '-' | '_' | '~']);
    let is_shared = |symbol: char| others.iter().any(|row| row.contains(symbol));
    // Digits may be part of a label, such as `c1`.
    (is_labels || is_underline)
        && !symbols.iter().any(|&symbol| !symbol.is_ascii_digit() && is_shared(symbol))
        && others.iter().any(|row| row.contains(is_live_mark))
}

/// Takes off labels that count the rows, and the labels of the columns if those are the first row.
pub fn remove_row_labels(rows: &mut Vec<&str>, above: Option<&str>) {
    let is_corner = |line: &str| words(line).next().is_some_and(|it| is_among(&CORNERS, it));
    let least = if rows.first().copied().into_iter().chain(above).any(is_corner) { 2 } else { 3 };
    for (heading, start) in [(above, 0), (rows.first().copied(), 1)] {
        let Some(below) = rows.get(start..).filter(|below| !below.is_empty()) else { return };
        let is_indexed = heading.is_some_and(|heading| has_empty_corner(heading, below[0]));
        let parts: Option<(Vec<&str>, Vec<&str>)> = below.iter().map(|it| labelled(it)).collect();
        let Some((labels, cells)) = parts else { continue };
        // A 0 and a 1 may be cells, and two numbers after another may be a place or a state.
        let is_wide = |row: &&str| {
            words(row).nth(2).is_some()
                || words(row).any(|it| it.len() > 2 || it.parse::<u8>().is_err())
        };
        let is_plain = labels.len() >= least
            && labels[0] != "A"
            && cells.iter().any(is_wide)
            && (start == 0 || labels_columns(rows[0]));
        if counts_up(&labels) && (is_indexed || is_plain) {
            *rows = cells;
            return;
        }
    }
}

/// Whether a line labels the columns as a data frame does, with nothing above the index.
fn has_empty_corner(heading: &str, row: &str) -> bool {
    let labels: Vec<&str> = words(heading).collect();
    let are_names =
        labels.iter().all(|it| it.starts_with(char::is_alphabetic)) && labels.iter().all_unique();
    let has_corner = heading.trim_start_matches('"').starts_with([',', ';', '\t'])
        || heading.starts_with(' ') && words(row).count() == labels.len() + 1;
    has_corner && labels.len() > 1 && (counts_up(&labels) || are_names)
}

/// The label at the start of a row, as in `3: `, `C,` or `[3,]`, and the cells after it.
fn labelled(row: &str) -> Option<(&str, &str)> {
    let start = row.trim_start().trim_start_matches(['|', '"', '[', ' ']);
    let (label, rest) =
        start.split_at(start.find(|c: char| !c.is_ascii_digit() && !c.is_ascii_uppercase())?);
    let rest = rest.trim_start_matches(",]").trim_start_matches('"');
    let cells = match rest.trim_start().strip_prefix('|') {
        Some(_) if row.trim_start().starts_with('|') => rest.trim_start(),
        Some(cells) => cells,
        None => rest.strip_prefix([',', ';', '\t', ' ', ':'])?,
    };
    (!label.is_empty()).then_some((label, cells))
}

/// Whether a row has a different label for each column, or is a ruler such as `0123456789012`.
fn labels_columns(row: &str) -> bool {
    match words(row).exactly_one() {
        Ok(ruler) => ruler.starts_with("012") || ruler.starts_with("123"),
        Err(mut labels) => words(row).count() > 2 && labels.all_unique(),
    }
}

/// Whether labels go `0 1 2`, `1 2 3` or `A B C`.
pub fn counts_up(labels: &[&str]) -> bool {
    let from = |first: usize| labels.iter().zip(first..).all(|(label, n)| *label == n.to_string());
    let is_lettered = || labels.iter().zip('A'..).all(|(label, letter)| label.chars().eq([letter]));
    from(0) || from(1) || labels.len() > 2 && is_lettered()
}
