//! A census that is stopped, or met by another, before its end.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use crate::support::process::{Process, eventually};
use crate::support::terminal::Terminal;
use crate::support::{Scratch, assert_has, life};

const ENDLESS: &str = "census --root k_test --soups 1e15 --threads 2 -o census.tsv";

/// The last index that the file holds.
fn last_done(scratch: &Scratch) -> Option<u64> {
    let census = fs::read_to_string(scratch.path("census.tsv")).ok()?;
    let done = census.lines().find(|line| line.starts_with("# done"))?;
    done.rsplit_once("..")?.1.parse().ok()
}

#[test]
fn no_soup_is_lost_or_repeated_however_it_is_stopped() {
    let scratch = Scratch::new();
    for signal in [Signal::KILL, Signal::INT] {
        let before = last_done(&scratch);
        let process = Process::start(scratch.command(ENDLESS));
        assert!(eventually(|| last_done(&scratch) > before));
        scratch.life(ENDLESS).fails(1, &["census.tsv: another process is writing it"]);
        process.signal(signal);
        let outcome = process.outcome();
        assert_eq!(outcome.status.signal(), Some(signal.as_raw()));
        assert_eq!(outcome.stderr.contains("the same command resumes"), signal == Signal::INT);
    }
    let soups = last_done(&scratch).unwrap() + 10;
    scratch.life(&format!("census --soups {soups} -o census.tsv")).succeeds();
    let whole = life(&format!("census --root k_test --soups {soups}")).succeeds();
    assert_eq!(scratch.read("census.tsv"), whole);
}

#[test]
fn a_terminal_shows_the_progress_and_then_what_was_done() {
    let scratch = Scratch::new();
    let command = scratch.command("census --root k_test --soups 1e15 --threads 1");
    let mut terminal = Terminal::start(command, 120, 24);
    terminal.wait_for(" of 1.000e15 [");
    terminal.press("\x03");
    terminal.wait_for("interrupted after");
    assert_eq!(terminal.status().signal(), Some(libc::SIGINT));
    assert_has(&String::from_utf8_lossy(&terminal.transcript), &["# root: k_test", "# done: "]);
}
