//! lifelib numbers the states of some rules in its own way, and says so in a `#CLL` line.

use life_domain::Rule;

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
