//! Each key and each move of the mouse, on a real editor.

use std::thread;
use std::time::{Duration, Instant};

use life_application::built_ins::Catalogue;
use life_domain::drawings::GLIDER;
use life_domain::{Document, Pattern, World};
use life_editor::{Frame, Opening, Point, Ports, ScreenKind};
use life_infrastructure::editor_ports::{UserPaths, editor_ports};
use life_infrastructure::folders::Disk;
use life_infrastructure::signals::Signals;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use tempfile::TempDir;

use super::*;
use crate::field;

const BLINKER_RLE: &str = "x = 3, y = 1\r3o!\r\n";

struct User {
    player: Player<'static>,
    folder: TempDir,
    /// The editor's clock, which moves only while the user waits to see something.
    now: Duration,
}

impl User {
    /// On 40 by 20 characters, where a cell is two characters wide.
    fn at(picture: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let real = editor_ports(
            &Signals::default(),
            Catalogue(&[("blinker", BLINKER_RLE)]),
            Disk(folder.path().into()),
            UserPaths::default(),
        );
        let ports = Ports { random_seed: || 7, ..real };
        let document = Document::of(World::of(Pattern::drawn(picture)));
        let editor = Editor::new(ports, Opening { document, ..Opening::default() });
        let mut player = Player::new(Box::leak(Box::new(editor)));
        player.field = Rect::new(0, 0, 40, 20);
        player.apply([Command::Resize {
            size: field::point_at(40, 20),
            screen: ScreenKind::Terminal,
        }]);
        player.editor.refresh();
        Self { player, folder, now: Duration::ZERO }
    }

    fn editor(&self) -> &Frame {
        &self.player.editor
    }

    fn shape(&mut self) -> Pattern {
        self.player.editor.hosted().unwrap().world().pattern.at_origin()
    }

    fn origin(&self) -> Point {
        self.editor().camera.point_of(&life_domain::Position::default())
    }

    /// The deadline only turns a hang into a failure.
    fn send(&mut self, event: &Event) -> Option<Signal> {
        let signal = self.player.handle(event);
        let deadline = Instant::now() + Duration::from_mins(1);
        loop {
            self.player.editor.tick(self.now);
            self.player.editor.refresh();
            if !self.editor().is_busy {
                break;
            }
            assert!(Instant::now() < deadline, "the editor never finished");
            thread::sleep(Duration::from_millis(1));
        }
        signal
    }

    /// Arrows and the other keys without a letter are typed as their symbols.
    fn types(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '⏎' => KeyCode::Enter,
                '⌫' => KeyCode::Backspace,
                '⌦' => KeyCode::Delete,
                '⎋' => KeyCode::Esc,
                '⇥' => KeyCode::Tab,
                letter => KeyCode::Char(letter),
            };
            self.send(&Event::Key(code.into()));
        }
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    fn drag(&mut self, button: MouseButton, from: u16, to: u16, row: u16) {
        self.mouse(MouseEventKind::Down(button), from, row);
        self.mouse(MouseEventKind::Drag(button), to, row);
        self.mouse(MouseEventKind::Up(button), to, row);
    }
}

#[test]
fn keys_draw_select_and_undo() {
    for (keys, shape) in [
        ("x→x↓x←x↑x", ".# ##"),
        ("x→x→xuuU", "##"),
        ("x→x→xc", ""),
        ("x→x→x→xv←v⌦", "##"),
        ("x→xv←v>x", "# #"),
        ("x→v→→x", "#..#"),
        ("x⇥→x", "##"),
    ] {
        let mut user = User::at("");
        user.types(keys);
        assert_eq!(user.shape(), Pattern::drawn(shape), "{keys}");
    }
}

#[test]
fn arrows_pan_unless_there_is_a_cursor() {
    for (keys, pans) in [("→", true), ("d→", false), ("dd→", true), ("d⎋→", true), ("v⎋→", true)]
    {
        let mut user = User::at(GLIDER);
        let home = user.origin();
        user.types(keys);
        assert_eq!(user.origin().x < home.x, pans, "{keys}");
        assert!(!user.player.is_selecting());
    }
}

#[test]
fn keys_step_and_a_prompt_can_be_corrected_or_left() {
    for (keys, generation) in
        [("   ⌫", "2"), ("g19⌫2⇥⏎", "12"), ("g5⎋ ", "1"), ("g⏎ ", "1"), ("hb ", "1"), ("⏎⏎", "1")]
    {
        let mut user = User::at(GLIDER);
        user.types(keys);
        assert_eq!(user.editor().generation.to_string(), generation, "{keys}");
        assert!(!user.editor().is_running && user.editor().message.is_none());
    }
}

