//! Scripts for Golly, which build a pattern from parts when they run.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::fields::regex;
use crate::error::Fault;

/// How Python, Lua and Perl load Golly's functions, and the calls that make cells.
static GOLLY: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"^\s*(import|from)\s+(golly|glife)\b|=\s*golly\s*\(\)|require\W+gplus",
        r"|\b(g[._]|golly\.)(parse|putcells|setcell|setclipstr)\s*\(",
    ))
});

/// Fails on a script, as none of its strings is the whole pattern.
pub fn refuse(text: &str) -> Result<(), Fault> {
    let is_script = |line: &&str| {
        ["golly", "glife", "gplus", "g.", "g_"].iter().any(|hint| line.contains(hint))
            && !line.trim_start().starts_with(['#', '!'])
            && GOLLY.is_match(line)
    };
    text.lines().find(is_script).map_or(Ok(()), |line| {
        let remedy = "Run it in Golly, and save the result as RLE.";
        Err(Fault::new("this is a script for Golly, which builds its pattern when it runs", remedy)
            .at(line.trim()))
    })
}
