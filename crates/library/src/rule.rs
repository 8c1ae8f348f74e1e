//! Rules as values, and the rules near each.

use std::fmt;
use std::str::FromStr;

use life_domain::Topology;
use life_domain::rule::IsotropicRule;

use crate::Error;
use crate::run::parse_rule;

/// A rule, with any grid. Its text is the canonical form, which everything that takes a rule reads.
///
/// ```
/// use game_of_life::Rule;
///
/// let life: Rule = "23/3".parse()?;
/// assert_eq!(life.to_string(), "B3/S23");
/// assert_eq!(life.neighbours(1)?.count(), 102);
/// assert_eq!(Rule::between(&life, &"B38/S238".parse()?)?.count(), 4);
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    rule: life_domain::Rule,
    topology: Topology,
}

impl Rule {
    /// The rules that differ from this one in one isotropic transition, such as `B3a`, then those
    /// that differ in two, and so on up to `distance`.
    ///
    /// # Errors
    /// When it is not an isotropic two-state or Generations rule.
    pub fn neighbours(&self, distance: usize) -> Result<impl Iterator<Item = Self> + use<>, Error> {
        let topology = self.topology;
        Ok(self.isotropic()?.neighbours(distance).map(move |rule| Self { rule, topology }))
    }

    /// Every rule that has all the transitions of `least` and none that `greatest` lacks, the
    /// smallest first.
    ///
    /// # Errors
    /// Also when `greatest` is of another family, or lacks a transition of `least`.
    pub fn between(
        least: &Self,
        greatest: &Self,
    ) -> Result<impl Iterator<Item = Self> + use<>, Error> {
        let rules = least.isotropic()?.up_to(&greatest.isotropic()?).ok_or_else(|| {
            Error::invalid(format!("{greatest} is not {least} with more transitions"))
        })?;
        let topology = least.topology;
        Ok(rules.map(move |rule| Self { rule, topology }))
    }

    fn isotropic(&self) -> Result<IsotropicRule, Error> {
        let fault = || format!("{self} is not an isotropic two-state or Generations rule");
        IsotropicRule::of(&self.rule).ok_or_else(|| Error::invalid(fault()))
    }
}

/// Reads a notation, a name or the path of a `.rule` file.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_rule(text).map(|it| Self { rule: it.rule, topology: it.topology.unwrap_or_default() })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.topology)
    }
}
