//! Help, and command lines that are wrong.

use crate::support::{GLIDER, Scratch, assert_has, life};

#[test]
fn a_bare_life_shows_options_and_examples() {
    let help = life("").succeeds();
    assert_has(&help, &["<ROWS>", "--rule", "life glider 30 60", "life play", "life window"]);
    for arguments in ["--help", "-h", "-v", "help"] {
        assert_eq!(life(arguments).succeeds(), help, "{arguments}");
    }
    assert_has(&life("run --help").succeeds(), &["--until", "life run acorn"]);
}

#[test]
fn the_first_screen_has_the_commands_by_task_and_the_examples() {
    let help = life("--help").succeeds();
    let first_screen = help.lines().take(24).collect::<Vec<_>>().join("\n");
    assert_has(
        &first_screen,
        &["Draw and explore    window, play", "census, merge", "life patterns "],
    );
}

#[test]
fn the_program_describes_itself() {
    assert_eq!(life("--version").succeeds(), format!("life {}\n", env!("CARGO_PKG_VERSION")));
    assert_has(&life("man").succeeds(), &[".TH life 1", "LIFE RUN", r"\-\-until"]);
    for shell in ["bash", "zsh", "fish"] {
        assert_has(
            &life(&format!("completions {shell}")).succeeds(),
            &["convert", "max-memory", "D8_1", "hashlife", "life106", "svg"],
        );
    }
}

#[test]
fn a_bad_value_is_named_as_the_synopsis_names_it() {
    for (arguments, parts) in [
        ("glider 0 10 1 0", ["ROWS", "at least 1"]),
        ("glider 8 -3 1 0", ["COLUMNS", "at least 1"]),
        ("glider 8 1e12 1 0", ["COLUMNS", "at most"]),
        ("glider 8 10 -1 0", ["GENERATIONS", "negative"]),
        ("glider 8 10 many 0", ["GENERATIONS", "whole number"]),
        ("glider 8 10 1 soon", ["DELAY", "seconds"]),
        ("glider 8 10 1 -0.5", ["DELAY", "0 or more"]),
        ("glider 8 10 1", ["DELAY", "required"]),
        ("run glider -g -5", ["-g <N>", "negative"]),
        ("run glider -g 1.5", ["-g <N>", "whole number"]),
        ("run glider -g 1 --every 0", ["--every <K>", "at least 1"]),
        ("run glider -g 1 --torus -5x5", ["--torus <WxH>", "width"]),
        ("run glider -g 1 --threads 0", ["--threads", "at least 1"]),
        ("run glider -g 1 --max-memory 512", ["SIZE", "unit"]),
        ("run glider -g 1 --engine quick", ["--engine", "hashlife"]),
        ("run glider -g 1 --rule B9/S", ["--rule", "B9/S"]),
        ("run glider -g 1 -o out.png", ["FILE", "--to"]),
        ("soup -5x5", ["WIDTHxHEIGHT", "at least 1"]),
        ("soup 5x5 --density 1.5", ["--density", "0 to 1"]),
    ] {
        life(arguments).fails(2, &parts);
    }
}

#[test]
fn flags_that_conflict_or_go_unused_are_wrong_usage() {
    for (arguments, part) in [
        ("run glider", "--until"),
        ("run glider -g 1 --until 2", "cannot be used with"),
        ("run glider -g 1 --torus 9x9 --bounded 9x9", "cannot be used with"),
        ("run glider -g 1 --torus 9x9 --rule B3/S23:T8,8", "conflicts"),
        ("glider 8 10 1 0 --rule B3/S23:P10,8", "conflicts"),
        ("glider 8 10 1 0 --torus 9x9", "--torus"),
        ("convert glider - --threads 2", "--threads"),
        ("soup 5x5 --from rle", "--from"),
        ("-v run glider -g 1 -q", "conflict"),
        ("--rule B3/S23 run glider -g 1", "put the command first"),
    ] {
        life(arguments).fails(2, &[part]);
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    life("rnu glider -g 4").fails(2, &["`life run`"]);
    life("-v pattern").fails(2, &["`life patterns`"]);
    life("frobnicate glider").fails(2, &["no command 'frobnicate'"]);
}

#[test]
fn a_pattern_alone_is_shown_its_uses() {
    for arguments in ["glider", "glider -g 4"] {
        life(arguments).fails(2, &["ROWS COLUMNS GENERATIONS DELAY", "life play glider"]);
    }
    life("unheard-of").fails(2, &["not a command", "life play unheard-of"]);
}

#[test]
fn a_commands_name_beats_a_files() {
    let scratch = Scratch::with("run", GLIDER);
    scratch.life("run 8 10 1 0").fails(2, &["life run"]);
    assert_has(&scratch.life("./run 8 10 1 0").succeeds(), &["population 5"]);
}

#[test]
fn logs_come_only_when_asked_for_before_or_after_the_command() {
    for arguments in ["-v run glider -g 0", "run glider -g 0 -v", "-v glider 8 8 1 0"] {
        assert_has(&life(arguments).stderr, &["note: glider: read as"]);
    }
    for arguments in ["run glider -g 1", "-q run glider -g 1"] {
        assert_eq!(life(arguments).stderr, "");
    }
}

#[test]
fn quiet_keeps_warnings() {
    let outcome = life("-q convert glider - --to life106 --rule B36/S23");
    assert!(outcome.status.success());
    assert_has(&outcome.stderr, &["warning: "]);
}

#[test]
fn a_line_break_in_an_argument_starts_no_line_of_a_message() {
    for arguments in [
        "run @ -g 1",
        "run glider -g @",
        "run glider -g 1 --@",
        "convert glider @/a.rle",
        "convert glider a.@",
        "render glider -o a.@",
        "merge @",
        "@ glider",
    ] {
        let scratch = Scratch::new();
        let mut command = scratch.command("");
        command.args(arguments.split(' ').map(|word| word.replace('@', "a\nforged")));
        let message = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(message.contains(r"a\u000aforged") && !message.contains("\nforged"), "{message}");
    }
}

#[test]
fn advice_about_a_pattern_names_the_flag_that_follows_it() {
    for (flags, input, advice) in [
        ("", "1 0\n0 1\n", "--from grid or --from coordinates"),
        ("", "#Life 1.06\n#P 0 0\n", "--from life105"),
        ("", "x = 1, y = 1, rule = Unheard\no!", "--rule sets another"),
        ("--from coordinates", GLIDER, "Leave out --from."),
        ("--to apgcode --rule HighLife", GLIDER, "open the file with --rule B36/S23"),
        ("--to cells", "x = 1, y = 1, rule = LifeHistory\nC!", "--marks=no"),
    ] {
        let told = Scratch::new().life_with_input(&format!("run - -g 0 {flags}"), input).stderr;
        assert_has(&told, &[advice]);
    }
}
