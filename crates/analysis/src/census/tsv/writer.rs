//! A census as TSV.

use std::io::{self, Write};

use life_domain::printable::steers;
use life_domain::{Lattice, Rule};

use crate::census::motions::Motions;
use crate::census::{Census, Coverage, Fill, Find, Indices, Row, Settings};

/// The newest. It is raised only by a change that older releases would misread.
pub const FORMAT: u64 = 3;

/// Before each line of a rule's file, as in a list of apgcodes.
pub const RULE_FILE_MARK: &str = "#@";

/// Those that a reader needs. The period and the speed follow.
pub const COLUMNS: [&str; 5] = ["apgcode", "count", "share", "name", "sample"];

/// # Errors
/// When `out` fails.
pub fn write(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let (Settings { rule, symmetry, .. }, further) = (&census.settings, further_settings(census));
    let format = if rule.as_two_state().is_none() || !symmetry.is_in_format_2() {
        FORMAT
    } else {
        1 + u64::from(!further.is_empty())
    };
    writeln!(out, "# format: {format}")?;
    for line in rule_file(rule) {
        writeln!(out, "{RULE_FILE_MARK}{line}")?;
    }
    writeln!(out, "# rule: {rule}")?;
    writeln!(out, "# symmetry: {symmetry}")?;
    for (key, value) in further {
        writeln!(out, "# {key}: {value}")?;
    }
    for (root, Coverage { requested, done }) in &census.roots {
        writeln!(out, "# root: {root}")?;
        writeln!(out, "# requested: {}", Indices::from(requested.clone()))?;
        writeln!(out, "# done: {done}")?;
    }
    writeln!(out, "# checksum: {}", checksum(census))?;
    writeln!(out, "# columns: {}\tperiod\tspeed", COLUMNS.join("\t"))?;
    let mut motions = Motions::new(rule);
    for row @ Row { apgcode, find: Find { count, sample }, share, name } in census.rows() {
        let share = share.map(|share| format!("{share:.12}")).unwrap_or_default();
        let (name, sample) = (name.unwrap_or_default(), census.sample_text(sample));
        let period = row.period().map(|period| period.to_string()).unwrap_or_default();
        let speed = motions.of(&row).map(|it| it.speed(rule.lattice())).unwrap_or_default();
        writeln!(out, "{apgcode}\t{count}\t{share}\t{name}\t{sample}\t{period}\t{speed}")?;
    }
    Ok(())
}

/// A rule's file goes with its census, which then opens anywhere. No line of it is blank or has a tab.
fn rule_file(rule: &Rule) -> impl Iterator<Item = String> {
    let source = if let Rule::Named(rule) = rule { rule.source() } else { None };
    let lines = source.into_iter().flat_map(|source| source.text.split(['\n', '\r']));
    lines
        .map(|line| line.replace(steers, " ").trim_end().to_owned())
        .filter(|line| !line.is_empty())
}

/// Those that format 1 does not have.
fn further_settings(census: &Census) -> Vec<(&'static str, String)> {
    let (settings, mut further) = (&census.settings, Vec::new());
    if settings.fill != Fill::default() {
        further.push(("size", settings.fill.size().to_string()));
        further.push(("density", settings.fill.density().to_string()));
    }
    if settings.lattice == Lattice::Hexagonal {
        further.push(("lattice", "hexagonal".into()));
    }
    if settings.is_of_a_stream() {
        further.push(("digest", format!("{:016x}", census.digest)));
    }
    further
}

/// Covers the facts and not their spelling, so that a file may be saved again, sorted or added to.
/// It leaves out `requested`, shares, names, periods and speeds, on which no count depends.
pub fn checksum(census: &Census) -> String {
    let mut crc = crc32fast::Hasher::new();
    crc.update(format!("{}\t{}\n", census.settings.rule, census.settings.symmetry).as_bytes());
    rule_file(&census.settings.rule).for_each(|line| crc.update(line.as_bytes()));
    for (key, value) in further_settings(census) {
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
