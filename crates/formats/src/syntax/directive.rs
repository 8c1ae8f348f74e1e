//! The `#` lines that are not comments.

use super::{number, rule_text};
use crate::error::{Fault, clipped};

/// The key and the value of what follows a `#`. Golly needs no space between them, as in
/// `#RB36/S23`, `#G12` and `#P-1 2`.
pub fn split(line: &str) -> (&str, &str) {
    let joined = line.split_at_checked(1).filter(|&(key, value)| match key {
        "R" | "r" if rule_text::is_spelled_rule(value) => true,
        "R" | "P" => number::pair(value).is_ok(),
        "G" | "g" => number::is_integer(value),
        _ => false,
    });
    joined.or_else(|| line.split_once([' ', '\t'])).unwrap_or((line, ""))
}

/// Fails on Xlife's `#I name x y`, which places the pattern of another file.
pub fn refuse_include(line: &str) -> Result<(), Fault> {
    if !line.starts_with("#I ") && !line.starts_with("#I\t") {
        return Ok(());
    }
    let mut fields = line.split_whitespace().skip(1).take(8);
    // A sentence may start with `I` too.
    let is_placed = fields.clone().count() != 2 && fields.clone().skip(1).all(number::is_integer);
    let Some(name) = fields.next().filter(|_| is_placed).map(clipped) else { return Ok(()) };
    let problem =
        format!("Xlife's #I brings in another pattern, `{name}`, so these cells are only a part");
    Err(Fault::new(problem, "Open the file in Xlife, and save the whole pattern as RLE.").at(line))
}

/// Whether a line is the first of a rule file, which may follow the cells of an RLE.
pub fn starts_rule_file(line: &str) -> bool {
    line.trim_start().starts_with("@RULE")
}
