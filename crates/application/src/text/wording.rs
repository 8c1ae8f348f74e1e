//! Faults and warnings, with their advice in the terms of the front end that shows them.

use std::io::ErrorKind;

use life_analysis::census::Soups;
use life_domain::Halt;
use life_formats::{Advice, ReadError, Warning};

use crate::open::{OpenError, OpenFault};
use crate::ports::OutputError;

/// The roots that a message names.
const MAX_ROOTS: usize = 20;

/// `soups 0..9 of root a, and soups 5..7 of root b`.
#[must_use]
pub fn soups_in_words(soups: &Soups) -> String {
    let named = soups
        .iter()
        .take(MAX_ROOTS)
        .map(|(root, indices)| format!("soups {indices} of root {root}"));
    let more = soups.len().checked_sub(MAX_ROOTS).filter(|&more| more > 0);
    let parts: Vec<_> =
        named.chain(more.map(|more| format!("soups of {more} more roots"))).collect();
    if parts.is_empty() { "no soups".into() } else { parts.join(", and ") }
}

/// How a front end words advice: a clause with no capital and no full stop, or nothing if it has
/// no such setting.
#[derive(Clone, Copy)]
pub struct Wording(pub fn(&Advice) -> Option<String>);

impl Wording {
    /// The whole message about a text that is called `name`.
    #[must_use]
    pub fn fault(self, name: &str, error: &ReadError) -> String {
        let fault = error.render(name);
        let Some(mut advice) = error.advice().as_ref().and_then(self.0) else { return fault };
        if let Some(initial) = advice.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        format!("{fault}\n{advice}.")
    }

    #[must_use]
    pub fn not_opened(self, error: &OpenError) -> String {
        let name = &error.name;
        match &error.cause {
            OpenFault::NotFound(similar) => {
                let remedy = self.unknown_pattern(similar);
                format!("there is no file or built-in pattern named '{name}'; {remedy}")
            }
            OpenFault::System(cause) if cause.kind == ErrorKind::IsADirectory => {
                format!("'{name}' is a folder; name a pattern file inside it")
            }
            OpenFault::System(cause) => {
                format!("cannot read {name}: {cause}; check the path and its permissions")
            }
            OpenFault::Faulty(cause) => self.fault(name, cause),
            OpenFault::IsCensus => {
                self.with_advice(&error.to_string(), Some(&Advice::BrowseCensus))
            }
            _ => error.to_string(),
        }
    }

    #[must_use]
    pub fn not_written(self, error: &OutputError) -> String {
        let advice =
            if let OutputError::Unsuitable(it) = error { it.advice.as_ref() } else { None };
        self.with_advice(&error.to_string(), advice)
    }

    #[must_use]
    pub fn warning(self, warning: &Warning) -> String {
        self.with_advice(&warning.text, warning.advice.as_ref())
    }

    #[must_use]
    pub fn halt(self, halt: Halt) -> String {
        let advice = (halt == Halt::OutOfMemory).then_some(Advice::AllowMoreMemory);
        self.with_advice(&halt.to_string(), advice.as_ref())
    }

    /// What to do about a name that is no pattern's, given the built-in names that are like it.
    #[must_use]
    pub fn unknown_pattern(self, nearest: &[&str]) -> String {
        if nearest.is_empty() {
            return self.with_advice("check the path", Some(&Advice::ListPatterns));
        }
        let advice = self.0(&Advice::ListPatterns).unwrap_or_default();
        format!("did you mean '{}'? {advice}", nearest.join("' or '")).trim_end().into()
    }

    fn with_advice(self, text: &str, advice: Option<&Advice>) -> String {
        advice.and_then(self.0).map_or_else(|| text.into(), |advice| format!("{text}; {advice}"))
    }
}

#[cfg(test)]
mod tests {
    use life_formats::ReadOptions;

    use super::*;

    #[test]
    fn a_fault_ends_with_the_advice_that_the_front_end_has() {
        let text = "x = 1, y = 1, rule = Unheard\no!";
        let error = life_formats::read(text.as_bytes(), &ReadOptions::default()).unwrap_err();
        assert_eq!(Wording(|_| None).fault("a", &error), error.render("a"));
        let advised = Wording(|_| Some("set a rule".into())).fault("a", &error);
        assert_eq!(advised, error.render("a") + "\nSet a rule.");
    }

    #[test]
    fn only_the_front_end_says_where_patterns_are_listed() {
        let (silent, listing) = (Wording(|_| None), Wording(|_| Some("see the list".into())));
        assert_eq!(silent.unknown_pattern(&[]), "check the path");
        assert_eq!(silent.unknown_pattern(&["a", "b"]), "did you mean 'a' or 'b'?");
        assert_eq!(listing.unknown_pattern(&[]), "check the path; see the list");
        assert_eq!(listing.unknown_pattern(&["a"]), "did you mean 'a'? see the list");
    }
}
