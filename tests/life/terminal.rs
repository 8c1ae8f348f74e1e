//! What the program does when it has a terminal.

use std::os::unix::process::ExitStatusExt;

use rustix::process::{Signal, WaitOptions, waitpid};

use crate::support::Scratch;
use crate::support::terminal::Terminal;

fn start(scratch: &Scratch, arguments: &str) -> Terminal {
    Terminal::start(scratch.command(arguments), 80, 24)
}

#[test]
fn frames_replace_each_other_and_the_last_one_stays() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "glider 5 5 5 0");
    assert!(terminal.status().success() && terminal.is_restored());
    let expected = [
        "generation 4 (population 5)",
        "┌──────────┐",
        "│          │",
        "│          │",
        "│      ██  │",
        "│        ██│",
        "│    ██████│",
        "└──────────┘",
    ];
    assert_eq!(terminal.lines(), expected);
    let clears_the_screen = terminal.transcript.windows(4).any(|bytes| bytes == b"\x1b[2J");
    assert!(!clears_the_screen);
}

#[test]
fn the_grid_is_packed_anew_when_the_terminal_changes_size_even_in_a_long_sleep() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "glider 30 60 2 100000");
    let bottom = |columns| format!("└{}┘", "─".repeat(columns));
    terminal.wait_for(&bottom(60));
    terminal.resize(130, 40);
    terminal.wait_for(&bottom(120));
    terminal.resize(40, 15);
    terminal.wait_for(&bottom(30));
    terminal.resize(20, 10);
    terminal.wait_until(|terminal| terminal.lines().last() == Some(&bottom(16)));
}

#[test]
fn ctrl_c_leaves_the_terminal_as_it_was() {
    let scratch = Scratch::new();
    for delay in ["0.01", "100000"] {
        let script = format!(r#"echo before; exec "$LIFE" glider 8 10 1e9 {delay}"#);
        let mut terminal = Terminal::start(scratch.script(&script), 80, 24);
        terminal.wait_for("population 5");
        terminal.press("\x03");
        assert_eq!(terminal.status().signal(), Some(Signal::INT.as_raw()));
        assert!(terminal.is_restored());
        assert_eq!(terminal.lines()[0], "before");
    }
}

#[test]
fn ctrl_z_lends_the_terminal_back() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "glider 8 10 2 100000");
    terminal.wait_for("population 5");
    terminal.press("\x1a");
    terminal.wait_until(Terminal::is_restored);
    let (_, status) =
        waitpid(Some(terminal.process.pid()), WaitOptions::UNTRACED).unwrap().unwrap();
    assert!(status.stopped());
    terminal.process.signal(Signal::CONT);
    terminal.wait_for("population 5");
}

#[test]
fn a_dumb_terminal_gets_plain_frames() {
    let scratch = Scratch::new();
    let mut command = scratch.command("xs4_33 2 2 1 0");
    command.env("TERM", "dumb");
    let mut terminal = Terminal::start(command, 80, 24);
    assert!(terminal.status().success());
    assert_eq!(terminal.lines(), ["generation 0 (population 4)", "##", "##"]);
}

#[test]
fn a_long_run_shows_progress_and_takes_it_away() {
    let scratch = Scratch::new();
    // The run stalls on its reports until the pipe's reader is told to leave.
    let script = r#"mkfifo go
        "$LIFE" -v run glider --torus 8x8 -g 1e5 --every 1 -o out.rle | cat go"#;
    let mut terminal = Terminal::start(scratch.script(script), 80, 24);
    terminal.wait_for(" of 100,000 [");
    scratch.write("go", "");
    assert!(terminal.status().success());
    assert!(!terminal.screen().contents().contains(" of 100,000"));
    terminal.wait_for("wrote out.rle");
}

#[test]
fn a_patterns_text_cannot_steer_the_terminal() {
    let name = "\x1b]0;title\x07.rle";
    let scratch = Scratch::with(name, "#N a\x1b[31mb\n#C c\u{9b}2Jd\nx = 1, y = 1\no!\n");
    let mut terminal = start(&scratch, &format!("-v convert '{name}' -"));
    assert!(terminal.status().success());
    let transcript = String::from_utf8(terminal.transcript).unwrap();
    assert!(transcript.contains("o!") && !transcript.contains(['\x1b', '\x07', '\u{9b}']));
}
