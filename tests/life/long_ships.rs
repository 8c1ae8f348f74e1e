//! A search for ships that is stopped, or met by another, before its end.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use crate::support::Scratch;
use crate::support::process::{Process, eventually};
use crate::support::terminal::Terminal;

const ENDLESS: &str = "ships c/19 --width 9 --threads 1 --max-memory 64M --state s";

#[test]
fn a_search_is_saved_as_it_goes_and_on_a_signal() {
    let scratch = Scratch::new();
    let saved = || fs::read(scratch.path("s")).unwrap_or_default();
    for signal in [Signal::KILL, Signal::INT] {
        let before = saved();
        let process = Process::start(scratch.command(ENDLESS));
        assert!(eventually(|| saved().len() > 1000 && saved().len() != before.len()));
        scratch.life(ENDLESS).fails(1, &["another process is writing it"]);
        process.signal(signal);
        let outcome = process.outcome();
        assert_eq!(outcome.status.signal(), Some(signal.as_raw()));
        assert_eq!(outcome.stderr.contains("the same command goes on"), signal == Signal::INT);
    }
}

#[test]
fn a_terminal_shows_how_far_the_search_has_come() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::start(scratch.command(ENDLESS), 120, 24);
    terminal.wait_for("width 9, symmetry none: depth ");
    terminal.wait_for("longest partial");
    terminal.press("\x03");
    assert_eq!(terminal.status().signal(), Some(libc::SIGINT));
}
