//! What only Windows has: console events, files that readers hold, and its own shell and devices.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Command;

use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, CTRL_CLOSE_EVENT};

use crate::long_census::{ENDLESS, last_done};
use crate::support::process::{Process, eventually, is_interrupted};
use crate::support::{LIFE, Outcome, Scratch, assert_has, life};

/// A run that has begun, and will not end by itself.
fn endless_run(scratch: &Scratch, pattern: &str, flags: &str) -> Process {
    let run = format!("run {pattern} --torus 40x40 -g 1e15 --every 1 {flags}");
    let mut command = scratch.command(&run);
    command.stdout(File::create(scratch.path("reports")).unwrap());
    let process = Process::start(command);
    assert!(eventually(|| scratch.read("reports").lines().count() > 10));
    process
}

/// As a spreadsheet does.
fn hold_open(path: &Path) -> File {
    let mut file = None;
    assert!(eventually(|| {
        file = File::options().read(true).share_mode(FILE_SHARE_READ).open(path).ok();
        file.is_some()
    }));
    file.unwrap()
}

#[test]
fn ctrl_c_ctrl_break_and_a_closing_console_each_save_a_run() {
    for event in [CTRL_C_EVENT, CTRL_BREAK_EVENT, CTRL_CLOSE_EVENT] {
        let scratch = Scratch::new();
        let process = endless_run(&scratch, "glider", "");
        process.send(event);
        // Windows would end the process now that the handler has returned.
        assert!(event != CTRL_CLOSE_EVENT || scratch.read("glider.partial.mc").starts_with("[M2]"));
        let outcome = process.outcome();
        assert!(is_interrupted(outcome.status), "{outcome:#?}");
        assert_has(&scratch.life("run glider.partial.mc -g 0").succeeds(), &["population 5"]);
    }
}

#[test]
fn a_resumed_run_replaces_its_partial_file_whatever_the_pattern_was_called() {
    let scratch = Scratch::new();
    for pattern in ["'bo$2bo$3o!'", "bo_2bo_3o!.partial.mc"] {
        let process = endless_run(&scratch, pattern, "");
        process.interrupt();
        assert!(is_interrupted(process.outcome().status));
        assert!(scratch.path("bo_2bo_3o!.partial.mc").exists());
    }
}

#[test]
fn cmd_runs_the_command_that_resumes() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("Kok's жизнь & 生命")).unwrap();
    let process = endless_run(&scratch, "glider", r#"-o "Kok's жизнь & 生命\\a (1).rle""#);
    process.interrupt();
    let arguments = process.outcome().resume_arguments().replace("--every 1", "");
    let mut cmd = Command::new("cmd");
    cmd.raw_arg(format!(r#"/c ""{LIFE}" {arguments}""#)).current_dir(scratch.path(""));
    Outcome::from(cmd.output().unwrap()).succeeds();
    assert_has(&scratch.read("Kok's жизнь & 生命/a (1).rle"), &["Gen=1000000000000000"]);
}

#[test]
fn a_census_waits_for_a_program_that_holds_its_file() {
    let scratch = Scratch::new();
    let mut process = Process::start(scratch.command(ENDLESS));
    assert!(eventually(|| last_done(&scratch).is_some()));
    let held = hold_open(&scratch.path("census.tsv"));
    let before = last_done(&scratch);
    let mut messages = BufReader::new(process.0.stderr.as_mut().unwrap()).lines();
    assert!(messages.any(|it| it.unwrap().contains("another program to close census.tsv")));
    drop(held);
    assert!(eventually(|| last_done(&scratch) > before));
    process.interrupt();
    assert!(is_interrupted(process.status()));
    assert_eq!(scratch.files(), ["census.tsv"]);
}

#[test]
fn a_file_that_stays_open_is_refused_and_left_alone() {
    let scratch = Scratch::with("held.rle", "old");
    let _held = hold_open(&scratch.path("held.rle"));
    scratch.life("convert glider held.rle").fails(1, &["another program has it open"]);
    assert_eq!(
        (scratch.read("held.rle"), scratch.files()),
        ("old".into(), vec!["held.rle".into()])
    );
}

#[test]
fn wildcards_are_expanded() {
    let scratch = Scratch::new();
    scratch.life("census --root a --soups 2 -o shard-0.tsv").succeeds();
    scratch.life("census --root a --soups 2 --start 2 -o shard-2.tsv").succeeds();
    let whole = life("census --root a --soups 4").succeeds();
    assert_eq!(scratch.life("merge shard-*.tsv").succeeds(), whole);
}

#[test]
fn nul_is_a_device() {
    let scratch = Scratch::new();
    scratch.life("run glider -g 4 -o NUL").succeeds();
    assert_eq!(scratch.files(), [""; 0]);
}
