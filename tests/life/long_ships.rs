//! A search for ships that is stopped, or met by another, before its end.

use std::fs;

use crate::support::Scratch;
use crate::support::process::{Process, eventually, is_interrupted};

const ENDLESS: &str = "ships c/19 --width 9 --threads 1 --max-memory 64M --state s";

#[test]
fn a_search_is_saved_as_it_goes_and_on_a_signal() {
    let scratch = Scratch::new();
    let saved = || fs::read(scratch.path("s")).unwrap_or_default();
    for is_killed in [true, false] {
        let before = saved();
        let mut process = Process::start(scratch.command(ENDLESS));
        assert!(eventually(|| saved().len() > 1000 && saved().len() != before.len()));
        scratch.life(ENDLESS).fails(1, &["another process is writing it"]);
        if is_killed {
            process.0.kill().unwrap()
        } else {
            process.interrupt()
        }
        let outcome = process.outcome();
        assert_eq!(is_interrupted(outcome.status), !is_killed);
        assert_eq!(outcome.stderr.contains("the same command goes on"), !is_killed);
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_how_far_the_search_has_come() {
    let scratch = Scratch::new();
    let mut terminal = crate::support::terminal::Terminal::start(scratch.command(ENDLESS), 120, 24);
    terminal.wait_for("width 9, symmetry none: depth ");
    terminal.wait_for("longest partial");
    terminal.press("\x03");
    assert!(is_interrupted(terminal.status()));
}
