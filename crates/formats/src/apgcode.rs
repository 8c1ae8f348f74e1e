//! Apgcodes, the names that Catagolue gives to objects: a kind, `_`, and the cells in strips five
//! rows high, a character a column.

mod encode;

use life_domain::{Coordinates, Pattern, PatternBuilder};
use num_bigint::BigUint;

pub use encode::{Limits, shortest};

use crate::ReadError;
use crate::error::Fault;
use crate::findings::Findings;
use crate::limits::MAX_HELD_BYTES;
use crate::syntax::markup;

const STRIP_ROWS: i64 = 5;

/// The name of an object, from its [`shortest`] cells: `xs4_33`, `xp2_7`, `xq4_153`, or one such
/// as `ov_p2` if every phase was oversized.
#[must_use]
pub fn code(period: u64, moves: bool, population: &BigUint, cells: Option<&str>) -> String {
    let kind = match period {
        _ if moves => format!("q{period}"),
        1 => format!("s{population}"),
        _ => format!("p{period}"),
    };
    match cells {
        Some(cells) => format!("x{kind}_{cells}"),
        None => format!("ov_{kind}"),
    }
}

/// Whether the text is meant as an apgcode, even a faulty one or one that holds no cells.
#[must_use]
pub fn looks_like(text: &str) -> bool {
    let Some((prefix, rest)) = text.split_once('_') else { return false };
    let is_numbered = prefix.split_at_checked(2).is_some_and(|(kind, number)| {
        ["xs", "xp", "xq", "yl"].contains(&kind) && number.parse::<u64>().is_ok()
    });
    (is_numbered || prefix == "ov" || prefix == "zz")
        && rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The cells that an apgcode holds, from the origin.
///
/// # Errors
/// When the code is faulty, or is a name that holds no cells.
pub fn decode(code: &str) -> Result<Pattern, ReadError> {
    cells(code, PatternBuilder::within(MAX_HELD_BYTES)).map_err(|fault| fault.located(code, 0))
}

pub(crate) fn is_list(text: &str) -> bool {
    entries(text).next().is_some_and(looks_like)
}

pub(crate) fn read(text: &str, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "apgcode".into();
    for comment in text.lines().map(markup::bare).filter(|line| line.starts_with('#')) {
        if !findings.read_rule_line(comment)? {
            findings.notice_rule_in(comment);
        }
    }
    let mut entries = entries(text);
    let pattern = cells(entries.next().unwrap_or(text), findings.builder())?;
    match entries.next() {
        Some(next) if looks_like(next) => findings.warn_of_second_pattern(),
        Some(next) => {
            let remedy = "Keep the apgcode on one line, with nothing else but `#` comments.";
            return Err(Fault::new("this follows an apgcode, but is not one", remedy).at(next));
        }
        None => {}
    }
    Ok(pattern)
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| !markup::is_fence(line)).map(markup::bare);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn cells(code: &str, mut builder: PatternBuilder) -> Result<Pattern, Fault> {
    let fault = |problem: &str, culprit| {
        Fault::new(problem, "Copy the whole code. One that holds cells looks like xq4_153.")
            .at(culprit)
    };
    let parts = code.split_once('_').filter(|(_, body)| !body.is_empty());
    let Some((prefix, body)) = parts.filter(|_| looks_like(code) && code.starts_with('x')) else {
        return Err(fault("only apgcodes that start with xs, xp or xq hold cells", code));
    };
    let (mut at, mut symbols) = (Coordinates::default(), body.char_indices());
    let value = |symbol: char| symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase());
    while let Some((index, symbol)) = symbols.next() {
        let wrong = || fault("this is not part of an apgcode", &body[index..=index]);
        match (symbol, value(symbol).ok_or_else(wrong)?) {
            ('w', _) => at.x += 2,
            ('x', _) => at.x += 3,
            ('y', _) => {
                let more = symbols.next().and_then(|(_, symbol)| value(symbol));
                at.x += 4 + i64::from(more.ok_or_else(wrong)?);
            }
            ('z', _) => at = Coordinates::new(0, at.y + STRIP_ROWS),
            (_, column) => {
                for y in 0..STRIP_ROWS {
                    builder.add_word(at + Coordinates::new(0, y), (column >> y & 1).into());
                }
                at.x += 1;
            }
        }
    }
    let pattern = builder.finish()?;
    let population = pattern.population();
    if prefix.strip_prefix("xs").is_some_and(|stated| stated != population.to_string()) {
        return Err(fault(&format!("the code holds {population} cells, not this many"), prefix));
    }
    Ok(pattern)
}
