use life_domain::{Coordinates, Document, Pattern, Position, Rule};
use life_formats::apgcode::{Limits, code, decode, decode_in, looks_like, shortest};
use life_formats::{OutputFormat, WriteError, write, write_apgcode};

use crate::*;

fn named(period: u64, moves: bool, pattern: &Pattern) -> String {
    named_in(&Rule::life(), period, moves, pattern)
}

fn named_in(rule: &Rule, period: u64, moves: bool, pattern: &Pattern) -> String {
    let cells = pattern.cell_states(&Position::default()).unwrap();
    let cells = shortest(cells, rule, &rule.orientations(), Limits::CATAGOLUE);
    code(period, moves, &pattern.population(), cells.as_deref())
}

#[test]
fn known_objects_get_their_known_codes() {
    assert_eq!(named(1, false, &Pattern::default()), "xs0_0");
    assert_eq!(named(1, false, &Pattern::drawn("## ##")), "xs4_33");
    assert_eq!(named(2, false, &Pattern::drawn("###")), "xp2_7");
    assert_eq!(named(4, true, &Pattern::drawn(GLIDER)), "xq4_153");
    let pair = Pattern::drawn(&format!("##{0}## ##{0}##", ".".repeat(40)));
    assert_eq!(named(1, false, &pair), "xs8_33yz033");
    assert_eq!(decode("xs8_33yz033").unwrap(), pair);
}

#[test]
fn layers_hold_lifelibs_numbers_for_the_states() {
    for (rule, picture, code) in [
        ("/2/3", "21 21", "xq1_03_3"),
        ("/2/4", "11 22 33", "xq1_11_66_22"),
        ("/2/4", "31 31", "xq1_03_3"),
    ] {
        let rule = rule.parse::<life_domain::rule::RuleSpec>().unwrap().rule;
        let pattern = Pattern::drawn(picture);
        assert_eq!(named_in(&rule, 1, true, &pattern), code);
        assert_eq!(decode_in(code, &rule).unwrap(), pattern);
    }
    check_shape("# rule: /2/3\nxq1_03_3", "21 21");
    check_refused("xq1_03_3", "states that B3/S23 does not have");
    check_refused("# rule: /2/3\nxq1_3_3", "states that /2/3 does not have");
    check_refused("# rule: /2/3\nxq1_03_", "an empty layer");
    check_refused("# rule: /2/3\nxq1_1_0_0_0_0_0_0_0_0_0_1", "too many");
}

#[test]
fn an_oversized_phase_has_no_code() {
    let far = |x, y| [Coordinates::new(0, 0), Coordinates::new(x, y)].into_iter().collect();
    assert!(named(2, false, &far(197, 197)).starts_with("xp2_"));
    assert_eq!(named(2, false, &far(198, 197)), "ov_p2");
    assert_eq!(named(2, false, &far(1 << 59, 0)), "ov_p2");
    let solid = format!("{} ", "#".repeat(100)).repeat(100);
    assert_eq!(named(1, false, &Pattern::drawn(&solid)), "ov_s10000");
}

#[test]
fn a_file_may_hold_a_code() {
    check_shape("# Glider\nxq4_153\n", "### ..# .#.");
    check_warning("xs4_33\nxp2_7", "## ##", "more than one");
    for (input, cause) in [
        ("xs5_33", "holds 4 cells"),
        ("xp2_7y", "not part"),
        ("xp2_7A", "not part"),
        ("ov_p2", "only apgcodes"),
        ("xp2_7\n33", "is not one"),
    ] {
        check_refused(input, cause);
    }
    assert!(!["glider", "xs_33", "xs4_33.rle"].into_iter().any(looks_like));
}

#[test]
fn writing_needs_a_kind_and_a_code_that_holds_cells() {
    let (document, mut bytes) = (Document::default(), Vec::new());
    write_apgcode(&document, "xs4_33", &mut bytes).unwrap();
    let oversized = write_apgcode(&document, "ov_s2", &mut bytes);
    assert!(matches!(oversized, Err(WriteError::TooLarge(_))));
    let unknown = write(&document, OutputFormat::Apgcode, &mut bytes);
    assert!(matches!(unknown, Err(WriteError::Unrepresentable(_))));
    assert_eq!(bytes, b"xs4_33\n");
}
