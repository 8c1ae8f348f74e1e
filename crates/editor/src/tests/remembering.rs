use life_application::fixtures::reading;
use life_application::ports::{Entry, LoadError, Source};

use super::files::disk;
use super::*;

/// As the first release with settings wrote them. It must go on opening.
const VERSION_1: &str = r#"{
  "version": 1,
  "light_theme": true,
  "grid_lines": false,
  "only_squares": true,
  "colouring": "age",
  "density": 0.5,
  "paste_mode": "xor",
  "lookahead": 30,
  "recent_files": ["/home/gun.rle"],
  "last_folder": "/home"
}"#;

fn starting_with(text: &str) -> TestEditor {
    let settings = Arc::new(KeptText(Mutex::new(Some(text.into()))));
    TestEditor::with(glider(), Mocks { settings, ..Mocks::default() })
}

#[test]
fn stored_settings_open_whole() {
    let editor = starting_with(VERSION_1);
    let stored: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(serde_json::to_value(&editor.settings).unwrap(), stored);
    assert!(editor.settings.light_theme && editor.settings.paste_mode == PasteMode::Xor);
}

#[test]
fn the_settings_of_release_1_1_open_whole() {
    let text = include_str!("../../fixtures/settings.json");
    let mut stored: serde_json::Value = serde_json::from_str(text).unwrap();
    stored["only_squares"] = false.into();
    assert_eq!(serde_json::to_value(&starting_with(text).settings).unwrap(), stored);
}

#[test]
fn damaged_settings_cost_only_the_settings() {
    for text in ["", &VERSION_1[..50], r#"{"density": "high"}"#] {
        let editor = starting_with(text);
        editor.assert_says("settings are damaged");
        assert_eq!((&editor.settings, editor.world()), (&Settings::default(), &glider()));
    }
    let later = starting_with(r#"{"version": 9, "sound": true, "density": 7}"#);
    assert!(later.message().is_none() && later.settings.density <= 1.0);
}

#[test]
fn settings_do_not_wait_for_a_long_job() {
    let mocks = disk().0;
    let settings = Arc::clone(&mocks.settings);
    let mut editor = TestEditor::with(glider(), mocks);
    editor.apply(Command::SaveAs("new.rle".into()));
    editor.apply(Command::Prefer(Preference::GridLines(false)));
    editor.executor.finish(Queue::Settings);
    assert!(editor.is_busy() && settings.load().unwrap().contains("\"grid_lines\": false"));
}

#[test]
fn preferences_and_recent_files_outlast_the_editor() {
    let mocks = disk().0;
    let settings = Arc::clone(&mocks.settings);
    let mut editor = TestEditor::with(glider(), mocks);
    let open = Command::Open("old.rle".into());
    editor.run([open.clone(), Command::SetDensity("20 %".into()), open]);
    editor.keys("t}");
    let left = editor.settings.clone();
    assert_eq!(left.recent_files, [Path::new("/home/old.rle")]);
    assert_eq!((left.lookahead, left.last_folder.as_deref()), (240, Some(Path::new("/home"))));
    editor.inner.close().unwrap();
    assert_eq!(starting_with(&settings.load().unwrap()).settings, left);
}

#[test]
fn the_palette_has_the_users_folder_and_stamps_without_replacing() {
    let mut mocks = Mocks { pattern_folder: Some("mine".into()), ..Mocks::default() };
    mocks.folders.expect_list().returning(|folder| {
        let names = if folder == Path::new("mine") {
            ["guns", "bad.rle"]
        } else {
            ["Glider gun.RLE", "a.doc"]
        };
        Ok(names.map(|name| Entry { name: name.into(), is_folder: name == "guns" }).into())
    });
    mocks.store.expect_load().times(2).returning(|source, _| match source {
        Source::Path(path) if path.ends_with("bad.rle") => {
            Err(LoadError::System(std::io::ErrorKind::NotFound.into()))
        }
        _ => Ok(reading(World::of(Pattern::drawn("#")), &[])),
    });
    let mut editor = TestEditor::with(glider(), mocks);
    editor.run([Command::LoadPalette]);
    let names =
        |query| editor.palette.search(query).iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    assert_eq!(names("GLIDER"), ["glider", "Glider gun"]);
    assert_eq!((names("grid plain"), editor.palette.left_out), (vec!["glider".into()], 1));
    assert!(
        editor.palette.nothing_found("zzz").is_some()
            && editor.palette.nothing_found("gun").is_none()
    );
    let stamp = editor.palette.search("gun")[0].stamp();
    editor.run([stamp]);
    editor.drag(&[(9, 9)]);
    assert_eq!(editor.cells(), glider().pattern.union(&at("#", 9, 9)));
}
