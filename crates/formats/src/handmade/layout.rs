//! How the rows of a grid divide into cells.

use std::iter::repeat_n;

use super::is_blank;
use super::symbols::{is_symbol, tally};

/// The rows that the layout is judged by. One that then does not fit it is an error.
const SAMPLED_ROWS: usize = 100;

const SIDES: [char; 3] = ['|', '│', '║'];
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// As a spreadsheet saves it: a cell may be empty, padded or quoted.
    Delimited(char),
    Spaced,
    Packed,
}

impl Layout {
    pub fn of(rows: &[&str]) -> Self {
        let filled = || rows.iter().copied().filter(|row| !is_blank(row));
        let sample: Vec<&str> = filled().take(SAMPLED_ROWS).collect();
        let mostly = |layout: Self| {
            2 * sample.iter().filter(|row| layout.cells(row).all(is_symbol)).count() > sample.len()
        };
        let is_rectangular = |layout: Self| layout.is_rectangular(&sample);
        let delimiters = [',', ';', '|', '│', '\t'].into_iter();
        let mut used = delimiters.filter(|&it| filled().any(|row| row.contains(it)));
        // Commas can also be the dead cells of a packed grid.
        let are_cells = |layout| {
            layout == Self::Delimited(',')
                && !is_rectangular(layout)
                && is_rectangular(Self::Packed)
        };
        if let Some(delimiter) =
            used.find(|&it| mostly(Self::Delimited(it)) && !are_cells(Self::Delimited(it)))
        {
            return Self::Delimited(delimiter);
        }
        // With one symbol, the spaces are the dead cells, unless it makes a rectangle of digits.
        let is_spaced = match tally(filled().flat_map(|row| Self::Spaced.cells(row)))[..] {
            [(only, _)] => {
                !only.ends_with(|c: char| !c.is_alphanumeric() || "oOxX".contains(c))
                    && is_rectangular(Self::Spaced)
                    && is_rectangular(Self::Packed)
            }
            _ => {
                mostly(Self::Spaced)
                    && tally(filled().flat_map(|row| Self::Packed.cells(row))).len() > 1
            }
        };
        // Alone on its line, `0.00` is four cells and not a number.
        let has_words =
            |row: &&str| row.trim().contains(|c: char| c.is_whitespace() || c.is_alphabetic());
        if is_spaced && mostly(Self::Spaced) && sample.iter().any(has_words) {
            Self::Spaced
        } else {
            Self::Packed
        }
    }

    /// The cells of a row. A space in a packed row is an empty cell.
    pub fn cells<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let plain = |cell: &'a str| {
            cell.trim().trim_matches(['"', '\'']).trim().trim_end_matches(VARIATION_SELECTORS)
        };
        match self {
            Self::Delimited(delimiter) => Box::new(row.split(delimiter).map(plain)),
            Self::Spaced => Box::new(row.split_whitespace().map(plain)),
            Self::Packed => {
                let symbols = row.trim_end().matches(|c| !VARIATION_SELECTORS.contains(&c));
                let cells = symbols.map(str::trim_start);
                if !row.contains('…') {
                    return Box::new(cells);
                }
                // Word processors and phones make one character of three dots.
                Box::new(
                    cells.flat_map(|it| if it == "…" { repeat_n(".", 3) } else { repeat_n(it, 1) }),
                )
            }
        }
    }

    /// Whether the rows that are not blank all have the same number of cells.
    pub fn is_rectangular(self, rows: &[&str]) -> bool {
        let mut widths =
            rows.iter().filter(|row| !is_blank(row)).map(|row| self.cells(row).count());
        let first = widths.next();
        widths.all(|width| Some(width) == first)
    }

    pub fn description(self) -> String {
        match self {
            Self::Delimited('\t') => "separated by tabs".into(),
            Self::Delimited(delimiter) => format!("separated by `{delimiter}`"),
            Self::Spaced => "separated by spaces".into(),
            Self::Packed => "packed".into(),
        }
    }
}

/// Takes the brackets, quotes, drawn sides and closing commas off the rows.
pub fn trim_rows(rows: &mut [&str]) {
    let filled = rows.iter().filter(|row| !is_blank(row)).count();
    let ending = |end| rows.iter().filter(|row| row.trim_end().ends_with(end)).count();
    let terminator = [',', ';'].into_iter().find(|&end| ending(end) >= filled.max(2) - 1);
    let is_walled = |row: &str| {
        row.trim().len() > 1 && row.trim().starts_with(SIDES) && row.trim().ends_with(SIDES)
    };
    let has_sides = rows.iter().all(|row| is_blank(row) || is_walled(row));
    for row in rows {
        let open = terminator.and_then(|end| row.trim_end().strip_suffix(end)).unwrap_or(row);
        // In a spreadsheet's row, a last comma comes before an empty cell.
        let plain = if open.contains([',', ';']) { *row } else { open };
        *row = enclosed(open, has_sides).unwrap_or(plain);
    }
}

fn enclosed(row: &str, has_sides: bool) -> Option<&str> {
    let mut symbols = row.trim().chars();
    let (first, last, inside) = (symbols.next()?, symbols.next_back()?, symbols.as_str());
    match (first, last) {
        ('[', ']') | ('(', ')') | ('{', '}') | ('“', '”') | ('‘', '’') => Some(inside),
        ('"', '"') | ('\'', '\'') if !inside.contains(first) => Some(inside),
        _ => has_sides.then_some(inside),
    }
}
