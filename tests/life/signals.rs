//! Ending by a signal.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::Signal;

use crate::support::process::Process;
use crate::support::terminal::Terminal;
use crate::support::{Outcome, Scratch, assert_has};

/// Sends a signal once the program has printed some lines, and checks that it ends by it.
fn interrupt(mut process: Process, lines: usize, signal: Signal) -> Outcome {
    for _ in 0..lines {
        assert_ne!(process.read_line(), "");
    }
    process.signal(signal);
    let outcome = process.outcome();
    assert_eq!(outcome.status.signal(), Some(signal.as_raw()), "{outcome:#?}");
    outcome
}

/// Its reports fill any pipe, so it cannot finish unless they are read.
const STALLING_RUN: &str = "run acorn --torus 40x40 -g 20000 --every 1 --json";

#[test]
fn an_interrupted_run_resumes_to_the_same_result() {
    let scratch = Scratch::new();
    scratch.life("run acorn --torus 40x40 -g 20000 -o whole.rle").succeeds();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::USR1, Signal::USR2, Signal::XCPU]
    {
        scratch.write("my result.rle", "old");
        let run = scratch.command(&format!("{STALLING_RUN} -o 'my result.rle'"));
        let outcome = interrupt(Process::start(run), 10, signal);
        assert_eq!(scratch.read("my result.rle"), "old");
        assert_has(&outcome.stderr, &["saved in my result.rle.partial.mc"]);
        scratch.life(&outcome.resume_arguments().replace("--every 1", "")).succeeds();
        assert_eq!(scratch.read("my result.rle"), scratch.read("whole.rle"));
    }
}

#[test]
fn every_engine_stops_in_the_middle_of_a_long_step() {
    let scratch = Scratch::new();
    scratch.life("soup 300x300 --seed 1 --rule B34/S34 --torus 300x300 -o chaos.rle").succeeds();
    for engine in ["auto", "dense", "tiles", "hashlife"] {
        let run = format!("run chaos.rle -g 1e30 --engine {engine} -o {engine}");
        let mut terminal = Terminal::start(scratch.command(&run), 80, 24);
        terminal.wait_for(" of 1.000e30 [");
        terminal.press("\x03");
        assert_eq!(terminal.status().signal(), Some(Signal::INT.as_raw()));
        terminal.wait_for(&format!("life run {engine}.partial.mc --until 1{}", "0".repeat(30)));
        scratch.life(&format!("run {engine}.partial.mc -g 1")).succeeds();
    }
}

#[test]
fn a_run_without_an_output_is_saved_under_its_patterns_name() {
    let scratch = Scratch::new();
    interrupt(Process::start(scratch.command(STALLING_RUN)), 10, Signal::INT);
    assert_eq!(scratch.files(), ["acorn.partial.mc"]);
}

#[test]
fn an_earlier_partial_file_is_kept_unless_the_run_goes_on_from_it() {
    let scratch = Scratch::with("acorn.partial.mc", "a week of work");
    let stop = |run: &str| interrupt(Process::start(scratch.command(run)), 10, Signal::INT);
    let first = stop(STALLING_RUN);
    assert_has(&first.stderr, &["An earlier file of that name is now acorn.2.partial.mc"]);
    let early = scratch.read("acorn.partial.mc");

    stop(first.resume_arguments());
    assert_eq!(scratch.files(), ["acorn.2.partial.mc", "acorn.partial.mc"]);
    let later = scratch.read("acorn.partial.mc");
    assert_ne!(later, early);

    stop(&format!("{} --rule HighLife", first.resume_arguments()));
    assert_eq!(scratch.read("acorn.2.partial.mc"), "a week of work");
    assert_eq!(scratch.read("acorn.3.partial.mc"), later);
}

#[test]
fn a_stalled_write_and_a_long_sleep_end_too() {
    let scratch = Scratch::new();
    for arguments in ["soup 2000x2000", "glider 8 10 1e9 0", "glider 8 10 2 100000"] {
        let outcome = interrupt(Process::start(scratch.command(arguments)), 1, Signal::TERM);
        assert_eq!(outcome.stderr, "");
    }
}

#[test]
fn a_pipe_that_nobody_opens_can_be_given_up() {
    let scratch = Scratch::new();
    let run = scratch.script(r#"mkfifo pipe; exec "$LIFE" run glider -g 4 -o pipe"#);
    interrupt(Process::start(run), 2, Signal::INT);
    assert_eq!(scratch.files(), ["glider.partial.mc", "pipe"]);
}

#[test]
fn a_wait_for_input_ends() {
    let scratch = Scratch::new();
    let mut run = scratch.command("run - -g 1 -o out.rle");
    run.stdin(Stdio::piped());
    let mut process = Process::start(run);
    // More than a pipe holds, so the program is reading by the time it is all written.
    let comments = "#C more to come\n".repeat(10_000);
    process.0.stdin.as_mut().unwrap().write_all(comments.as_bytes()).unwrap();
    interrupt(process, 0, Signal::INT);
    assert_eq!(scratch.files(), [""; 0]);
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let scratch = Scratch::new();
    let run = scratch.script(&format!(r#"trap '' HUP; exec "$LIFE" {STALLING_RUN} -o out.rle"#));
    let mut process = Process::start(run);
    process.read_line();
    process.signal(Signal::HUP);
    drop(process.0.stdout.take());
    process.outcome().succeeds();
    assert_eq!(scratch.files(), ["out.rle"]);
}
