//! `life play` in a pseudo-terminal.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use crate::support::terminal::Terminal;
use crate::support::{GLIDER, Scratch, assert_has, life};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const DELETE: &str = "\x1b[3~";
const CTRL_U: &str = "\x15";
const ESCAPE: &str = "\x1b";

fn play(scratch: &Scratch, arguments: &str) -> Terminal {
    let mut command = scratch.command(&format!("play {arguments}"));
    command.env_remove("NO_COLOR");
    let mut terminal = Terminal::start(command, 100, 24);
    terminal.wait_for("q quit");
    terminal
}

impl Terminal {
    #[track_caller]
    fn press_for(&mut self, keys: &str, text: &str) {
        self.press(keys);
        self.wait_for(text);
    }

    #[track_caller]
    fn quits_on(&mut self, keys: &str) {
        self.press(keys);
        assert!(self.status().success() && self.is_restored());
    }
}

/// A report of the mouse: `M` ends a press or a move, and `m` a release.
fn mouse(button: u8, column: u8, row: u8, end: char) -> String {
    format!("\x1b[<{button};{column};{row}{end}")
}

#[test]
fn with_no_terminal_it_points_to_the_five_argument_form() {
    life("play glider").fails(1, &["needs a terminal", "ROWS COLUMNS GENERATIONS DELAY"]);
}

#[test]
fn it_steps_runs_jumps_and_restarts() {
    let mut terminal = play(&Scratch::new(), "gosper-glider-gun");
    terminal.wait_for("paused   generation 0  population 36");
    terminal.press_for("   b\x7f", "generation 1  population 39");
    terminal.press_for("g1e13\x7f2\r", "gen 1,000,000,000,000  pop");
    terminal.press_for("f", "2^32:1");
    terminal.press_for("0+", "generation 0  population 36  20 gen/s  1:4");
    terminal.press_for("\r", "running");
    terminal.wait_until(|terminal| !terminal.screen().contents().contains("generation 0 "));
    terminal.quits_on("q");
}

#[test]
fn cells_are_blocks_then_half_blocks_then_braille() {
    let mut terminal = play(&Scratch::new(), "glider");
    terminal.wait_for("· ██████· ");
    terminal.press_for("[", "▄▄█");
    terminal.press("[");
    terminal.wait_until(|terminal| {
        let braille = |symbol: char| u32::from(symbol).checked_sub(0x2800).filter(|&it| it < 256);
        terminal.screen().contents().chars().filter_map(braille).map(u32::count_ones).sum::<u32>()
            == 5
    });
    terminal.press_for(&mouse(64, 50, 11, 'M'), "1:2");
    terminal.press_for(&mouse(65, 50, 11, 'M'), "1:1");
}

#[test]
fn keys_draw_undo_and_save() {
    let scratch = Scratch::new();
    let mut terminal = play(&scratch, "--torus 20x10 -o drawing.rle");
    terminal.wait_for("░·");
    terminal.press_for(&format!("dx{RIGHT}x{DOWN}x{LEFT}x{UP}x"), "population 3");
    terminal.press_for("uuUs", "Saved drawing.rle");
    assert_has(&scratch.read("drawing.rle"), &["B3/S23:T20,10", "2o$2o!"]);
    terminal.press_for("dc", "population 0");
    terminal.quits_on("q");
}

#[test]
fn the_mouse_draws_and_pans() {
    let mut terminal = play(&Scratch::new(), "");
    let drag = |button, from, to| {
        [mouse(button, from, 3, 'M'), mouse(button + 32, to, 3, 'M'), mouse(button, to, 3, 'm')]
    };
    terminal.press_for(&drag(0, 1, 5).concat(), "population 3");
    terminal.press(&drag(2, 21, 25).concat());
    terminal.wait_until(|terminal| terminal.lines()[2].starts_with("· · ██████· "));
    terminal.press(UP);
    terminal.wait_until(|terminal| terminal.lines()[5].starts_with("· · ██████· "));
}

