//! `life census` and `life merge`.

use crate::support::{Scratch, assert_has, life, memory_for_cells};

fn rows(census: &str) -> Vec<Vec<&str>> {
    let rows = census.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split('\t').collect()).collect()
}

#[test]
fn a_rare_find_is_counted_and_called_out() {
    let outcome = life("census --root n_GcpqZ62YqD --start 3310086454 --soups 1");
    let (code, seed) = ("xp46_033y133zzzckgsxsgkczz0cc", "n_GcpqZ62YqD3310086454");
    assert_has(
        &outcome.stderr,
        &[&format!("oscillator: period 46, 1 x {code}"), &format!("long-lived: {seed}")],
    );
    let census = outcome.succeeds();
    let rows = rows(&census);
    assert_eq!(rows.iter().map(|row| row[0]).collect::<Vec<_>>(), ["xp2_7", code, "xs6_696"]);
    assert_eq!(rows[0], ["xp2_7", "1", "0.333333333333", "blinker", seed, "2", ""]);
}

#[test]
fn the_summary_leads_with_the_spaceships_and_their_speeds() {
    let outcome = life("census --rule B2n3/S23-q --root k_demo --soups 40");
    let knightship = "spaceship: (2,1)c/8, 1 x xq8_13p4, first in k_demo37";
    assert_eq!(outcome.stderr.lines().next(), Some(knightship));
    assert_has(&outcome.succeeds(), &["\tk_demo37\t8\t(2,1)c/8\n", "\tglider\tk_demo2\t4\t"]);
}

#[test]
fn other_families_have_shards_that_resume_and_merge() {
    for rule in ["g4b3s235", "r2b7t8s7t10", "WireWorld"] {
        let (scratch, census) = (Scratch::new(), format!("census --rule {rule} --root k_a"));
        scratch.life(&format!("{census} --soups 3 -o early")).succeeds();
        scratch.life("census --soups 9 -o early").succeeds();
        scratch.life(&format!("{census} --soups 11 --start 9 -o late")).succeeds();
        let whole = life(&format!("{census} --soups 20")).succeeds();
        assert_eq!(scratch.life("merge late early").succeeds(), whole);
        assert!(whole.starts_with("# format: 3\n") && !rows(&whole).is_empty(), "{whole}");
    }
}

#[test]
fn a_code_in_layers_is_read_and_written_in_its_rule() {
    assert_eq!(life("convert xq1_3_03 --rule B2/S/3 - --to apgcode").succeeds(), "xq1_03_3\n");
    let objects = life("objects xq34_x7768kc_27_22 --rule 235/3/4").succeeds();
    assert_has(&objects, &["xq34_x7768kc_27_22, moving"]);
    life("identify xq1_03_3").fails(1, &["states that B3/S23 does not have", "--rule"]);
}

#[test]
fn a_stream_is_counted_and_resumed_and_another_is_refused() {
    let (scratch, soups) = (Scratch::new(), "3o!\n4o!\nbo$2bo$3o!\n");
    let whole = scratch.life_with_input("census --soups-from -", soups).succeeds();
    let samples: Vec<_> = rows(&whole).iter().map(|row| (row[3], row[4])).collect();
    assert_eq!(samples, [("blinker", "0"), ("glider", "2"), ("beehive", "1")]);
    scratch.write("soups.rle", soups);
    scratch.life("census --soups-from soups.rle --soups 2 -o census").succeeds();
    let other = scratch.life_with_input("census --soups-from - -o census", "3o!\n5o!\n6o!\n");
    other.fails(1, &["does not begin with the soups", "left as it was"]);
    scratch.life("census --soups-from soups.rle -o census").succeeds();
    assert_eq!(scratch.read("census"), whole);
}

#[test]
fn a_sample_is_a_soup_that_leaves_the_object() {
    let census = life("census --root 'my röot #1' --soups 40 --symmetry D2_+1").succeeds();
    let rarest = rows(&census).pop().unwrap();
    let soup = life(&format!("soup --catagolue '{}' --symmetry D2_+1", rarest[4])).succeeds();
    let answer = Scratch::new().life_with_input("identify - --json", &soup).succeeds();
    assert_has(&answer, &[&format!("\"{}\":", rarest[0])]);
}

#[test]
fn threads_shards_and_extensions_all_give_the_same_bytes() {
    let scratch = Scratch::new();
    let whole = life("census --root k_test --soups 300 --threads 1").succeeds();
    assert_eq!(life("census --root k_test --soups 300 --threads 5").succeeds(), whole);
    let memory = memory_for_cells(40);
    assert_eq!(life(&format!("census --root k_test --soups 300 {memory}")).succeeds(), whole);
    scratch.life("census --root k_test --soups 9 -o early").succeeds();
    scratch.life("census --root k_test --soups 291 --start 9 -o late.gz").succeeds();
    let early = scratch.read("early").replace('\n', "\r\n");
    assert_eq!(scratch.life_with_input("merge late.gz -", &early).succeeds(), whole);
    assert_eq!(scratch.life("census --soups 300 -o early").succeeds(), "");
    assert_eq!(scratch.read("early"), whole);
    assert_eq!(scratch.files(), ["early", "late.gz"]);
}

