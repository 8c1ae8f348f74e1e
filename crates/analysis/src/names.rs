//! What people call the common objects of Conway's Life.

use std::sync::LazyLock;

use life_domain::{Coordinates, Lattice, Position, Rule};
use life_formats::apgcode;
use life_objects::{Cells, Track, sandbox};
use rustc_hash::FxHashMap;

static LIFE: LazyLock<Rule> = LazyLock::new(Rule::life);

/// No named object has a longer period.
const MAX_PERIOD: usize = 1024;

/// Trying an object costs the fourth power of a rule's reach.
const MAX_REACH: usize = 8;

/// An apgcode, a tab and a name on each line.
static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("names.tsv").lines().filter_map(|line| line.split_once('\t')).collect()
});

/// The name of the object with this apgcode, if it goes through the same phases as in Life.
#[must_use]
pub fn common_name(rule: &Rule, apgcode: &str) -> Option<&'static str> {
    let (name, rule) = (*NAMES.get(apgcode)?, rule.without_marks());
    (rule == *LIFE || behaves_as_in_life(apgcode, &rule)?).then_some(name)
}

fn behaves_as_in_life(code: &str, rule: &Rule) -> Option<bool> {
    if rule.lattice() != Lattice::Square || rule.strobes() || rule.reach() > MAX_REACH {
        return None;
    }
    let cells = Cells::listed(&apgcode::decode(code).ok()?, &Position::default())?;
    let track = Track::find(&mut *sandbox(&LIFE), &cells, LIFE.first_phase(), MAX_PERIOD)?;
    let (stored, reach) = (rule.stored_phases().pop()?, i64::try_from(rule.reach()).ok()?);
    Some(track.phases().iter().all(|phase| {
        let [first, last] = phase.corners().unwrap_or_default();
        let row = |y| (first.x - reach..=last.x + reach).map(move |x| Coordinates::new(x, y));
        let next = |rule: &Rule, at| rule.next_cell(at, |at| phase.cell(at));
        (first.y - reach..=last.y + reach)
            .flat_map(row)
            .all(|at| next(&stored, at) == next(&LIFE, at))
    }))
}

#[cfg(test)]
mod tests {
    use life_domain::{Unobserved, World};
    use life_engine::Options;

    use super::*;
    use crate::testing::decoded;
    use crate::{Identity, identify};

    #[test]
    fn every_named_code_is_the_canonical_code_of_its_cells() {
        for (&code, &name) in NAMES.iter().filter(|(code, _)| code.starts_with('x')) {
            let identity =
                identify(&World::of(decoded(code)), 300, &Options::default(), &Unobserved);
            let Ok(Identity::Periodic(periodic)) = identity else {
                panic!("{name} is {identity:?}")
            };
            assert_eq!((periodic.apgcode.as_deref(), periodic.name), (Some(code), Some(name)));
        }
    }

    #[test]
    fn a_name_holds_wherever_the_object_does_the_same() {
        for (rule, code, name) in [
            ("B36/S23", "xq4_153", Some("glider")),
            ("23/3/3", "xs4_33", Some("block")),
            ("23/3/3", "xp2_7", None),
            ("B3/S23-a", "xs4_33", None),
            ("B38/S23", "xp15_4r4z4r4", None),
            ("B2/S23H", "xs4_33", None),
        ] {
            let rule = rule.parse::<life_domain::rule::RuleSpec>().unwrap().rule;
            assert_eq!(common_name(&rule, code), name, "{code} in {rule}");
        }
    }
}