#[test]
fn prompts_open_set_the_rule_and_save() {
    let mut user = User::at("");
    let path = user.folder.path().join("kept.rle");
    user.types("oblinker⏎RSeeds⏎s");
    user.send(&Event::Paste(format!("{}\n", path.display())));
    user.types("⏎");
    assert!(std::fs::read_to_string(&path).unwrap().ends_with("rule = B2/S\n3o!\n"));
    user.types(&format!("cS{}⏎Y", path.display()));
    assert!(std::fs::read_to_string(&path).unwrap().contains("x = 0"));
}

#[test]
fn a_question_takes_only_its_answers() {
    let mut user = User::at("");
    user.types("xq c");
    user.drag(MouseButton::Left, 0, 4, 0);
    user.send(&Event::Paste(BLINKER_RLE.into()));
    assert_eq!((user.shape(), user.editor().held.clone()), (Pattern::drawn("#"), None));
    user.types("⎋");
    assert!(user.editor().question.is_none() && !user.player.editor.is_over());
    user.types("qn");
    assert!(user.player.editor.is_over());
}

#[test]
fn ctrl_c_and_ctrl_z_are_signals_even_in_a_prompt_but_altgr_types() {
    let mut user = User::at(GLIDER);
    let held = |key, modifiers| Event::Key(KeyEvent::new(KeyCode::Char(key), modifiers));
    user.send(&held('[', KeyModifiers::CONTROL | KeyModifiers::ALT));
    assert_eq!(user.editor().camera.scale_text(), "1:2");
    user.types("g");
    assert!(matches!(user.send(&held('c', KeyModifiers::CONTROL)), Some(Signal::Interrupt)));
    assert!(matches!(user.send(&held('z', KeyModifiers::CONTROL)), Some(Signal::Suspend)));
    assert!(user.send(&held('a', KeyModifiers::CONTROL)).is_none());
    let released = KeyEvent { kind: KeyEventKind::Release, ..KeyCode::Char('1').into() };
    user.send(&Event::Key(released));
    assert_eq!(user.player.typed(), "");
}

#[test]
fn the_left_button_draws_but_not_on_the_status_line() {
    let mut user = User::at("");
    user.drag(MouseButton::Left, 0, 4, 3);
    user.drag(MouseButton::Left, 0, 4, 20);
    assert_eq!(user.shape(), Pattern::drawn("###"));
}

#[test]
fn the_right_button_pans_and_so_does_the_left_from_afar() {
    for (notches, button) in [(0, MouseButton::Right), (3, MouseButton::Left)] {
        let mut user = User::at(GLIDER);
        (0..notches).for_each(|_| user.mouse(MouseEventKind::ScrollDown, 20, 10));
        let home = user.origin();
        user.drag(button, 2, 6, 3);
        assert_eq!(user.origin(), Point::new(home.x + 8.0, home.y));
        assert_eq!(user.shape(), Pattern::drawn(GLIDER));
        user.mouse(MouseEventKind::ScrollUp, 20, 10);
        assert_eq!(user.editor().camera.scale_text(), if notches == 0 { "1:8" } else { "1:1" });
    }
}

#[test]
fn a_paste_follows_the_mouse_until_it_is_placed() {
    let mut user = User::at("");
    user.drag(MouseButton::Left, 0, 0, 0);
    user.send(&Event::Paste(BLINKER_RLE.into()));
    user.mouse(MouseEventKind::Moved, 4, 1);
    user.types("x");
    assert_eq!(user.shape(), Pattern::drawn("#... .###"));
}

#[test]
fn a_screen_of_any_size_is_drawn_with_the_cursor_inside_its_width() {
    for keys in ["", "h", "h ", "g123", "v→", "u", "x q", "p", "I", "T ", "xqya.doc⏎"] {
        let mut user = User::at(GLIDER);
        user.types(keys);
        for (width, height) in (0..6).flat_map(|width| (0..6).map(move |height| (width, height))) {
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            terminal.draw(|frame| crate::layout::draw(frame, &mut user.player, true)).unwrap();
            let cursor = terminal.get_cursor_position().unwrap();
            assert!(cursor.x < width.max(1), "{keys} at {width}x{height}");
        }
    }
}

#[test]
fn ctrl_h_is_backspace() {
    let mut user = User::at(GLIDER);
    for key in "g12".chars() {
        user.send(&Event::Key(KeyCode::Char(key).into()));
    }
    user.send(&Event::Key(KeyEvent::new(KeyCode::Char('h'), KeyModifiers::CONTROL)));
    assert_eq!(user.player.typed(), "1");
}

