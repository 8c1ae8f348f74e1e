//! Apgcodes, the names that Catagolue gives to objects: a kind, `_`, and the cells in strips five
//! rows high, a character a column. More states take further layers after a `_`, one for each binary
//! digit of lifelib's number for the state.

mod encode;

use life_domain::{Cell, Coordinates, Pattern, PatternBuilder, Rule};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

pub use encode::{Limits, shortest};

use crate::comments::RULE_FILE_MARKER;
use crate::error::Fault;
use crate::findings::Findings;
use crate::limits::MAX_HELD_BYTES;
use crate::numbering::from_lifelib;
use crate::syntax::markup;
use crate::{Advice, ReadError};

const STRIP_ROWS: i64 = 5;

/// Enough for lifelib's numbers of 256 states.
const MAX_LAYERS: usize = 10;

/// What stands before the rule in a census.
const RULE_LABEL: &str = "# rule:";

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

/// The cells that an apgcode of two states holds, from the origin.
///
/// # Errors
/// When the code is faulty, or is a name that holds no cells.
pub fn decode(code: &str) -> Result<Pattern, ReadError> {
    decode_in(code, &Rule::life())
}

/// The same in any rule.
///
/// # Errors
/// Also when its layers make a state that the rule lacks.
pub fn decode_in(code: &str, rule: &Rule) -> Result<Pattern, ReadError> {
    cells(code, rule, PatternBuilder::within(MAX_HELD_BYTES))
        .map_err(|fault| fault.located(code, 0))
}

/// Whether a line of a list says something about the rule of the codes after it.
pub(crate) fn concerns_rule(line: &str) -> bool {
    let is_root = line.starts_with("# root:");
    line.starts_with("#R") || line.starts_with("#r") || line.contains("rule") && !is_root
}

/// Whether it is a line of that rule's file.
pub(crate) fn encloses_rule(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| rest.starts_with(RULE_FILE_MARKER))
}

pub(crate) fn is_list(text: &str) -> bool {
    entries(text).next().is_some_and(looks_like)
}

pub(crate) fn read(text: &str, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "apgcode".into();
    for comment in text.lines().map(markup::bare).filter(|line| line.starts_with('#')) {
        let has_file = !findings.enclosed_rule.is_empty();
        if let Some(name) = comment.strip_prefix(RULE_LABEL).filter(|_| has_file) {
            findings.set_rule(name)?;
        } else if !findings.read_enclosed(&comment[1..]) && !findings.read_rule_line(comment)? {
            findings.notice_rule_in(comment);
        }
    }
    let mut entries = entries(text);
    let code = entries.next().unwrap_or(text);
    let pattern = cells(code, &findings.rule_in_effect(), findings.builder())?;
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

fn fault(problem: &str, culprit: &str) -> Fault {
    Fault::new(problem, "Copy the whole code. One that holds cells looks like xq4_153.").at(culprit)
}

fn cells(code: &str, rule: &Rule, mut builder: PatternBuilder) -> Result<Pattern, Fault> {
    let parts = code.split_once('_').filter(|(_, body)| !body.is_empty());
    let Some((prefix, body)) = parts.filter(|_| looks_like(code) && code.starts_with('x')) else {
        return Err(fault("only apgcodes that start with xs, xp or xq hold cells", code));
    };
    let pattern = if body.contains('_') {
        layers(body, rule)?
    } else {
        read_layer(body, |at| builder.add_word(at, 1))?;
        builder.finish()?
    };
    let population = pattern.population();
    if prefix.strip_prefix("xs").is_some_and(|stated| stated != population.to_string()) {
        return Err(fault(&format!("the code holds {population} cells, not this many"), prefix));
    }
    Ok(pattern)
}

fn layers(body: &str, rule: &Rule) -> Result<Pattern, Fault> {
    let mut numbers = FxHashMap::<_, u32>::default();
    for (digit, layer) in body.split('_').enumerate() {
        if layer.is_empty() || digit == MAX_LAYERS {
            return Err(fault("the code has an empty layer, or too many", body));
        }
        read_layer(layer, |at| *numbers.entry(at).or_default() |= 1 << digit)?;
    }
    let cell = |number| {
        let state = from_lifelib(number, Some(rule)).filter(|&it| (it as usize) < rule.states());
        u8::try_from(state?).ok().map(Cell)
    };
    let cells = numbers.into_iter().map(|(at, number)| Some((at, cell(number)?)));
    cells.collect::<Option<_>>().ok_or_else(|| {
        let problem = format!("the layers of this code make states that {rule} does not have");
        Fault::new(problem, "An apgcode does not say its rule.").advising(Advice::SetRule).at(body)
    })
}

fn read_layer(layer: &str, mut add: impl FnMut(Coordinates)) -> Result<(), Fault> {
    let (mut at, mut symbols) = (Coordinates::default(), layer.char_indices());
    let value = |symbol: char| symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase());
    while let Some((index, symbol)) = symbols.next() {
        let wrong = || fault("this is not part of an apgcode", &layer[index..=index]);
        match (symbol, value(symbol).ok_or_else(wrong)?) {
            ('w', _) => at.x += 2,
            ('x', _) => at.x += 3,
            ('y', _) => {
                let more = symbols.next().and_then(|(_, symbol)| value(symbol));
                at.x += 4 + i64::from(more.ok_or_else(wrong)?);
            }
            ('z', _) => at = Coordinates::new(0, at.y + STRIP_ROWS),
            (_, column) => {
                let rows = (0..STRIP_ROWS).filter(|y| column >> y & 1 == 1);
                rows.for_each(|y| add(at + Coordinates::new(0, y)));
                at.x += 1;
            }
        }
    }
    Ok(())
}
