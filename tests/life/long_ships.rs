//! A search for ships that is stopped, or met by another, before its end.

use std::fs;

use crate::support::process::{Process, eventually, is_interrupted};
use crate::support::{Scratch, memory_for_cells};

fn endless() -> String {
    format!("ships c/19 --width 9 --threads 1 {} --state s", memory_for_cells(44))
}

#[test]
fn a_search_is_saved_as_it_goes_and_on_a_signal() {
    let scratch = Scratch::new();
    let saved = || fs::read(scratch.path("s")).unwrap_or_default();
    for is_killed in [true, false] {
        let before = saved();
        let mut process = Process::start(scratch.command(&endless()));
        assert!(eventually(|| saved().len() > 1000 && saved().len() != before.len()));
        scratch.life(&endless()).fails(1, &["another process is writing it"]);
        if is_killed {
            process.0.kill().unwrap();
        } else {
            process.interrupt();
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
    let mut terminal =
        crate::support::terminal::Terminal::start(scratch.command(&endless()), 120, 24);
    terminal.wait_for("width 9, symmetry none: depth ");
    terminal.wait_for("longest partial");
    terminal.press("\x03");
    assert!(is_interrupted(terminal.status()));
}
