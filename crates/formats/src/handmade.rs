//! Files that people type or export: grids and lists of coordinates.
//!
//! First the rows are found, in JSON or among titles and prose. Then they are read as pairs of
//! numbers, or split into cells with two symbols. Where two readings are likely, neither is
//! taken unless the format was named.

mod columns;
mod coordinates;
mod grid;
mod heading;
mod json;
mod layout;
mod symbols;
mod table;
mod wrapping;

use life_domain::Pattern;

use crate::InputFormat;
use crate::draft::Draft;
use crate::error::Fault;
use table::Table;

pub fn read(text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
    let lines = wrapping::unwrapped(text, draft);
    let mut table = match json::table(text, &lines, draft)? {
        Some(table) => table,
        None => Table::find(&wrapping::split_groups(lines)?, draft)?,
    };
    if draft.options.format != Some(InputFormat::Grid) {
        columns::keep_pairs(&mut table, draft.options.format.is_some())?;
    }
    let is_list = match draft.options.format {
        Some(format) => format == InputFormat::Coordinates,
        None => coordinates::is_list(&table)?,
    };
    if is_list { coordinates::read(&table, draft) } else { grid::read(&table, draft) }
}

fn no_pattern(culprit: &str) -> Fault {
    Fault::new(
        "this is not a pattern in any known format",
        "Give RLE, plaintext, macrocell, a grid of two symbols such as `.` and `O`, or `x y` pairs.",
    )
    .at(culprit)
}

/// Whether a character stands between or around cells, and is not one.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|│[](){}\"'\u{fe0e}\u{fe0f}".contains(c)
}

fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| byte == b' ')
}
