//! Rules as sets of isotropic transitions, such as `B3a` and `S2k`, and the rules near each.

use super::neighbourhood::{CENTRE, NEIGHBOURHOODS};
use super::{Generations, Rule, TwoStateRule};

/// A rule that is decided by which of its isotropic transitions give a live cell.
#[derive(Clone, Debug)]
pub struct IsotropicRule {
    base: TwoStateRule,
    states: usize,
    /// Each neighbourhood's transition, which goes by the lowest index that has it.
    transition_of: Vec<usize>,
}

impl IsotropicRule {
    /// None unless it is a two-state or Generations rule that is the same in every orientation.
    #[must_use]
    pub fn of(rule: &Rule) -> Option<Self> {
        let base = match rule {
            Rule::TwoState(base) => base,
            Rule::Generations(rule) => rule.base(),
            _ => return None,
        };
        let (seen, lattice) = (base.neighbourhood().mask() | CENTRE, rule.lattice());
        let images = |index| lattice.orientations().map(move |to| to.apply_to_index(index & seen));
        let transition_of: Vec<_> = (0..NEIGHBOURHOODS).filter_map(|it| images(it).min()).collect();
        let is_isotropic = (0..).zip(&transition_of).all(|(a, &b)| base.lives(a) == base.lives(b));
        is_isotropic.then(|| Self { base: base.clone(), states: rule.states(), transition_of })
    }

    /// The rules that differ from it in one transition, then in two, and so on up to `distance`.
    pub fn neighbours(self, distance: usize) -> impl Iterator<Item = Rule> {
        let all: Vec<_> = self.transitions().collect();
        let counts = 1..=distance.min(all.len());
        counts
            .flat_map(move |count| subsets(all.clone(), count))
            .filter_map(move |it| self.but(&it))
    }

    /// Every rule with all its transitions and none that `greatest` lacks, the smallest first. None
    /// if `greatest` is of another family, or lacks one of its transitions.
    #[must_use]
    pub fn up_to(self, greatest: &Self) -> Option<impl Iterator<Item = Rule> + use<>> {
        let differs = |&it: &usize| self.base.lives(it) != greatest.base.lives(it);
        let free: Vec<_> = self.transitions().filter(differs).collect();
        let is_alike =
            self.states == greatest.states && self.transition_of == greatest.transition_of;
        (is_alike && free.iter().all(|&it| greatest.base.lives(it))).then(|| {
            let changes = (0..=free.len()).flat_map(move |count| subsets(free.clone(), count));
            changes.filter_map(move |it| self.but(&it))
        })
    }

    /// Births come before survivals, and fewer neighbours before more.
    fn transitions(&self) -> impl Iterator<Item = usize> + use<> {
        let mut all: Vec<_> =
            (0..NEIGHBOURHOODS).filter(|&it| self.transition_of[it] == it).collect();
        all.sort_by_key(|it| (it & CENTRE, it.count_ones()));
        all.into_iter()
    }

    /// The rule with some transitions changed. Generations has none with B0.
    fn but(&self, changed: &[usize]) -> Option<Rule> {
        let lives = |index| self.base.lives(index) != changed.contains(&self.transition_of[index]);
        let base = TwoStateRule::from_fn(lives).counted_in(self.base.neighbourhood());
        if self.states == 2 {
            return Some(base.into());
        }
        Generations::new(base, u8::try_from(self.states - 1).ok()?).ok().map(Rule::Generations)
    }
}

/// Each way to choose `count` of the items.
fn subsets(items: Vec<usize>, count: usize) -> impl Iterator<Item = Vec<usize>> {
    let spare = items.len() - count;
    let choices = std::iter::successors(Some((0..count).collect::<Vec<_>>()), move |chosen| {
        let moved = (0..count).rfind(|&place| chosen[place] < spare + place)?;
        Some(chosen[..moved].iter().copied().chain(chosen[moved] + 1..).take(count).collect())
    });
    choices.map(move |chosen| chosen.iter().map(|&index| items[index]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::RuleSpec;

    fn isotropic(rule: &str) -> Option<IsotropicRule> {
        IsotropicRule::of(&rule.parse::<RuleSpec>().unwrap().rule)
    }

    fn between(least: &str, greatest: &str) -> Option<Vec<String>> {
        let rules = isotropic(least)?.up_to(&isotropic(greatest)?)?;
        Some(rules.map(|rule| rule.to_string()).collect())
    }

    #[test]
    fn each_family_has_its_own_transitions() {
        for (rule, distance, count) in [
            ("B3/S23", 0, 0),
            ("B3/S23", 1, 102),
            ("B3/S23", 2, 102 + 102 * 101 / 2),
            ("B2/S34H", 1, 26),
            ("B2/S1V", 99, (1 << 12) - 1),
            ("/2/3", 1, 101),
        ] {
            let rules: rustc_hash::FxHashSet<_> =
                isotropic(rule).unwrap().neighbours(distance).collect();
            assert_eq!(rules.len(), count, "{rule}");
        }
        assert!(isotropic("W30").is_none() && isotropic("WireWorld").is_none());
    }

    #[test]
    fn a_range_runs_from_its_least_rule_to_its_greatest() {
        assert_eq!(
            between("B3/S23", "B34c/S238").unwrap(),
            ["B3/S23", "B34c/S23", "B3/S238", "B34c/S238"]
        );
        assert_eq!(between("B36/S23", "B3/S238"), None);
        assert_eq!(between("B2/S34H", "B2/S34"), None);
    }
}
