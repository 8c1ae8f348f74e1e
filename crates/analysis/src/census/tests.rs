use std::collections::BTreeMap;

use life_domain::rule::RuleSpec;
use life_domain::{Pattern, TwoStateRule, Unobserved, World};
use life_engine::{Options, SmallUniverse};

use super::unsettled::SoupHistory;
use super::*;
use crate::objects::{Cells, Separator};
use crate::testing::cells_of;
use crate::{Identity, identify};

fn rule(text: &str) -> TwoStateRule {
    text.parse::<RuleSpec>().unwrap().rule.as_two_state().unwrap().clone()
}

fn tally(result: &SoupResult) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    result.codes.iter().for_each(|code| *counts.entry(code.to_string()).or_default() += 1);
    counts
}

#[track_caller]
fn check(seed: &str, expected: &[(&str, u64)]) {
    let result = Searcher::new(&TwoStateRule::life(), Symmetry::default()).search(seed);
    assert_eq!(
        tally(&result),
        expected.iter().map(|&(code, count)| (code.into(), count)).collect()
    );
}

#[test]
fn known_soups_leave_their_known_objects() {
    check("k_reference0", &[("xp2_7", 4), ("xs4_33", 2), ("xs7_2596", 2), ("xs6_696", 1)]);
    check("k_reference6847", &[("xp2_7", 2), ("xs6_696", 2), ("xs5_253", 1)]);
    check(
        "n_GcpqZ62YqD3310086454",
        &[("xp46_033y133zzzckgsxsgkczz0cc", 1), ("xs6_696", 1), ("xp2_7", 1)],
    );
}

#[test]
fn each_symmetry_has_its_known_population() {
    let populations =
        Symmetry::all().map(|symmetry| Cells::new(soup("k_reference0", symmetry)).len());
    let known = [
        141, 281, 282, 282, 545, 564, 271, 282, 160, 527, 542, 564, 545, 564, 597, 640, 141, 141,
        141, 141,
    ];
    assert_eq!(populations.collect::<Vec<_>>(), known);
}

#[test]
fn symmetries_are_named_in_any_case() {
    assert_eq!("d4_X1".parse::<Symmetry>().unwrap().to_string(), "D4_x1");
    assert!("C3".parse::<Symmetry>().unwrap_err().to_string().contains("C1, C2_1"));
}

#[test]
fn the_shortcuts_agree_with_identifying_the_whole_soup() {
    for (text, symmetry) in
        [("B3/S23", "C1"), ("B3/S23", "D4_+1"), ("B38/S23", "C1"), ("B3/S2-i34q", "C2_4")]
    {
        let mut searcher = Searcher::new(&rule(text), symmetry.parse().unwrap());
        for seed in (0..12).map(|index| format!("k_agree{index}")) {
            let pattern: Pattern = soup(&seed, symmetry.parse().unwrap()).into_iter().collect();
            let world = World { rule: rule(text).into(), ..World::of(pattern) };
            let ash = match identify(&world, 1 << 16, &Options::default(), &Unobserved).unwrap() {
                Identity::Settles(settled) => settled.ash.unwrap(),
                Identity::Dies { .. } => BTreeMap::new(),
                other => panic!("{seed} in {text} is {other:?}"),
            };
            assert_eq!(tally(&searcher.search(&seed)), ash, "{seed} in {text}");
        }
    }
}

#[test]
fn an_explosive_rule_is_refused() {
    assert_eq!(Searcher::new(&rule("B2/S"), Symmetry::default()).check_rule(), Err(Explodes));
    assert_eq!(Searcher::new(&TwoStateRule::life(), Symmetry::default()).check_rule(), Ok(()));
}

#[test]
fn a_switch_engine_gets_its_catalogue_name() {
    let mut universe = SmallUniverse::new(&TwoStateRule::life());
    universe.load(&cells_of(&Pattern::drawn("###.# #.... ...## .##.# #.#.#")), false);
    universe.advance(1 << 14);
    let (mut spare, mut separator) =
        (SmallUniverse::new(&TwoStateRule::life()), Separator::new(&TwoStateRule::life()));
    let codes =
        unsettled::codes(&universe, &mut spare, &mut separator, &SoupHistory::default(), false)
            .unwrap();
    assert!(
        codes.iter().any(|code| &**code == "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        "{codes:?}"
    );
}

#[test]
fn other_growth_is_named_by_its_slope() {
    let class = |population: fn(usize) -> usize| {
        unsettled::growth_class(&(1..999).map(population).collect::<Vec<_>>())
    };
    assert_eq!(class(|_| 500), "PATHOLOGICAL");
    assert_eq!(class(usize::isqrt), "zz_REPLICATOR");
    assert_eq!(class(|t| t), "zz_LINEAR");
    assert_eq!(class(|t| t * t.isqrt()), "zz_EXPLOSIVE");
    assert_eq!(class(|t| t * t), "zz_QUADRATIC");
}

#[test]
fn only_whole_soup_entries_are_not_objects() {
    assert!(describes_soup("methuselah_25k") && !describes_soup("xs4_33"));
}
