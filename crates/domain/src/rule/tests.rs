use proptest::prelude::*;

use super::neighbourhood::{E, N, NE, NW, S, SE, SW, W};
use super::{CENTRE, Neighbourhood, RuleSpec, TwoStateRule, hensel};
use crate::{Cell, Pattern, World};

fn spec(text: &str) -> RuleSpec {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn two_state(text: &str) -> TwoStateRule {
    spec(text).rule.as_two_state().unwrap().clone()
}

fn canonical(text: &str) -> String {
    let RuleSpec { rule, topology } = spec(text);
    format!("{rule}{}", topology.unwrap_or_default())
}

#[test]
fn each_spelling_has_one_canonical_form() {
    for (spellings, expected) in [
        ("B3/S23 b3s23 S23/B3 s32b3 B3/23 23/3 S23/3 B3_S23 Life B3/S23:T0,0", "B3/S23"),
        ("B2 B2/ /2 b2s Seeds B2aceikn", "B2/S"),
        ("Day&Night day-and-night", "B3678/S34678"),
        ("23/3/2 B3/S23/C2 g2b3s23 R1,C0,M1,S3..4,B3..3,NM R1,C2,M0,S2..3,B3..3,NM", "B3/S23"),
        ("R1,C0,M1,S1..1,B1..1,NN 0/1/2V", "B1/S0V"),
        ("R1,C2,S2-3,B3 r1,c0,s3,2,b3,nm 1,3,3,3,4 R1,C0,M1,S3..4,B3..3,NC", "B3/S23"),
        ("R1,C2,S3-4,B2,NH", "B2/S34H"),
        ("b2os2m34h B2-mp/S2m3omp4H", "B2o/S2m34H"),
        ("LeapLife LEAPLIFE leap-life", "B2n3/S23-q"),
        ("Fredkin", "B1357/S02468"),
        ("B2/S345/4 S345/B2/C4 g4b2s345 StarWars", "345/2/4"),
        ("Brian'sBrain BriansBrain B2/S/3", "/2/3"),
        ("B2/S34/4H g4b2s34h", "34/2/4H"),
        ("MAPXYO2UA==/5", "MAPXYO2UA/5"),
        ("lifehistory B3/S23History History", "LifeHistory"),
        ("b36s23super HighLifeSuper", "B36/S23Super"),
        ("b2/s34hinvestigator", "B2/S34HInvestigator"),
        ("Conway-- conway--", "B3/S2-ei3"),
        ("olife", "B2in3/S2-in3"),
        ("B3a3e B3ea", "B3ae/S"),
        ("r2b0000c0s0000b1z 2,0000c0,0000b1z", "R2,C0,S0-1,5-6,8,B7-8"),
        ("g4r2b5t7s6t11 2,5,7,6,11/4", "R2,C4,M1,S6..11,B5..7,NM"),
        ("R1,C3,S2,B3,NW111101111L,012", "R1,C3,S2,B3,NW111101111,012L"),
        ("B/S:T B/S:P B/S:T,", "B/S"),
        ("B/S:T,8", "B/S:T0,8"),
        ("B/S:K8*+8,8 B/S:K8*-16,8", "B/S:K8*,8"),
        ("5,34,45,34,58 r5b34t45s34t58 Bosco'sRule", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c1,s7,2,5-6,b3,nm", "R2,C0,S2,5-7,B3"),
        ("R2,C3,S,B2,3,NN:T0,9", "R2,C3,S,B2-3,NN:T4,9"),
        ("w30", "W30"),
        ("wireworld Wire-World", "WireWorld"),
        ("modJvN-32", "Hutton32"),
        ("tlife", "B3/S2-i34q"),
        ("B2ceikn B2c2eikn", "B2-a/S"),
        ("B4-qjrtwz", "B4aceikny/S"),
        ("b2/s43h", "B2/S34H"),
        ("013/2v", "B2/S013V"),
        ("MAPARYXfw== mapARYXfw", "MAPARYXfw"),
        ("B/S:t30 B/S:T30, B/S:T30+0,30", "B/S:T30,30"),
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
    assert_eq!(canonical("9:43 at Knight:T9"), "237/34578/4:T9,9");
}

#[test]
fn a_refusal_names_its_cause() {
    for (spellings, cause) in [
        ("23/3/257 23/3/1 g0b3s23", "2 to 256 states"),
        ("23/03/3 R2,C3,S,B0", "cannot have B0"),
        ("B0/SSuper B0/SHistory", "B0 needs survival"),
        ("B3a3/S B3-a3-e/S B33a/S", "comes twice"),
        ("30", "Wolfram's rule is W30"),
        ("R1,C0,M1,S0..99,B3..3,NM", "counts to 9"),
        ("OLIFE Conway- r2b0c0s0b1", "not a known rule"),
        ("R0,C2,S,B R501,C2,S,B R51,C2,S,B,NG", "range is from 1"),
        ("R2,C2,S5-3,B 2,5,4,1,1", "reversed"),
        ("R2,C2,B3,S2 R2,S2,B3", "in that order"),
        ("R2,C2,S,B,NQ R2,C2,S,B,N", "neighbourhood after N"),
        ("R2,C2,S,B,N@FF R1,C2,S,B,NW1 R1,C2,S,B,NW111111111,1", "hex digit"),
        ("R2,C2,S,B:K9,9*", "plain torus"),
        ("W31 W256", "even"),
        ("Unheard-Of", "not a known rule; write"),
        ("Lfie", "did you mean Life?"),
        ("WireWrold", "did you mean WireWorld?"),
        ("B9/S B7/SH B5/SV", "not a count"),
        ("B2z/S B0c/S B2a/SH B1o/SH B2a/SV B3é", "cannot take"),
        ("B2-/S", "minus"),
        ("B3/B3 23", "one B part"),
        ("MAPAAA", "base64"),
        ("B/S:Q3 B/S:", "its letter"),
        ("B/S:T3,x B/S:T2000000001 B/S:T3+,3", "whole number"),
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
        let rule = two_state(text);
        [NW, N, NE, W, E, SW, S, SE].into_iter().filter(|&cell| rule.lives(cell)).sum::<usize>()
    };
    assert_eq!(born_from("B1/SH"), NW | N | W | E | S | SE);
    assert_eq!(born_from("B1/SV"), N | W | E | S);
    assert_eq!(born_from("B1c/S"), NW | NE | SW | SE);
    assert_eq!(born_from("MAPQAAAAA"), S);
    assert_eq!(born_from("MAPQAAAAAAAAAAAAAAAAAAAAA"), N);
    assert!(two_state("B5a/S").lives(N | NE | E | SE | NW));
    let hexagonal = two_state("B2p3o4m/SH");
    assert!([N | S, E | W, NW | N | E, E | S | W | NW].into_iter().all(|it| hexagonal.lives(it)));
    assert!(![N | E, N | SE | W, SE | S | W | NW].into_iter().any(|it| hexagonal.lives(it)));
}

#[test]
fn every_name_is_its_rule_unless_a_file_takes_it_over() {
    for (name, rule) in include_str!("names.tsv").lines().filter_map(|line| line.split_once('\t')) {
        assert_eq!(canonical(name), canonical(rule), "{name}");
    }
    let from_file = |_: &str, _: Option<&super::Rule>| Ok(super::built_in("WireWorld"));
    assert_eq!(RuleSpec::parse("Seeds", from_file), Ok(spec("WireWorld")));
    assert_eq!(RuleSpec::parse("Snake", from_file), Ok(spec("WireWorld")));
}

/// Each case is nine states in reading order, in base 36, and the next state of the middle one.
#[test]
fn each_family_changes_a_cell_as_it_is_defined_to() {
    for (rule, cases) in [
        ("345/2/4", "110000000:1 120000000:0 111010000:1 110010000:2 110020000:3 110030000:0"),
        ("LifeHistory", "135020000:1 135040000:3 110050000:5 116050000:4 000010000:2 111060000:6"),
        ("LifeSuper", "999000000:9 779000000:9 f33000000:f fh7000000:d 991000000:1 1000g0000:e"),
        ("LifeSuper", "m000i0000:m i000k0000:i k000m0000:k e000o0000:i 0000e0000:0 600080000:0"),
        (
            "LifeInvestigator",
            "113010000:0 900000000:1 f44000000:0 f41000000:1 0000j0000:k hh1000000:1",
        ),
        ("W30", "100000000:1 110000000:0 011000000:1 000010000:1"),
        ("R1,C4,S,B5,NW220111022,0312", "200100000:1 300100000:0 200110000:2"),
        ("WireWorld", "100030000:1 101030000:1 111030000:3 000010000:2 000020000:3 110000000:0"),
        ("Langtons-Ant", "000200000:3 000810000:7 000204000:0 000020000:1 000060000:0"),
        ("Langtons-Loops", "000100000:2 000700000:1 070100000:0"),
        ("JvN29", "000d00000:1 000d90000:d 000l90000:0 000dp0000:q 0000q0000:r 000r90000:d"),
        ("Nobili32", "0c0dp90c0:t 0g09p90c0:u 0g0dp90c0:v 0000q0000:q"),
        ("Hutton32", "000l00000:9 0o0000000:c 0000d1000:l 000d97000:d 000dd7000:1 000050000:7"),
    ] {
        for (before, after) in cases.split(' ').filter_map(|case| case.split_once(':')) {
            let state = |text: &str| u8::from_str_radix(text, 36).unwrap();
            let nearest = std::array::from_fn(|at| state(&before[at..=at]));
            assert_eq!(spec(rule).rule.next_state(nearest), state(after), "{rule} {before}");
        }
    }
}

#[test]
fn a_neighbourhood_counts_as_many_cells_as_its_shape_has() {
    let shapes = "MNC2BD3+X*#HAGL".chars();
    for (shape, cells) in shapes.zip([24, 12, 20, 12, 12, 12, 6, 8, 8, 16, 16, 18, 12, 81, 36]) {
        let counts_to = |count| format!("R2,C2,S{count},B,N{shape}").parse::<RuleSpec>().is_ok();
        assert!(counts_to(cells) && !counts_to(cells + 1), "{shape}");
    }
}

#[test]
fn states_have_the_colours_and_names_of_their_family() {
    let shown = |rule: &str, state| {
        let style = spec(rule).rule.style();
        (style.colours.get(&Cell(state)).copied(), style.name(Cell(state)))
    };
    assert_eq!(shown("Life", 1), (None, "state 1".into()));
    assert_eq!(shown("345/2/4", 2), (Some([255, 128, 0]), "dying 1".into()));
    assert_eq!(shown("R2,C3,S,B2", 1), (Some([255, 255, 0]), "alive".into()));
    assert_eq!(shown("LifeHistory", 2), (Some([0, 0, 128]), "trail".into()));
    assert_eq!(shown("WireWorld", 0), (None, "empty".into()));
    assert_eq!(shown("JvN29", 14).1, "excited arrow north");
}

#[test]
fn history_without_its_marks_is_its_odd_states() {
    let marked = World { rule: spec("B36/S23History").rule, ..World::of(Pattern::drawn("123456")) };
    let plain = World { rule: spec("B36/S23").rule, ..World::of(Pattern::drawn("#.#.#.")) };
    assert_eq!(marked.without_marks(), plain);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_table_survives_being_written(table: [u64; 8]) {
        let isotropic = TwoStateRule::from_fn(|index| {
            let letter = hensel::letter(index, Neighbourhood::Moore).map_or(0, |letter| letter as usize % 32);
            let count = (index & !CENTRE).count_ones() as usize;
            table[count % 8] >> (letter + (index & CENTRE) * 2) & 1 == 1
        });
        prop_assert!(isotropic.to_string().starts_with('B'));
        for rule in [isotropic, TwoStateRule::from_fn(|index| table[index / 64] >> (index % 64) & 1 == 1)] {
            prop_assert_eq!(two_state(&rule.to_string()), rule);
        }
    }
}
