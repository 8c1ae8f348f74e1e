//! Rows as a table: one separator, chosen once, divides them all into fields.
//!
//! The fields are not stored, as that would take sixteen bytes for each cell of a large grid.

use itertools::Itertools;

use super::alphabet::tally;
use crate::syntax::fields::{DELIMITERS, Separator, filled};
use crate::syntax::symbols::is_symbol;

/// The rows that the separator is judged by. One that then does not fit it is an error.
const SAMPLED_ROWS: usize = 100;

const SIDES: [char; 3] = ['|', '│', '║'];

pub struct Table<'a> {
    pub rows: Vec<&'a str>,
    pub separator: Separator,
}

impl<'a> Table<'a> {
    /// The table whose fields are single cells.
    pub fn of_cells(mut rows: Vec<&'a str>) -> Self {
        trim_rows(&mut rows);
        Self { separator: separator_of_cells(&rows), rows }
    }

    pub fn fields(&self, row: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.separator.split(row)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| self.fields(row).count()).max().unwrap_or(0)
    }

    pub fn is_delimited(&self) -> bool {
        matches!(self.separator, Separator::Delimiter(_))
    }

    pub fn is_packed(&self) -> bool {
        self.separator == Separator::Nothing
    }

    pub fn is_rectangular(&self) -> bool {
        is_even(&self.rows, self.separator)
    }
}

/// Whether the rows that are not blank all have the same number of fields.
fn is_even(rows: &[&str], separator: Separator) -> bool {
    filled(rows).map(|row| separator.split(row).count()).all_equal()
}

fn separator_of_cells(rows: &[&str]) -> Separator {
    use Separator::{Delimiter, Nothing, Spaces};
    let sample: Vec<&str> = filled(rows).take(SAMPLED_ROWS).collect();
    let is_even = |separator| is_even(&sample, separator);
    let gives_cells = |separator: Separator| {
        2 * sample.iter().filter(|row| separator.split(row).all(is_symbol)).count() > sample.len()
    };
    let symbols = |separator: Separator| {
        tally(filled(rows).flat_map(|row| separator.split(row)), str::eq_ignore_ascii_case)
    };

    // Commas can also be the dead cells of a packed grid.
    let is_a_cell = |it| it == ',' && !is_even(Delimiter(it)) && is_even(Nothing);
    let mut used = DELIMITERS.into_iter().filter(|&it| filled(rows).any(|row| row.contains(it)));
    if let Some(delimiter) = used.find(|&it| gives_cells(Delimiter(it)) && !is_a_cell(it)) {
        return Delimiter(delimiter);
    }
    // Alone on its line, `0.00` is four cells and not a number.
    let has_words =
        |row: &&str| row.trim().contains(|c: char| c.is_whitespace() || c.is_alphabetic());
    let is_spaced = gives_cells(Spaces)
        && sample.iter().any(has_words)
        && match symbols(Spaces)[..] {
            // With one symbol, the spaces are the dead cells, unless it makes a rectangle of digits.
            [(only, _)] => {
                only.ends_with(|c: char| c.is_alphanumeric() && !"oOxX".contains(c))
                    && is_even(Spaces)
                    && is_even(Nothing)
            }
            _ => symbols(Nothing).len() > 1,
        };
    if is_spaced { Spaces } else { Nothing }
}

/// Takes the brackets, quotes, drawn sides and closing commas off the rows.
fn trim_rows(rows: &mut [&str]) {
    let height = filled(rows).count();
    let ending = |end| rows.iter().filter(|row| row.trim_end().ends_with(end)).count();
    let terminator = [',', ';'].into_iter().find(|&end| ending(end) >= height.max(2) - 1);
    let is_walled = |row: &str| row.len() > 1 && row.starts_with(SIDES) && row.ends_with(SIDES);
    let has_sides = filled(rows).map(str::trim).all(is_walled);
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
