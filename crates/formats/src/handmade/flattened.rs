//! Data sets that hold a whole board in each row. Such a table is not one grid.

use itertools::Itertools;
use lazy_regex::regex_is_match;

use crate::error::Fault;
use crate::findings::Findings;
use crate::syntax::fields::{has_digit, is_among, words};

/// What the numbered columns of a grid are called, by people, by R and by spreadsheets.
const COLUMN_NAMES: [&str; 7] = ["", "c", "col", "column", "x", "v", "field"];

/// What a heading may call a column that only counts the rows.
const INDEXES: [&str; 7] = ["row", "index", "idx", "id", "y", "unnamed", "y\\x"];

/// Fails on a heading that numbers the cells of a board, as `id,cell_0,…,cell_24` does, or that has
/// other data beside its numbered columns.
pub fn refuse(heading: &str, height: usize) -> Result<(), Fault> {
    let (numbered, others): (Vec<&str>, Vec<&str>) = words(heading).partition(|it| has_digit(it));
    let stem = |label: &str| label.replace(|c: char| !c.is_alphabetic(), "");
    let has_letters = heading.contains(char::is_alphabetic);
    let Some(last) = numbered.last().filter(|_| has_letters) else { return Ok(()) };
    let name = stem(last);
    let count = numbered.iter().filter(|label| stem(label) == name).count();
    let has_two_numbers = regex_is_match!(r"^\D*\d+\D+\d+\D*$", last);
    let has_other_data = others.iter().any(|label| !is_among(&INDEXES, label));
    let is_square = count.isqrt().pow(2) == count;
    let names_boards =
        count >= 16 && height.abs_diff(count) > 1 && others.iter().any(|it| is_among(&["id"], it));
    let is_flattened = !name.is_empty() && (has_two_numbers || has_other_data)
        || is_square && (has_other_data || names_boards || !is_among(&COLUMN_NAMES, &name));
    if count < 9 || numbered.iter().unique().count() < count || !is_flattened {
        return Ok(());
    }
    let problem = format!("each row of this table seems to be a whole board, in {count} columns");
    Err(Fault::unless_a_grid(problem, "Save one board, with a line for each of its rows.")
        .at(heading))
}

/// With no heading, only the shape shows it: a few rows, each as long as a square board has cells.
pub fn warn(width: usize, height: usize, findings: &mut Findings) {
    let side = width.isqrt();
    if side >= 5 && side * side == width && (height <= side || side >= 15 && height != width) {
        findings.warn(&format!(
            "the rows were read as one grid, though each could be a whole {side}x{side} board"
        ));
    }
}
