//! A rule as people write it: in any notation or by name, with or without a grid.

use std::str::FromStr;
use std::sync::Arc;

use super::map::HexOrder;
use super::{
    Alternating, Generations, Margolus, Marked, Marks, NamedRule, Rule, TwoStateRule, built_in,
    mcell, names, range,
};
use crate::printable::excerpt;
use crate::topology::GridError;
use crate::{Axis, Columns, Edges, Rows, Size, Topology};

/// A rule and the grid that its suffix names.
///
/// ```
/// let spec: life_domain::rule::RuleSpec = "23/36:t30".parse()?;
/// assert_eq!(spec.rule.to_string(), "B36/S23");
/// assert_eq!(spec.topology.unwrap().to_string(), ":T30,30");
/// # Ok::<(), life_domain::rule::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    /// Absent without a suffix. `:T0,0` is the plane.
    pub topology: Option<Topology>,
}

/// Why some text is not a rule that can run here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("{name:?} is not a known rule{}; {}", sought(.places), advice(*.suggestion))]
    Unknown {
        name: String,
        suggestion: Option<&'static str>,
        /// Where its file was sought, such as `in the pattern file`.
        places: Vec<String>,
    },
    #[error("{text:?} is not a rule: {reason}; rules look like {examples}")]
    Malformed { text: String, reason: String, examples: &'static str },
    /// What is wrong with the file that defines it.
    #[error("{0}")]
    File(String),
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("{0} runs only on the plane, a plain torus or a grid with dead edges")]
    Surface(String),
    #[error("{0} needs even sides, so that its cells fit together across a grid")]
    OddSide(String),
    #[error("{0} runs only on a finite grid that wraps or has dead edges, such as :T100,100")]
    NoGrid(String),
}

fn sought(places: &[String]) -> String {
    match places {
        [] => String::new(),
        _ => format!(" (it was sought {}, and among the built-in rules)", places.join(", ")),
    }
}

fn advice(suggestion: Option<&str>) -> String {
    suggestion.map_or_else(
        || "write a rule such as B3/S23, HighLife or WireWorld".into(),
        |name| format!("did you mean {name}?"),
    )
}

/// Reads a rule that needs no file.
impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse(text, |_, _| Ok(None))
    }
}

impl RuleSpec {
    /// Reads a rule. `from_file` is told its text and what that means without any file, and a rule
    /// that it gives wins.
    ///
    /// # Errors
    /// When the text names no rule, or `from_file` fails.
    pub fn parse(
        text: &str,
        from_file: impl FnOnce(&str, Option<&Rule>) -> Result<Option<NamedRule>, RuleError>,
    ) -> Result<Self, RuleError> {
        // A colon before a digit is part of a name, as in `9:43 at Knight`.
        let starts_grid = |at: &usize| !text[at + 1..].starts_with(|it: char| it.is_ascii_digit());
        let (rule, suffix) =
            text.split_at(text.rfind(':').filter(starts_grid).unwrap_or(text.len()));
        let text = rule.trim();
        let own = spelled(text).or_else(|error| match built_in(text) {
            Some(named) => Ok(named.into()),
            None => names::known(text).map_or(Err(error), spelled),
        });
        let rule = match from_file(text, own.as_ref().ok())? {
            Some(named) => named.into(),
            None => own.map_err(|error| with_suggestion(error, text))?,
        };
        let topology = (!suffix.is_empty()).then(|| suffix.parse()).transpose()?;
        let topology = topology.map(|topology| rule.grid_for(topology)).transpose()?;
        Ok(Self { rule, topology })
    }
}

impl Rule {
    /// The surface that this rule runs on when it is given `wanted`. As in Golly, a range rule's
    /// grid has two finite sides, each raised to twice the reach if it is shorter.
    ///
    /// # Errors
    /// When the rule cannot run on a surface of that kind.
    pub fn grid_for(&self, wanted: Topology) -> Result<Topology, RuleError> {
        let name = || excerpt(&self.to_string());
        let has_odd_side =
            [Axis::X, Axis::Y].iter().any(|&it| wanted.length(it).is_some_and(|it| it % 2 != 0));
        let edges = match wanted {
            Topology::Finite { edges: Edges::Dead | Edges::Torus, .. } if self.needs_a_grid() => {
                return Ok(wanted);
            }
            _ if self.needs_a_grid() => return Err(RuleError::NoGrid(name())),
            _ if !matches!(self.first_half(), Self::Range(_) | Self::Margolus(_)) => {
                return Ok(wanted);
            }
            _ if has_odd_side && self.is_counted_from_the_plane() => {
                return Err(RuleError::OddSide(name()));
            }
            Topology::Plane => return Ok(wanted),
            Topology::Finite { edges: edges @ (Edges::Dead | Edges::Torus), .. } => Some(edges),
            Topology::Finite { .. } => None,
            Topology::Strip { .. } if self.is_counted_from_the_plane() => None,
            Topology::Strip { wraps, .. } => Some(if wraps { Edges::Torus } else { Edges::Dead }),
        };
        let length =
            |axis| wanted.length(axis).unwrap_or(0).unsigned_abs().max(2 * self.reach() as u64);
        let size = Size::new(Rows(length(Axis::Y)), Columns(length(Axis::X))).ok();
        let grid = size.zip(edges).map(|(size, edges)| Topology::Finite { size, edges });
        grid.ok_or_else(|| RuleError::Surface(name()))
    }
}

fn with_suggestion(mut error: RuleError, text: &str) -> RuleError {
    if let RuleError::Unknown { suggestion, .. } = &mut error {
        *suggestion = names::suggestion(text, &built_in::NAMES);
    }
    error
}

