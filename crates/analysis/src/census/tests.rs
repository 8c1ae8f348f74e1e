use std::collections::BTreeMap;

use life_domain::{Pattern, Rule, Unobserved, World};
use life_engine::Options;

use super::unsettled::{GrowthNamer, SoupHistory};
use super::*;
use crate::testing::{cells_of, settings, size};
use crate::{Identity, identify};
use life_objects::{Cells, Separator, sandbox};

fn tally(result: &SoupResult) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    result.codes.iter().for_each(|code| *counts.entry(code.to_string()).or_default() += 1);
    counts
}

#[track_caller]
fn check(seed: &str, expected: &[(&str, u64)]) {
    let result = Searcher::new(&Settings::default()).search(seed);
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
    let populations = Symmetry::all().take(20).map(|symmetry| {
        Cells::new(Settings { symmetry, ..Settings::default() }.soup("k_reference0")).len()
    });
    let known = [
        141, 281, 282, 282, 545, 564, 271, 282, 160, 527, 542, 564, 545, 564, 597, 640, 141, 141,
        141, 141,
    ];
    assert_eq!(populations.collect::<Vec<_>>(), known);
}

#[test]
fn a_hexagonal_soup_has_the_symmetry_of_its_name() {
    for (name, order) in
        [("D2_xo", 2), ("C3_1", 3), ("C6", 6), ("D6_1", 6), ("D6_1o", 6), ("D12", 12)]
    {
        let settings = Settings { symmetry: name.parse().unwrap(), ..settings("B2/S34H") };
        let mut soup = Cells::new(settings.soup("k_reference0"));
        soup.move_to_origin();
        let kept = settings.rule.orientations().into_iter().filter(|&to| soup.oriented(to) == soup);
        assert_eq!(kept.count(), order, "{name}");
        assert!(!settings.symmetry.suits(life_domain::Lattice::Square));
    }
}

#[test]
fn symmetries_are_named_in_any_case() {
    assert_eq!("d4_X1".parse::<Symmetry>().unwrap().to_string(), "D4_x1");
    assert_eq!("IIc1".parse::<Symmetry>().unwrap().to_string(), "iiC1");
    assert!("stdin".parse::<Symmetry>().is_err());
    assert!("C3".parse::<Symmetry>().unwrap_err().to_string().contains("C1, C2_1"));
}

#[test]
fn the_shortcuts_agree_with_identifying_the_whole_soup() {
    for (text, symmetry) in [
        ("B3/S23", "C1"),
        ("B3/S23", "D4_+1"),
        ("B38/S23", "C1"),
        ("B3/S2-i34q", "C2_4"),
        ("235/3/4", "D2_+1_gO1s1"),
        ("r2b7t8s7t10", "iC1"),
        ("B2/S34H", "D6_1o"),
    ] {
        let settings = Settings { symmetry: symmetry.parse().unwrap(), ..settings(text) };
        let mut searcher = Searcher::new(&settings);
        for seed in (0..12).map(|index| format!("k_agree{index}")) {
            let pattern: Pattern = settings.soup(&seed).into_iter().collect();
            let world = World { rule: settings.rule.clone(), ..World::of(pattern) };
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
    assert_eq!(Searcher::new(&settings("B2/S")).check_rule(), Err(Explodes));
    assert_eq!(Searcher::new(&Settings::default()).check_rule(), Ok(()));
}

#[test]
fn a_switch_engine_gets_its_catalogue_name() {
    let (rule, cells) = (Rule::life(), cells_of(&Pattern::drawn("###.# #.... ...## .##.# #.#.#")));
    let mut universe = sandbox(&rule);
    universe.load(&Cells::new(cells), rule.first_phase());
    universe.advance(1 << 14);
    let namers = (&mut Separator::new(&rule), &mut GrowthNamer::new(&rule));
    let codes = unsettled::codes(&mut *universe, namers, &SoupHistory::default(), false).unwrap();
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

#[test]
fn a_hexagonal_soup_is_catagolues_and_does_not_mix_with_one_of_the_first_release() {
    let new = settings("B2/S34H");
    let expected = ["xp2_142", "xp2_3", "xp4_29"].map(|code| (code.into(), 1));
    assert_eq!(tally(&Searcher::new(&new).search("k_a0")), expected.into());
    let old = Settings { lattice: life_domain::Lattice::Square, ..new.clone() };
    assert!(old.difference(&new).unwrap().contains("1.0.0"));
}

#[test]
fn another_fill_gives_the_same_soup_for_good() {
    let fill = Fill::new(Some(size(12, 3)), Some(0.3)).unwrap();
    let cells: Pattern = Settings { fill, ..Settings::default() }.soup("abc").into_iter().collect();
    // The digest of "abc" begins with this.
    let soup = crate::soup::Soup { size: size(12, 3), density: 0.3, seed: 0xba78_16bf_8f01_cfea };
    assert_eq!(cells, soup.pattern(u64::MAX).unwrap());
    let shaped = Settings::new(Rule::life(), "8x32".parse().unwrap(), fill);
    assert!(matches!(shaped, Err(FillError::Shape(_))));
    assert_eq!(Fill::new(Some(size(513, 512)), None), Err(FillError::TooLarge));
    assert_eq!(Fill::new(None, Some(f64::NAN)), Err(FillError::Density));
}