#[test]
fn a_drawn_root_is_reported() {
    let outcome = life("census --soups 2 -q");
    let root = outcome.stderr.lines().next().unwrap().strip_prefix("the root is ").unwrap();
    assert_eq!(life(&format!("census --soups 2 --root {root}")).succeeds(), outcome.stdout);
    assert_ne!(life("census --soups 2").succeeds(), outcome.stdout);
}

#[test]
fn a_gap_is_named_and_can_be_filled() {
    let scratch = Scratch::new();
    scratch.life("census --root a --soups 5 -o one").succeeds();
    scratch.life("census --root a --soups 5 --start 8 -o two").succeeds();
    scratch.life("merge one two -o all").fails(1, &["lacks soups 5..7 of root a"]);
    assert_has(&scratch.read("all"), &["# requested: 0..12\n# done: 0..4,8..12\n"]);
    scratch.life("census --soups 13 -o all").succeeds();
    assert_eq!(scratch.read("all"), life("census --root a --soups 13").succeeds());
}

#[test]
fn roots_merge_in_any_order_unless_they_share_seeds() {
    let scratch = Scratch::new();
    for root in ["a", "a1", "b"] {
        scratch.life(&format!("census --root {root} --soups 12 -o {root}")).succeeds();
    }
    scratch.life("merge a b -o ab").succeeds();
    assert_eq!(scratch.life("merge b a").succeeds(), scratch.life("merge ab").succeeds());
    scratch.life("merge a -o ab").fails(1, &["ab holds soups 0..11 of root b"]);
    scratch.life("merge ab -o ab").succeeds();
    scratch.life("merge a b -o ab").succeeds();
    scratch.write("notes", "Buy milk");
    scratch.life("merge a b -o notes").fails(1, &["notes: ", "left as it is"]);
    assert_eq!(scratch.read("notes"), "Buy milk");
    scratch.life("merge ab a1 -o new").fails(1, &["ab and a1", "soups 10..11 of root a,"]);
    scratch.life("merge b b -o new").fails(1, &["overlap in soups 0..11"]);
    scratch.life("merge b nothing -o new").fails(1, &["nothing: cannot be read"]);
    assert_eq!(scratch.files(), ["a", "a1", "ab", "b", "notes"]);
}

#[test]
fn a_file_that_cannot_be_resumed_stays_untouched() {
    let scratch = Scratch::new();
    let census = life("census --root a --soups 5").succeeds();
    for (text, flags, reason) in [
        ("my notes\n", "", "no census"),
        (&census[..census.len() - 9], "", "damaged"),
        (&census, "--root b", "with --root a"),
        (&census, "--rule B36/S23", "with --rule B3/S23"),
    ] {
        scratch.write("file", text);
        scratch.life(&format!("census --soups 9 -o file {flags}")).fails(1, &["file", reason]);
        assert_eq!(scratch.read("file"), text);
    }
}

#[test]
fn an_impossible_census_is_refused_at_once() {
    let scratch = Scratch::new();
    for (flags, code, reason) in [
        ("--rule Seeds -o new", 1, "keep growing"),
        ("-o no/folder", 1, "create its folder"),
        ("--rule B3/S23:T64,64", 2, "infinite plane"),
        ("--torus 64x64", 2, "--torus"),
        ("--start 5", 2, "--root"),
        ("--root a --start 18446744073709551615", 2, "--start and --soups"),
        ("--root =1+1", 2, "cannot begin with ="),
        ("--root 'a\tb'", 2, "a tab"),
    ] {
        scratch.life(&format!("census --soups 1e15 {flags}")).fails(code, &[reason]);
    }
    scratch.life("census --soups 0").fails(2, &["--soups", "at least 1"]);
    assert!(scratch.files().is_empty());
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel, which .ci/run installs"]
fn shards_run_under_gnu_parallel() {
    let scratch = Scratch::new();
    let mut shards = scratch.script(
        "seq 0 50 150 | parallel -q \
         \"$LIFE\" census --root k_test --start {} --soups 50 --threads 1 -o shard-{}.tsv \
         && \"$LIFE\" merge shard-*.tsv",
    );
    let merged = shards.env("PARALLEL_HOME", scratch.path("")).output().unwrap();
    let merged = crate::support::Outcome::from(merged).succeeds();
    assert_eq!(merged, life("census --root k_test --soups 200").succeeds());
}

#[test]
fn a_census_resumes_with_the_rule_and_symmetry_of_its_file() {
    let scratch = Scratch::new();
    let settings = "--root k_a --rule B36/S23 --symmetry";
    scratch.life(&format!("census {settings} C2_4 --soups 6 -o whole.tsv")).succeeds();
    scratch.life(&format!("census {settings} g2_4 --soups 3 -o resumed.tsv")).succeeds();
    scratch.life("census --soups 6 -o resumed.tsv").succeeds();
    assert_eq!(scratch.read("resumed.tsv"), scratch.read("whole.tsv"));
    scratch.life("census --soups 9 --symmetry H8_1 -o resumed.tsv").fails(1, &["--symmetry C2_4"]);
    scratch.life("census --soups 9 --rule Life -o resumed.tsv").fails(1, &["--rule B36/S23"]);
}
