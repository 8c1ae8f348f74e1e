//! `life run`.

use crate::support::{GLIDER, Scratch, assert_has, life, memory_for_cells};

#[test]
fn a_report_gives_the_heading_and_the_bounds() {
    let scratch = Scratch::with("g", GLIDER);
    let words = scratch.life("run g -g 4").succeeds();
    assert_eq!(words, "generation 4 (population 5)\nbounds 3x3 at (1, 1)\n");
    assert_eq!(
        scratch.life("run g -g 4 --json").succeeds().trim_end(),
        r#"{"generation":4,"population":5,"rule":"B3/S23","bounds":{"x":1,"y":1,"width":3,"height":3}}"#
    );
}

#[test]
fn g_counts_from_the_files_generation_and_until_does_not() {
    let scratch = Scratch::new();
    scratch.life("run glider -g 10 -o ten.rle").succeeds();
    let generations = |flags: &str| -> Vec<_> {
        let reports = scratch.life(&format!("run ten.rle --json {flags}")).succeeds();
        let report = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
        reports.lines().map(|line| report(line)["generation"].as_u64().unwrap()).collect()
    };
    assert_eq!(generations("-g 2^4"), [26]);
    assert_eq!(generations("--until 2^4"), [16]);
    assert_eq!(generations("-g 7 --every 3"), [10, 13, 16, 17]);
    scratch.life("run ten.rle --until 9").fails(1, &["already at generation 10"]);
}

#[test]
fn the_gun_is_exact_at_astronomical_generations() {
    let check = |generation: &str, population: &str| {
        let report = life(&format!("run gosper-glider-gun -g {generation} --json")).succeeds();
        assert_has(&report, &[&format!(r#""population":{population},"#)]);
    };
    check("10^12", "166666666713");
    check("1e30", "166666666666666666666666666713");
}

#[test]
fn a_generation_may_have_a_thousand_digits() {
    let report = Scratch::with("g", GLIDER).life("run g -g 4e1000").succeeds();
    let zeros = "0".repeat(1000);
    let expected =
        format!("generation 4{zeros} (population 5)\nbounds 3x3 at (1{zeros}, 1{zeros})\n");
    assert_eq!(report, expected);
}

#[test]
fn neither_engine_nor_threads_change_a_result() {
    let run = |flags: &str| life(&format!("run acorn -g 300 --to rle {flags}")).succeeds();
    let expected = run("");
    for flags in ["--engine dense --threads 3", "--engine tiles", "--engine hashlife --threads 1"] {
        assert_eq!(run(flags), expected, "{flags}");
    }
}

#[test]
fn reports_go_to_standard_error_when_the_pattern_takes_standard_output() {
    for flags in ["-o -", "--to rle", "-q -o -"] {
        let outcome = Scratch::with("g", GLIDER).life(&format!("run g -g 4 {flags}"));
        assert_eq!(outcome.stderr, "generation 4 (population 5)\nbounds 3x3 at (1, 1)\n");
        assert_has(&outcome.succeeds(), &["bo$2bo$3o!"]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly_once_any_file_is_written() {
    let scratch = Scratch::new();
    for arguments in [
        "run glider -g 1e30 --every 1",
        "glider 8 10 1e30 0",
        "soup 2000x2000",
        "patterns",
        "--help",
        "run glider -g 400 --every 1 -o owed.rle",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = scratch.command(arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
    assert_eq!(scratch.files(), ["owed.rle"]);
    assert_has(&scratch.life("run owed.rle -g 0").succeeds(), &["generation 400 "]);
}

#[test]
fn a_result_too_large_for_its_format_is_kept_as_a_macrocell() {
    let scratch = Scratch::with("gun.cells", "precious");
    let outcome = scratch.life("run gosper-glider-gun -g 1e12 -o gun.cells");
    assert_eq!(outcome.status.code(), Some(1));
    assert_eq!(scratch.files(), ["gun.cells", "gun.cells.partial.mc"]);
    assert_eq!(scratch.read("gun.cells"), "precious");
    scratch.life(outcome.resume_arguments()).succeeds();
    assert_has(&scratch.life("run gun.cells.mc -g 0").succeeds(), &["(population 166666666713)"]);
}

#[test]
fn a_result_replaces_a_file_that_is_named_like_a_partial_one() {
    let scratch = Scratch::with("a.partial.mc", "old");
    scratch.life("run glider -g 4 -o a.partial.mc").succeeds();
    assert_eq!(scratch.files(), ["a.partial.mc"]);
    assert_has(&scratch.read("a.partial.mc"), &["#G 4"]);
}

#[test]
fn a_run_out_of_memory_resumes_with_more() {
    let scratch = Scratch::new();
    let run = "run acorn --bounded 20000x20000 --engine dense -g 3";
    let outcome = scratch.life(&format!("{run} {} -o out.rle", memory_for_cells(20)));
    outcome.fails(1, &["raise --max-memory", "out.rle.partial.mc"]);
    assert_eq!(scratch.files(), ["out.rle.partial.mc"]);
    scratch.life(outcome.resume_arguments()).succeeds();
    let expected = life("run acorn --bounded 20000x20000 -g 3").succeeds();
    assert_eq!(scratch.life("run out.rle -g 0").succeeds(), expected);
}

#[test]
fn a_memory_limit_below_the_programs_own_needs_is_refused() {
    life("run glider -g 1 --max-memory 1K").fails(1, &["the program itself", "--max-memory"]);
}
