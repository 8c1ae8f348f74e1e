use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::*;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl User {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn drop_file(&mut self, text: &str) {
        let path = self.path("dropped.rle");
        fs::write(&path, text).unwrap();
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }
}

#[test]
fn a_thumbnail_opens_a_built_in_pattern() {
    let mut user = User::at("");
    user.click("blinker");
    assert_eq!(user.cells().at_origin(), Pattern::drawn("###"));
    user.choose("File", "About this pattern");
    assert!(user.sees("It has period 2."));
    user.click("Close");
    user.click("Patterns");
    assert!(!user.sees("blinker"));
}

#[test]
fn the_file_dialog_browses_and_opens() {
    let mut user = User::at("");
    fs::create_dir(user.path("ships")).unwrap();
    fs::write(user.path("ships/small.rle"), GLIDER_RLE).unwrap();
    fs::write(user.path(".hidden"), "").unwrap();
    user.choose("File", "Open…");
    assert!(!user.sees(".hidden"));
    for label in ["ships/", "Up", "ships/", "small.rle"] {
        user.click(label);
    }
    assert_eq!(user.cells().at_origin(), Pattern::drawn(GLIDER));
    user.press(Modifiers::COMMAND, Key::O);
    assert!(user.sees("small.rle"));
    user.click("Cancel");
    assert!(!user.sees("small.rle"));
}

#[test]
fn a_dropped_file_opens_and_a_damaged_one_loses_nothing() {
    let mut user = User::at("");
    user.drop_file(GLIDER_RLE);
    user.drop_file("x = 3, y = 3\nbo$2b?o!\n");
    assert!(user.sees("dropped.rle") && user.editor().question.is_none());
    assert_eq!(user.cells().at_origin(), Pattern::drawn(GLIDER));
}

#[test]
fn saving_asks_for_a_name_once_and_before_replacing() {
    let mut user = User::at(GLIDER);
    user.press(Modifiers::COMMAND, Key::S);
    user.enter("mine");
    let saved = |user: &User| fs::read_to_string(user.path("mine.rle")).unwrap();
    assert!(saved(&user).ends_with(GLIDER_RLE));
    user.stroke((0, 0), (0, 0));
    user.choose("File", "Save as…");
    user.click("mine.rle");
    user.click("Save");
    assert!(saved(&user).ends_with(GLIDER_RLE));
    user.click("Replace");
    assert!(saved(&user).ends_with("2o$2bo$3o!\n"));
}

