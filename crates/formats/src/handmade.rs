//! Files that people type or export.
//!
//! An [`Outline`] parts the rows from the text around them. The rows make a [`table::Table`] of
//! fields, which is a list of coordinates or else a grid. Where both are likely, neither is taken
//! unless the format was named.

mod alphabet;
mod columns;
mod coordinates;
mod entry;
mod flattened;
mod grid;
mod margins;
mod outline;
mod sizes;
mod table;

use life_domain::Pattern;

use crate::InputFormat;
use crate::error::Fault;
use crate::findings::Findings;
use crate::wrapping::Excerpt;
use outline::Outline;

pub fn read(excerpt: Excerpt, findings: &mut Findings) -> Result<Pattern, Fault> {
    let outline = Outline::of(excerpt, findings)?;
    if findings.options.format != Some(InputFormat::Grid)
        && let Some(list) = coordinates::read(&outline, findings)?
    {
        return Ok(list);
    }
    grid::read(&outline, findings)
}
