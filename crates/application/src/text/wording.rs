//! Faults and warnings, with their advice in the terms of the front end that shows them.

use life_domain::Halt;
use life_formats::{Advice, ReadError, Warning};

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
    pub fn warning(self, warning: &Warning) -> String {
        self.with_advice(&warning.text, warning.advice.as_ref())
    }

    #[must_use]
    pub fn halt(self, halt: Halt) -> String {
        let advice = (halt == Halt::OutOfMemory).then_some(Advice::AllowMoreMemory);
        self.with_advice(&halt.to_string(), advice.as_ref())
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
}