#[test]
fn export_writes_a_picture() {
    let mut user = User::at(GLIDER);
    user.press(Modifiers::COMMAND, Key::E);
    user.enter("glider");
    assert!(fs::read(user.path("glider.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn saving_with_no_name_asks_for_one() {
    let mut user = User::at(GLIDER);
    user.press(Modifiers::COMMAND, Key::S);
    user.press(Modifiers::NONE, Key::Backspace);
    assert!(!user.sees("Type a name"));
    user.click("Save");
    assert!(user.sees("Type a name"));
    user.types("mine");
    assert!(!user.sees("Type a name"));
    user.click("Save");
    assert!(user.path("mine.rle").exists());
}

#[test]
fn a_bad_name_stays_in_its_dialog_to_be_corrected() {
    let mut user = User::at(GLIDER);
    for (key, name, cause, cure) in [
        (Key::E, "a.sv", "names no picture format", "g"),
        (Key::S, "a.rl", "names no format", "e"),
        (Key::O, "a.r", "there is no file", "le"),
    ] {
        user.press(Modifiers::COMMAND, key);
        user.enter(name);
        assert!(user.sees(cause) && user.sees("Cancel"), "{name}");
        user.enter(cure);
        assert!(!user.sees(cause) && !user.sees("Cancel"), "{name}");
        assert!(user.path(&format!("{name}{cure}")).exists());
    }
}

#[test]
fn a_typed_name_outlasts_a_change_of_folder_and_a_refusal_to_replace() {
    let mut user = User::at(GLIDER);
    fs::create_dir(user.path("ships")).unwrap();
    fs::write(user.path("ships/mine.rle"), "").unwrap();
    user.press(Modifiers::COMMAND, Key::S);
    user.types("mine.rle");
    for label in ["ships/", "Save", "Another name"] {
        user.click(label);
    }
    user.press(Modifiers::NONE, Key::Home);
    user.enter("also-");
    assert!(user.path("ships/also-mine.rle").exists());
}

#[test]
fn closing_asks_before_it_discards_edits() {
    let mut user = User::at("");
    user.stroke((0, 0), (2, 0));
    let viewport = user.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    user.settle();
    assert!(user.requests.contains(&ViewportCommand::CancelClose));
    user.click("Cancel");
    assert!(!user.requests.contains(&ViewportCommand::Close));
    user.click("Exit");
    user.click("Discard");
    assert!(user.requests.contains(&ViewportCommand::Close));
}

#[test]
fn the_question_about_edits_warns_if_the_drawing_has_run_on() {
    let mut user = User::at("");
    user.stroke((0, 0), (4, 0));
    user.types("  ");
    user.click("Exit");
    assert!(user.sees("Save writes generation 2.") && user.sees("back to generation 0."));
    for label in ["Cancel", "Restart", "Exit"] {
        user.click(label);
    }
    assert!(user.sees("Save your edits?") && !user.sees("Save writes"));
}

#[test]
fn a_recent_file_and_the_clipboard_open_from_the_menu() {
    let mut user = User::at("");
    user.drop_file(GLIDER_RLE);
    user.choose("File", "Open the clipboard");
    // However slow the test is, the text comes in time.
    *user.window_mut().opens_paste.as_mut().unwrap() += Duration::from_mins(1);
    user.send([Event::Paste("3o!".into())]);
    assert_eq!(user.cells().at_origin(), Pattern::drawn("###"));
    user.choose("File", "Open recent");
    user.click(&user.path("dropped.rle").to_string_lossy());
    assert_eq!(user.cells().at_origin(), Pattern::drawn(GLIDER));
}

#[test]
fn a_page_asks_its_browser_for_files_and_links() {
    let mut user = User::at(GLIDER);
    user.window_mut().host = Host::Page;
    user.press(Modifiers::COMMAND, Key::O);
    user.click("Copy link");
    user.choose("Edit", "Paste");
    user.send([Event::Copy]);
    assert_eq!(
        user.window_mut().take_requests(),
        [Request::PickFile, Request::CopyLink, Request::Paste, Request::Copy(GLIDER_RLE.into())]
    );
    assert!(!user.sees("Copied"));
    user.press(Modifiers::COMMAND, Key::S);
    assert!(user.sees("downloads") && !user.sees("Exit") && !user.sees("Up"));
}

#[test]
fn the_help_tells_the_rules_and_only_the_keys_that_work() {
    for host in [Host::Desktop, Host::Page] {
        let mut user = User::at(GLIDER);
        user.window_mut().host = host;
        user.click("Help");
        assert!(user.sees("three live neighbours") && user.sees("Ctrl+S"));
        assert_eq!(user.sees("Ctrl+N"), host == Host::Desktop);
    }
}

#[test]
fn a_name_is_suggested_and_a_typed_folder_is_entered() {
    let mut user = User::at("");
    fs::create_dir(user.path("mine")).unwrap();
    user.click("blinker");
    user.press(Modifiers::COMMAND, Key::S);
    user.enter("mine");
    user.press(Modifiers::NONE, Key::Enter);
    assert!(user.path("mine/blinker.rle").exists());
}

#[test]
fn earlier_work_is_opened_by_one_click_and_deleted_by_two() {
    let mut user = User::at(GLIDER);
    user.window_mut().host = Host::Page;
    user.choose("File", "Earlier work");
    user.window_mut().list_earlier_work(vec![("key".into(), "A gun".into())]);
    user.settle();
    for label in ["Open", "Delete", "For good?"] {
        user.click(label);
    }
    let (open, delete) = (Request::OpenEarlierWork, Request::DeleteEarlierWork);
    let requests = [Request::ListEarlierWork, open("key".into()), delete("key".into())];
    assert_eq!(user.window_mut().take_requests(), requests);
    user.window_mut().list_earlier_work(Vec::new());
    user.settle();
    assert!(user.sees("There is none"));
}

#[test]
fn keys_open_the_clipboard_and_a_pasted_link_opens_by_itself() {
    let mut user = User::at(GLIDER);
    let (key, modifiers) = (Key::V, Modifiers::COMMAND | Modifiers::SHIFT);
    user.send([Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
    assert!(user.requests.contains(&ViewportCommand::RequestPaste));
    user.window_mut().opens_paste = None;
    user.send([Event::Paste("https://example.org/#pattern=blinker&g=1".into())]);
    assert_eq!(user.cells().at_origin(), Pattern::drawn("# # #"));
}

#[test]
fn a_window_that_moves_to_new_graphics_keeps_its_history() {
    let mut user = User::at(GLIDER);
    user.types("m");
    let window = user.harness.state_mut().take().unwrap().window;
    let moved = window.moved_to(&Context::default());
    assert!(moved.editor.can_undo && moved.editor.has_unsaved_edits);
}