#[test]
fn a_selection_is_identified_and_erased() {
    let mut terminal = play(&Scratch::new(), "blinker");
    terminal.press_for("i", "period 2");
    terminal.press_for(&format!("v{RIGHT}"), "arrows select");
    terminal.press_for(&format!("v{DELETE}"), "population 1 ");
    terminal.press_for(ESCAPE, "Enter run");
}

#[test]
fn pasted_rle_floats_until_it_is_placed() {
    let mut terminal = play(&Scratch::new(), "");
    let paste = format!("\x1b[200~{}\x1b[201~", GLIDER.replace('\n', "\r"));
    terminal.press_for(&paste, "places the paste");
    terminal.press_for("x", "population 5");
    terminal.press_for("R\x1b[200~Seeds\x1b[201~\r", "B2/S");
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_is_no_keys() {
    for line_end in ["\r", "\n", "\r\n"] {
        let scratch = Scratch::new();
        let mut terminal = play(&scratch, "");
        let paste = "#C\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n".replace('\n', line_end);
        terminal.press_for(&paste, "places the paste");
        terminal.press_for("x", "generation 0  population 5");
        terminal.press_for("o", "Open a name");
        terminal.press_for(&paste, "Save your edits?");
        assert_eq!(scratch.files(), [""; 0]);
    }
}

#[test]
fn quitting_asks_about_edits_and_about_replacing_a_file() {
    let scratch = Scratch::with("old.rle", GLIDER);
    let mut terminal = play(&scratch, "");
    terminal.press_for("xq", "Save your edits?");
    terminal.press_for(ESCAPE, "q quit");
    terminal.press_for("Sold.rle\r", "Replace old.rle?");
    terminal.press_for("n", "Save as: old.rle");
    terminal.press_for(ESCAPE, "q quit");
    terminal.press_for("qynew.rl\r", "names no format");
    terminal.wait_for("Save as: new.rl");
    terminal.quits_on("e\r");
    assert_eq!(scratch.read("old.rle"), GLIDER);
    assert!(scratch.read("new.rle").ends_with("\no!\n"));
}

#[test]
fn an_error_shows_and_a_hostile_name_stays_text() {
    let scratch = Scratch::with("odd.rle", &format!("#N A\x1b]0;owned\x07\n{GLIDER}"));
    let mut terminal = play(&scratch, "");
    terminal.press_for("oglidr\r", "error: there is no file");
    terminal.press_for(&format!("{CTRL_U}odd.rle\r"), "owned");
    assert!(!String::from_utf8_lossy(&terminal.transcript).contains("\x1b]"));
}

#[test]
fn it_survives_resizing_with_the_help_open() {
    let mut terminal = play(&Scratch::new(), "glider");
    terminal.press_for("?", "step back");
    for (columns, lines) in [(2, 2), (30, 5)] {
        terminal.resize(columns, lines);
    }
    terminal.wait_for("Keys");
    terminal.resize(120, 40);
    terminal.press("x");
    terminal.wait_until(|it| it.lines().get(38).is_some_and(|line| line.contains("population 5")));
    terminal.quits_on("q");
}

#[test]
fn a_small_terminal_gets_whole_numbers_and_the_help_in_pages() {
    let mut terminal = Terminal::start(Scratch::new().command("play gosper-glider-gun"), 40, 12);
    terminal.wait_for("gen 0  pop 36  10 gen/s  1:2");
    terminal.press_for("g1e12\r", "gen 1,000,000,000,000");
    terminal.wait_until(|terminal| terminal.lines()[10] == " paused   gen 1,000,000,000,000");
    terminal.press_for("h", "step back");
    terminal.press_for("  ", "toggle a cell, or paste");
    terminal.press_for("  ", "any key closes this");
    terminal.wait_for("save, save as");
    terminal.quits_on(" q");
}

#[test]
fn it_says_where_the_pattern_and_the_edits_have_gone() {
    let mut terminal = play(&Scratch::new(), "glider");
    terminal.press_for("g1000\r", "out of view: f fits the pattern");
    terminal.press_for("x0", "before your edit at generation 1,000");
    terminal.press_for("u", "generation 1,000  population 6");
    terminal.press_for(" ", "generation 1,001  population");
    terminal.press_for("q", "Save your edits? Save writes generation 1,001.");
    terminal.quits_on("n");
}

#[test]
fn no_color_leaves_the_colours_out() {
    let is_coloured =
        |terminal: &Terminal| String::from_utf8_lossy(&terminal.transcript).contains("38;5;");
    let scratch = Scratch::new();
    assert!(is_coloured(&play(&scratch, "glider")));
    let mut command = scratch.command("play glider");
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::start(command, 80, 24);
    terminal.wait_for("██████");
    assert!(!is_coloured(&terminal));
}

#[test]
fn a_signal_or_ctrl_c_rescues_the_edits_restores_the_terminal_and_ends_the_process() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let scratch = Scratch::new();
        let mut terminal = play(&scratch, "-o drawing.rle");
        terminal.press_for("x", "population 1");
        if signal == Signal::INT {
            terminal.press("\x03");
        } else {
            terminal.process.signal(signal);
        }
        assert_eq!(terminal.status().signal(), Some(signal.as_raw()));
        assert!(terminal.is_restored());
        terminal.wait_for("life play drawing.rle.partial.mc");
        assert_has(&scratch.life("run drawing.rle.partial.mc -g 0").succeeds(), &["population 1"]);
    }
}

