use std::fs;

use life_analysis::census::{Coverage, Settings};

use super::*;

fn census() -> Census {
    let mut census = Census::new(Settings::default());
    census
        .roots
        .insert("Gödel".parse().unwrap(), Coverage { requested: 0..9, done: (0..4).into() });
    census
}

fn store() -> Files {
    let mut cancellation = life_application::ports::MockCancellation::new();
    cancellation.expect_is_cancelled().return_const(false);
    Files { cancellation: std::sync::Arc::new(cancellation), outlets: None }
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let mut utf8 = "\u{feff}".as_bytes().to_vec();
    tsv::write(&census(), &mut utf8).unwrap();
    let utf16: Vec<_> =
        str::from_utf8(&utf8).unwrap().encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf8, utf16] {
        assert_eq!(read(&bytes[..]).unwrap(), census());
    }
}

#[test]
fn a_claim_outlasts_saves_and_ends_with_its_holder() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["census.tsv", "census.tsv.gz"] {
        let destination = Destination::Path(folder.path().join(name));
        let mut claim = store().claim(&destination).unwrap();
        assert_eq!(claim.load(), Ok(None));
        for _ in 0..3 {
            let refusal = store().claim(&destination).err().unwrap().to_string();
            assert!(refusal.contains("another process is writing it"), "{refusal}");
            claim.save(&census()).unwrap();
        }
        drop(claim);
        assert_eq!(store().claim(&destination).unwrap().load(), Ok(Some(census())));
    }
    assert!(fs::read(folder.path().join("census.tsv.gz")).unwrap().starts_with(b"\x1f\x8b"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_claim_that_saves_nothing_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (new, empty) = (folder.path().join("new"), folder.path().join("empty"));
    fs::write(&empty, "").unwrap();
    for path in [&new, &empty] {
        assert_eq!(store().claim(&Destination::Path(path.clone())).unwrap().load(), Ok(None));
    }
    assert_eq!((new.exists(), empty.exists()), (false, true));
}

#[test]
fn nothing_else_replaces_a_census_or_one_that_has_only_been_claimed() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["census", "census.gz"] {
        let destination = Destination::Path(folder.path().join(name));
        let is_spared = |error: OutputError| error.to_string().contains("holds a census");
        let begun_before = store().begin(&destination).unwrap();
        let mut claim = store().claim(&destination).unwrap();
        assert!(begun_before.commit().is_err_and(is_spared));
        claim.save(&census()).unwrap();
        drop(claim);
        assert!(store().begin(&destination).is_err_and(is_spared));
        assert_eq!(store().claim(&destination).unwrap().load(), Ok(Some(census())));
    }
}
