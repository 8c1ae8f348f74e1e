//! A census as TSV.

use std::io::{self, Write};

use life_domain::Lattice;

use crate::census::{Census, Coverage, Fill, Find, Indices, Row, Settings};

/// The newest. It is raised only by a change that older releases would misread.
pub const FORMAT: u64 = 2;

pub const COLUMNS: [&str; 5] = ["apgcode", "count", "share", "name", "sample"];

/// # Errors
/// When `out` fails.
pub fn write(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let further = further_settings(&census.settings);
    writeln!(out, "# format: {}", if further.is_empty() { 1 } else { FORMAT })?;
    writeln!(out, "# rule: {}", census.settings.rule)?;
    writeln!(out, "# symmetry: {}", census.settings.symmetry)?;
    for (key, value) in further {
        writeln!(out, "# {key}: {value}")?;
    }
    for (root, Coverage { requested, done }) in &census.roots {
        writeln!(out, "# root: {root}")?;
        writeln!(out, "# requested: {}", Indices::from(requested.clone()))?;
        writeln!(out, "# done: {done}")?;
    }
    writeln!(out, "# checksum: {}", checksum(census))?;
    writeln!(out, "# columns: {}", COLUMNS.join("\t"))?;
    for Row { apgcode, find: Find { count, sample }, share, name } in census.rows() {
        let share = share.map(|share| format!("{share:.12}")).unwrap_or_default();
        writeln!(out, "{apgcode}\t{count}\t{share}\t{}\t{sample}", name.unwrap_or_default())?;
    }
    Ok(())
}

/// Those that format 1 does not have.
fn further_settings(settings: &Settings) -> Vec<(&'static str, String)> {
    let mut further = Vec::new();
    if settings.fill != Fill::default() {
        further.push(("size", settings.fill.size().to_string()));
        further.push(("density", settings.fill.density().to_string()));
    }
    if settings.lattice == Lattice::Hexagonal {
        further.push(("lattice", "hexagonal".into()));
    }
    further
}

/// Covers the facts and not their spelling, so that a file may be saved again, sorted or added to.
/// It leaves out `requested`, shares and names, on which no count depends.
pub fn checksum(census: &Census) -> String {
    let mut crc = crc32fast::Hasher::new();
    crc.update(format!("{}\t{}\n", census.settings.rule, census.settings.symmetry).as_bytes());
    for (key, value) in further_settings(&census.settings) {
        crc.update(format!("{key}\t{value}\n").as_bytes());
    }
    for (root, Coverage { done, .. }) in &census.roots {
        crc.update(format!("{root}\t{done}\n").as_bytes());
    }
    for (apgcode, Find { count, sample }) in &census.finds {
        crc.update(format!("{apgcode}\t{count}\t{sample}\n").as_bytes());
    }
    format!("{:08x}", crc.finalize())
}