impl User {
    fn screen(&mut self, has_colour: bool) -> String {
        let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        terminal.draw(|frame| crate::layout::draw(frame, &mut self.player, has_colour)).unwrap();
        terminal.backend().to_string()
    }

    /// The deadline only turns a hang into a failure.
    fn comes_to_see(&mut self, text: &str) {
        let deadline = Instant::now() + Duration::from_mins(1);
        while !self.screen(true).contains(text) {
            assert!(Instant::now() < deadline, "{}", self.screen(true));
            self.now += Duration::from_secs(1);
            self.player.editor.tick(self.now);
            thread::sleep(Duration::from_millis(1));
        }
    }
}

#[test]
fn a_typo_stays_in_its_prompt() {
    let mut user = User::at(GLIDER);
    user.types("g12x⏎⌫⏎RB9⏎⌫2⏎D101⏎⌫⏎G0⏎⌫3⏎ ");
    assert_eq!(
        (user.editor().generation.to_string(), user.editor().rule_text()),
        ("15".into(), "B2/S".into())
    );
    assert!((user.editor().settings.density - 0.1).abs() < 1e-9);
}

#[test]
fn a_pattern_is_searched_for_previewed_moved_and_added() {
    let mut user = User::at(GLIDER);
    user.types("pbx⏎⌫↓↑");
    user.comes_to_see("> blinker");
    user.types("⏎");
    for _ in 0..9 {
        user.send(&Event::Key(KeyEvent::new(KeyCode::Left, KeyModifiers::SHIFT)));
    }
    user.comes_to_see("1 x blinker");
    user.types("x");
    assert_eq!(user.shape(), Pattern::drawn("..........# ###........# .........###"));
}

#[test]
fn states_are_chosen_by_name_and_numbered_where_there_is_no_colour() {
    let mut user = User::at("");
    user.types("R/2/3⏎edying⏎x");
    assert_eq!(user.shape(), Pattern::drawn("2"));
    assert!(user.screen(false).contains("22") && user.screen(true).contains("n state 2: dying 1"));
}

#[test]
fn the_timeline_is_dragged() {
    let mut user = User::at(GLIDER);
    user.types("Tg79⏎");
    user.comes_to_see("──●\"");
    user.drag(MouseButton::Left, 70, 20, 21);
    assert_eq!(user.editor().generation.to_string(), "20");
}

#[test]
fn the_object_under_the_cursor_is_named_and_selected() {
    let mut user = User::at(GLIDER);
    user.types("d");
    user.comes_to_see("heading south-east");
    user.types("w⌦");
    assert_eq!(user.shape(), Pattern::default());
}

#[test]
fn a_paste_into_the_open_prompt_is_a_new_pattern_with_its_comments() {
    let mut user = User::at(GLIDER);
    user.types("o");
    user.send(&Event::Paste(format!("#C {}end\r{BLINKER_RLE}", "word ".repeat(20))));
    user.types("I");
    assert_eq!(user.shape(), Pattern::drawn("###"));
    user.comes_to_see("│ word word word word word end");
}

#[test]
fn up_goes_through_the_recent_files() {
    let mut user = User::at(GLIDER);
    let [first, second] =
        ["a.rle", "b.rle"].map(|name| user.folder.path().join(name).display().to_string());
    user.types(&format!("S{first}⏎S{second}⏎o↑↑"));
    assert_eq!(user.player.typed(), first);
}

#[test]
fn eighty_columns_keep_the_counters_and_the_unsaved_title() {
    let mut user = User::at(GLIDER);
    user.types("mg1e15⏎RB3678/S34678⏎");
    let status = crate::status::line(user.editor(), 60);
    assert!(
        status.len() <= 60 && status.contains("pop 5") && status.ends_with("Untitled*"),
        "{status}"
    );
}

#[test]
fn up_goes_through_rules_and_a_name_gets_its_extension() {
    let mut user = User::at(GLIDER);
    let name = user.folder.path().join("gun v1.2").display().to_string();
    user.types(&format!("R↑↑⏎S{name}⏎"));
    assert!(std::fs::read_to_string(name + ".rle").unwrap().contains("rule = B36/S23"));
}

#[test]
fn a_search_that_finds_nothing_says_so() {
    let mut user = User::at(GLIDER);
    user.types("pzzz");
    user.comes_to_see("No pattern matches");
}
