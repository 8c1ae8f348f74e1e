//! Scripts for Golly, which build a pattern from parts when they run.

use lazy_regex::regex_is_match;

use crate::error::Fault;

/// Fails on a script, as none of its strings is the whole pattern.
pub fn refuse(text: &str) -> Result<(), Fault> {
    // How Python, Lua and Perl load Golly's functions, and the calls that make cells.
    let is_script = |line: &&str| {
        ["golly", "glife", "gplus", "g.", "g_"].iter().any(|hint| line.contains(hint))
            && !line.starts_with(['#', '!'])
            && (regex_is_match!(
                r"^(import|from)\s+(golly|glife)\b|=\s*golly\s*\(\)|require\W+gplus",
                line
            ) || regex_is_match!(
                r"\b(g[._]|golly\.)(parse|putcells|setcell|setclipstr)\s*\(",
                line
            ))
    };
    let Some(line) = text.lines().map(str::trim).find(is_script) else { return Ok(()) };
    let problem = "this is a script for Golly, which builds its pattern when it runs";
    Err(Fault::new(problem, "Run it in Golly, and save the result as RLE.").at(line))
}
