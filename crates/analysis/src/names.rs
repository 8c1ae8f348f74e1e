//! What people call the common objects of Conway's Life.

use std::sync::LazyLock;

use life_domain::{Rule, TwoStateRule};
use rustc_hash::FxHashMap;

static LIFE: LazyLock<TwoStateRule> = LazyLock::new(TwoStateRule::life);

/// An apgcode, a tab and a name on each line.
static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("names.tsv").lines().filter_map(|line| line.split_once('\t')).collect()
});

/// The name of the object with this apgcode. Other rules have other names for the same cells.
#[must_use]
pub fn common_name(rule: &Rule, apgcode: &str) -> Option<&'static str> {
    let name = *NAMES.get(apgcode)?;
    (*rule.without_marks().as_two_state()? == *LIFE).then_some(name)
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
    fn names_belong_to_life() {
        assert_eq!(
            common_name(&"B36/S23".parse::<life_domain::rule::RuleSpec>().unwrap().rule, "xs4_33"),
            None
        );
    }
}