/// A rule in one of the notations. Marks may follow a name too.
fn spelled(written: &str) -> Result<Rule, RuleError> {
    let text: String = written.split_whitespace().collect();
    let lower = text.to_ascii_lowercase();
    let text = range::respelled(&lower).unwrap_or(text);
    let malformed =
        |examples| move |reason| RuleError::Malformed { text: excerpt(written), reason, examples };
    if let Some(rest) = lower.strip_prefix(mcell::PREFIX) {
        let rule = mcell::parse(&text[text.len() - rest.len()..]);
        return rule.map_err(malformed("MCell/CyclicCA/R1/T3/C3/NM"));
    }
    if let Some((left, right)) = text.split_once('|') {
        let half = |half: &str| spelled(names::known(half).unwrap_or(half));
        let rule = if right.contains('|') {
            Err("only two rules can take turns")
        } else {
            Alternating::new([half(left)?, half(right)?])
        };
        let rule = rule.map_err(String::from).map_err(malformed("B3/S23|B36/S23"))?;
        return Ok(Rule::Alternating(rule.into()));
    }
    if Margolus::looks_like_one(&lower) {
        let examples = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
        return Margolus::parse(&lower).map(Rule::Margolus).map_err(malformed(examples));
    }
    if let Some(rule) = range::parse_triangular(&lower) {
        return Ok(Rule::Range(rule.map_err(malformed("B456/S34L or 34/456/4LE"))?.into()));
    }
    if range::looks_like_one(&text) {
        let rule = range::parse(&text)
            .map_err(malformed("R5,C0,M1,S34..58,B34..45,NM or R2,C3,S2,5-7,B3,9,NN"))?;
        let two_state = rule.nearest_rule().filter(|_| rule.states() == 2);
        return Ok(two_state.map_or_else(|| Rule::Range(Arc::new(rule)), Rule::TwoState));
    }
    if let Some(number) = lower.strip_prefix('w').and_then(|number| number.parse::<u64>().ok()) {
        let number = u8::try_from(number).ok().filter(|number| number % 2 == 0);
        let number = number.ok_or_else(|| "its number is even, from 0 to 254".into());
        return Ok(TwoStateRule::wolfram(number.map_err(malformed("W30 or W110"))?).into());
    }
    if text.parse::<u8>().is_ok_and(|number| number % 2 == 0) {
        let reason = format!("a number alone is ambiguous, and Wolfram's rule is W{text}");
        return Err(malformed("B3/S23 or W30")(reason));
    }
    nearest(&text).map_err(|reason| {
        let starts_with = |letter| {
            lower.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric))
        };
        let is_notation = ['b', 's', 'g'].into_iter().any(starts_with)
            || lower.starts_with("map")
            || lower.contains('/')
            || !lower.contains(char::is_alphabetic);
        if is_notation {
            return malformed("B3/S23, B2-a/S12, B2/S34H or 345/2/4")(reason);
        }
        RuleError::Unknown { name: excerpt(written), suggestion: None, places: Vec::new() }
    })
}

/// A rule of the nearest neighbours, perhaps with marks or with a count of states after it.
fn nearest(text: &str) -> Result<Rule, String> {
    let plain = two_state(text, HexOrder::TwoState);
    if plain.is_ok() {
        return plain.map(Rule::TwoState);
    }
    let lower = text.to_ascii_lowercase();
    for marks in Marks::ALL {
        if let Some(base) = lower.strip_suffix(&marks.suffix().to_lowercase()) {
            let base = if base.is_empty() { "Life" } else { &text[..base.len()] };
            let base = two_state(names::known(base).unwrap_or(base), HexOrder::Reading).or_else(
                |reason| {
                    spelled(base).ok().and_then(|rule| rule.as_two_state().cloned()).ok_or(reason)
                },
            )?;
            let rule = Marked::new(base, marks).map(Rule::Marked);
            return rule.ok_or_else(|| "with marks, B0 needs survival on the highest count".into());
        }
    }
    let Some((base, states)) = split_states(text, &lower) else { return plain.map(Rule::TwoState) };
    let base = two_state(&base, HexOrder::Reading)?;
    match states.parse::<u16>().ok().and_then(|states| u8::try_from(states.checked_sub(1)?).ok()) {
        Some(1) => Ok(base.into()),
        Some(last_state @ 2..) => Ok(Rule::Generations(Generations::new(base, last_state)?)),
        _ => Err("a rule has from 2 to 256 states".into()),
    }
}

fn two_state(text: &str, order: HexOrder) -> Result<TwoStateRule, String> {
    match text.split_at_checked(3) {
        Some((map, data)) if map.eq_ignore_ascii_case("map") => TwoStateRule::from_map(data, order)
            .ok_or_else(|| "MAP takes 86, 22 or 6 characters of base64".into()),
        _ => TwoStateRule::from_halves(&text.to_lowercase()),
    }
}

/// The two-state rule and the count of states in `345/2/4H`, `B2/S345/C4`, `g4b2s345` or `MAP…/4`.
fn split_states<'a>(text: &str, lower: &'a str) -> Option<(String, &'a str)> {
    let is_count = |count: &str| !count.is_empty() && count.bytes().all(|it| it.is_ascii_digit());
    if let Some((count, base)) = lower.strip_prefix('g').and_then(|rest| rest.split_once('b')) {
        return is_count(count).then(|| (format!("b{base}"), count));
    }
    let (base, last) = lower.rsplit_once(['/', '_'])?;
    let last = last.trim_start_matches(['c', 'g']);
    let (count, suffix) = last.split_at(last.strip_suffix(['h', 'v']).unwrap_or(last).len());
    let is_whole = base.contains(['/', '_']) || base.starts_with("map");
    (is_whole && is_count(count)).then(|| (format!("{}{suffix}", &text[..base.len()]), count))
}
