use life_domain::{Coordinates, Document, Pattern, Position};
use life_formats::apgcode::{Kind, canonical, code, decode, looks_like};
use life_formats::{OutputFormat, WriteError, write, write_apgcode};

use crate::*;

fn phases(pictures: &[&str]) -> Vec<Vec<Coordinates>> {
    let cells = |picture| Pattern::drawn(picture).cells(&Position::default()).unwrap().collect();
    pictures.iter().copied().map(cells).collect()
}

#[test]
fn known_objects_get_their_known_codes() {
    assert_eq!(code(Kind::StillLife, &phases(&[""])), "xs0_0");
    assert_eq!(code(Kind::StillLife, &phases(&["## ##"])), "xs4_33");
    assert_eq!(code(Kind::Oscillator { period: 2 }, &phases(&["###"])), "xp2_7");
    assert_eq!(code(Kind::Spaceship { period: 4 }, &phases(&["#.# .## .#.", GLIDER])), "xq4_153");
    let pair = format!("##{0}## ##{0}##", ".".repeat(40));
    assert_eq!(code(Kind::StillLife, &phases(&[&pair])), "xs8_33yz033");
    assert_eq!(decode("xs8_33yz033").unwrap(), Pattern::drawn(&pair));
}

#[test]
fn an_oversized_phase_is_skipped() {
    let far = |x, y| vec![Coordinates::new(0, 0), Coordinates::new(x, y)];
    assert!(canonical(&[far(197, 197)]).is_some());
    assert_eq!(code(Kind::Oscillator { period: 2 }, &[far(198, 197), far(i64::MAX, 0)]), "ov_p2");
    let solid = format!("{} ", "#".repeat(100)).repeat(100);
    assert_eq!(canonical(&phases(&[&solid, "###"])).as_deref(), Some("7"));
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
    write_apgcode(&document, Kind::StillLife, &phases(&["## ##"]), &mut bytes).unwrap();
    let far = vec![Coordinates::new(0, 0), Coordinates::new(999, 999)];
    let oversized = write_apgcode(&document, Kind::StillLife, &[far], &mut bytes);
    assert!(matches!(oversized, Err(WriteError::TooLarge(_))));
    let unknown = write(&document, OutputFormat::Apgcode, &mut bytes);
    assert!(matches!(unknown, Err(WriteError::Unrepresentable(_))));
    assert_eq!(bytes, b"xs4_33\n");
}
