use proptest::prelude::*;

use super::neighbourhood::{E, N, NE, NW, S, SE, SW, W};
use super::{CENTRE, Rule, RuleSpec, hensel, is_history};

fn spec(text: &str) -> RuleSpec {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn canonical(text: &str) -> String {
    let RuleSpec { rule, topology } = spec(text);
    format!("{rule}{}", topology.unwrap_or_default())
}

#[test]
fn each_spelling_has_one_canonical_form() {
    for (spellings, expected) in [
        (
            "B3/S23 b3s23 S23/B3 s32b3 B3/23 23/3 S23/3 B3_S23 Life LifeHistory B3/S23:T0,0",
            "B3/S23",
        ),
        ("B2 B2/ /2 b2s Seeds B2aceikn", "B2/S"),
        ("Day&Night day-and-night", "B3678/S34678"),
        ("23/3/2 B3/S23/C2 g2b3s23 R1,C0,M1,S3..4,B3..3,NM R1,C2,M0,S2..3,B3..3,NM", "B3/S23"),
        ("R1,C0,M1,S1..1,B1..1,NN 0/1/2V", "B1/S0V"),
        ("tlife", "B3/S2-i34q"),
        ("B2ceikn B2c2-ac", "B2-a/S"),
        ("B4-qjrtwz", "B4aceikny/S"),
        ("b2/s43h", "B2/S34H"),
        ("013/2v", "B2/S013V"),
        ("MAPARYXfw== mapARYXfw", "MAPARYXfw"),
        ("B/S:t30 B/S:T30+0,30", "B/S:T30,30"),
        ("B/S:K4,6 B/S:K4,6*", "B/S:K4,6*"),
        ("B/S:K4*-3,6", "B/S:K4*+1,6"),
        ("B/S:K5*+1,6", "B/S:K5*,6"),
        ("B/S:S5,5", "B/S:S5"),
    ] {
        for spelling in spellings.split(' ').chain([expected]) {
            assert_eq!(canonical(spelling), expected, "{spelling}");
        }
    }
    for suffix in [":P3,4", ":P0,4", ":T3,0", ":T3+1,4", ":T3,4-2", ":C3,4", ":K3,4*+1"] {
        assert_eq!(canonical(&format!("B3/S23{suffix}")), format!("B3/S23{suffix}"));
    }
    assert!(spec("Life").topology.is_none() && spec("Life:T0,0").topology.is_some());
    assert!(is_history("LifeHistory:T4") && !is_history("Life"));
}

#[test]
fn a_refusal_names_its_cause() {
    for (spellings, cause) in [
        ("345/2/4 B2/S345/C4 g4b2s345 /2/3H 23/3/25 MAPARYXfw/3", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM R1,C3,M0,S2..3,B3..3,NM 5,34,45,34,58", "Larger than Life"),
        ("WireWorld Banks-I StarWars", "rule tables"),
        ("B9/S B7/SH B5/SV", "not a count"),
        ("B2z/S B0c/S B2a/SH B3é", "cannot take"),
        ("B2-/S", "minus"),
        ("B3/B3 23", "one B part"),
        ("MAPAAA", "base64"),
        ("B/S:Q3 B/S:", "its letter"),
        ("B/S:T B/S:T3,x B/S:T2000000001 B/S:T3+,3", "whole number"),
        ("B/S:K0,3 B/S:T3+1,0", "infinite"),
        ("B/S:T3*,3 B/S:K3*,3*", "asterisk"),
        ("B/S:T3+1,3+1 B/S:K4+1,4* B/S:P3+1,3", "shift"),
        ("B/S:S3,4", "square"),
    ] {
        for spelling in spellings.split(' ') {
            let message = spelling.parse::<RuleSpec>().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}

#[test]
fn rules_look_at_the_right_neighbours() {
    let born_from = |text| {
        let rule = spec(text).rule;
        [NW, N, NE, W, E, SW, S, SE].into_iter().filter(|&cell| rule.lives(cell)).sum::<usize>()
    };
    assert_eq!(born_from("B1/SH"), NW | N | W | E | S | SE);
    assert_eq!(born_from("B1/SV"), N | W | E | S);
    assert_eq!(born_from("B1c/S"), NW | NE | SW | SE);
    assert_eq!(born_from("MAPQAAAAA"), S);
    assert_eq!(born_from("MAPQAAAAAAAAAAAAAAAAAAAAA"), N);
    assert!(spec("B5a/S").rule.lives(N | NE | E | SE | NW));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_table_survives_being_written(table: [u64; 8]) {
        let isotropic = Rule::from_fn(|index| {
            let letter = hensel::letter(index & !CENTRE).map_or(0, |letter| letter as usize % 32);
            let count = (index & !CENTRE).count_ones() as usize;
            table[count % 8] >> (letter + (index & CENTRE) * 2) & 1 == 1
        });
        prop_assert!(isotropic.to_string().starts_with('B'));
        for rule in [isotropic, Rule::from_fn(|index| table[index / 64] >> (index % 64) & 1 == 1)] {
            prop_assert_eq!(spec(&rule.to_string()).rule, rule);
        }
    }
}