#[test]
fn keys_that_come_with_ctrl_c_are_not_lost() {
    let scratch = Scratch::new();
    let mut terminal = play(&scratch, "");
    terminal.press_for("x\x03", "life play untitled.partial.mc");
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_shell_resumes_it() {
    let scratch = Scratch::new();
    let script = scratch.script(r#"set -m; "$LIFE" play glider; echo stopped; read line; fg"#);
    let mut terminal = Terminal::start(script, 80, 24);
    terminal.wait_for("population 5");
    terminal.press_for("\x1a", "stopped");
    assert!(terminal.is_restored());
    terminal.press_for("\r", "population 5");
    terminal.quits_on("q");
}

#[test]
fn copy_goes_through_the_terminal_and_can_be_pasted() {
    let mut terminal = play(&Scratch::new(), "block");
    terminal.press_for("C", "Copied as RLE");
    // The RLE's first words, "x = 2, y ", in base64.
    assert!(String::from_utf8_lossy(&terminal.transcript).contains("\x1b]52;c;eCA9IDIsIHkg"));
    terminal.press_for("Vk", "Paste as xor");
    terminal.press_for("x", "population 0");
}

#[test]
fn settings_and_the_users_patterns_are_found_and_damage_costs_only_the_settings() {
    let scratch = Scratch::with("settings.json", "{\"density\": 0.");
    std::fs::create_dir(scratch.path("patterns")).unwrap();
    scratch.write("patterns/my-ship.rle", GLIDER);
    let start = || {
        let mut command = scratch.command("play --torus 10x10");
        command.env("LIFE_SETTINGS", "settings.json").env("LIFE_PATTERNS", "patterns");
        Terminal::start(command, 100, 24)
    };
    let mut terminal = start();
    terminal.wait_for("settings are damaged");
    terminal.press_for("pmy", "> my-ship");
    terminal.press_for("\rxD100\r", "population 5");
    terminal.quits_on("qn");
    let mut terminal = start();
    terminal.wait_for("q quit");
    terminal.press_for("r", "population 100");
}

#[test]
fn a_history_pattern_keeps_its_marks_unasked() {
    let scratch = Scratch::with("marked.rle", "x = 2, y = 1, rule = LifeHistory\nBD!\n");
    let mut terminal = play(&scratch, "marked.rle -o kept.rle");
    terminal.press_for("s", "Saved kept.rle");
    assert_has(&scratch.read("kept.rle"), &["LifeHistory", "BD!"]);
}
