//! lifelib numbers the states of some rules in its own way: in the layers of an apgcode, and in a
//! macrocell file that says so in a `#CLL` line.

use life_domain::{Cell, Rule};

/// lifelib's number for a state of a rule without marks.
pub fn to_lifelib(Cell(state): Cell, rule: &Rule) -> usize {
    match (rule, usize::from(state)) {
        (Rule::Generations(_) | Rule::Range(_), state @ 2..) => {
            4 * rule.states().saturating_sub(state + 1) + 2
        }
        (_, state) => state,
    }
}

/// Golly's number for one of lifelib's, if it has one.
pub fn from_lifelib(state: u32, rule: Option<&Rule>) -> Option<u32> {
    match (rule, state) {
        (Some(rule @ (Rule::Generations(_) | Rule::Range(_))), 2..) => {
            let last = u32::try_from(rule.states() - 1).ok()?;
            last.checked_sub(state / 4).filter(|&golly| golly >= 2 && state % 4 == 2)
        }
        (Some(rule), 3..) if rule.is_history() => {
            [(3, 1), (11, 3), (10, 4), (15, 5)].into_iter().find(|it| it.0 == state).map(|it| it.1)
        }
        _ => Some(state),
    }
}
