//! Files that people type or export: grids and lists of coordinates.
//!
//! First the rows are found, in JSON, in an array or among titles and prose. Then they are read as
//! pairs of numbers, or split into cells with two symbols. Where two readings are likely, neither
//! is taken unless the format was named.

mod arrays;
mod brackets;
mod columns;
mod coordinates;
mod grid;
mod heading;
mod json;
mod labels;
mod layout;
mod records;
mod remarks;
mod symbols;
mod table;
mod wrapping;

use life_domain::Pattern;

use crate::InputFormat;
use crate::draft::Draft;
use crate::error::Fault;
use table::Table;

/// The lines that may hold the rows, and the text that was set aside to get them.
struct Excerpt<'a> {
    lines: Vec<&'a str>,
    aside: Vec<&'a str>,
}

pub fn read(text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
    let mut excerpt = wrapping::unwrapped(text, draft);
    let mut table = if let Some(table) = json::table(text, &excerpt.lines, draft)? {
        table
    } else if arrays::unfold(text, &mut excerpt, draft) {
        Table::find(&excerpt.lines, draft)?
    } else {
        if draft.options.format != Some(InputFormat::Grid) {
            remarks::remove(&mut excerpt.lines, draft)?;
        }
        Table::find(&brackets::split_groups(excerpt.lines)?, draft)?
    };
    excerpt.aside.iter().for_each(|line| draft.notice_rule_in(line));
    table.aside = excerpt.aside;
    if draft.options.format != Some(InputFormat::Grid) {
        coordinates::split_only_row(&mut table);
        records::keep_pairs(&mut table)?;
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
