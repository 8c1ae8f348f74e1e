//! A rule as people write it: in any notation or by name, with or without a grid.

use std::str::FromStr;

use super::{Rule, families, map, names, notation};
use crate::Topology;
use crate::printable::excerpt;
use crate::topology::GridError;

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
    #[error(
        "{0:?} is a Generations rule, which has more than two states; only two-state rules run"
    )]
    Generations(String),
    #[error(
        "{0:?} is a Larger than Life rule, which has a wider neighbourhood; only rules of the nearest neighbours run"
    )]
    LargerThanLife(String),
    #[error(
        "{0:?} is not a known rule, and rule tables do not run; write a two-state rule, such as B3/S23 or HighLife"
    )]
    Unknown(String),
    #[error("{text:?} is not a rule: {reason}; rules look like B3/S23, B2-a/S12 or B2/S34H")]
    Malformed { text: String, reason: String },
    #[error(transparent)]
    Grid(#[from] GridError),
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let rule = parse_rule(rule.trim())?;
        Ok(Self { rule, topology: (!suffix.is_empty()).then(|| suffix.parse()).transpose()? })
    }
}

/// Whether the text names a rule such as `LifeHistory`, whose extra states record where cells
/// have been. It parses as the rule without them.
#[must_use]
pub fn is_history(text: &str) -> bool {
    text.split(':').next().is_some_and(|rule| rule.trim().to_lowercase().ends_with("history"))
}

fn parse_rule(text: &str) -> Result<Rule, RuleError> {
    let malformed = |reason| RuleError::Malformed { text: excerpt(text), reason };
    if let Some(("MAP" | "map" | "Map", data)) = text.split_at_checked(3) {
        let with_states = data.rsplit_once('/').filter(|(_, states)| states.parse::<u16>().is_ok());
        return map::parse(data).ok_or_else(|| match with_states {
            Some((data, _)) if map::parse(data).is_some() => RuleError::Generations(excerpt(text)),
            _ => malformed("MAP takes 86, 22 or 6 characters of base64".into()),
        });
    }
    let plain: String = text.to_lowercase().split_whitespace().collect();
    let plain = plain.strip_suffix("history").unwrap_or(&plain);
    let plain = names::notation_of(plain).map_or_else(|| plain.to_owned(), str::to_lowercase);
    let plain = families::narrowed(&plain).unwrap_or(plain);
    let counted = |letter| {
        plain.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_numeric()))
    };
    notation::parse(&plain).map_err(|reason| {
        if counted('g') || plain.matches(['/', '_']).count() == 2 && ends_in_states(&plain) {
            RuleError::Generations(excerpt(text))
        } else if counted('r') || plain.matches(',').count() == 4 {
            RuleError::LargerThanLife(excerpt(text))
        } else if counted('b')
            || counted('s')
            || plain.contains('/')
            || !plain.contains(char::is_alphabetic)
        {
            malformed(reason)
        } else {
            RuleError::Unknown(excerpt(text))
        }
    })
}

fn ends_in_states(plain: &str) -> bool {
    let last = plain.rsplit(['/', '_']).next().unwrap_or_default();
    last.trim_matches(['c', 'g', 'h', 'v']).parse::<u16>().is_ok()
}
