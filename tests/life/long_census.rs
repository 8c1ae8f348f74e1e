//! A census that is stopped, or met by another, before its end.

use std::fs;

use crate::support::process::{Process, eventually, is_interrupted};
use crate::support::{Scratch, assert_has, life};

pub const ENDLESS: &str = "census --root k_test --soups 1e15 --threads 2 -o census.tsv";

/// The last index that the file holds.
pub fn last_done(scratch: &Scratch) -> Option<u64> {
    let census = fs::read_to_string(scratch.path("census.tsv")).ok()?;
    let done = census.lines().find(|line| line.starts_with("# done"))?;
    done.rsplit_once("..")?.1.parse().ok()
}

#[test]
fn no_soup_is_lost_or_repeated_however_it_is_stopped() {
    let scratch = Scratch::new();
    for is_killed in [true, false] {
        let before = last_done(&scratch);
        let mut process = Process::start(scratch.command(ENDLESS));
        assert!(eventually(|| last_done(&scratch) > before));
        scratch.life(ENDLESS).fails(1, &["census.tsv: another process is writing it"]);
        if is_killed {
            process.0.kill().unwrap();
        } else {
            process.interrupt();
        }
        let outcome = process.outcome();
        assert_eq!(is_interrupted(outcome.status), !is_killed);
        assert_eq!(outcome.stderr.contains("the same command resumes"), !is_killed);
    }
    let soups = last_done(&scratch).unwrap() + 10;
    scratch.life(&format!("census --soups {soups} -o census.tsv")).succeeds();
    let whole = life(&format!("census --root k_test --soups {soups}")).succeeds();
    assert_eq!(scratch.read("census.tsv"), whole);
}

#[test]
fn a_running_census_can_be_read_and_merged_but_not_replaced() {
    let scratch = Scratch::new();
    let _process = Process::start(scratch.command(ENDLESS));
    for _ in 0..2 {
        let before = last_done(&scratch);
        assert!(eventually(|| last_done(&scratch) > before));
        scratch.life("merge census.tsv -o copy.tsv").fails(1, &["lacks soups"]);
        assert_has(&scratch.read("copy.tsv"), &["# done: ", "xs4_33"]);
    }
    scratch.life("convert glider census.tsv --to rle").fails(1, &["holds a census"]);
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_progress_and_then_what_was_done() {
    let scratch = Scratch::new();
    let command = scratch.command("census --root k_test --soups 1e15 --threads 1");
    let mut terminal = crate::support::terminal::Terminal::start(command, 120, 24);
    terminal.wait_for(" of 1.000e15 [");
    terminal.press("\x03");
    terminal.wait_for("interrupted after");
    assert!(is_interrupted(terminal.status()));
    assert_has(&String::from_utf8_lossy(&terminal.transcript), &["# root: k_test", "# done: "]);
}
