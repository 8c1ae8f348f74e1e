use std::path::{Path, PathBuf};

use life_application::fixtures::{Record, reading};
use life_application::ports::{LoadError, OutputError, Source};

use super::*;

const YES: Command = Command::Answer(Answer::Yes);
const NO: Command = Command::Answer(Answer::No);

/// A disk on which what is named `old…` exists, and what is named `full…` cannot be written.
pub fn disk() -> (Mocks, Record<String>) {
    let (mut mocks, written) = (Mocks::default(), Record::new());
    mocks
        .folders
        .expect_exists()
        .returning(|path| ["old.rle", "old.png"].map(Path::new).contains(&path));
    mocks.folders.expect_meant().returning(|typed| typed.into());
    mocks.folders.expect_current().return_const("/home");
    mocks.store.expect_load().returning(|source, _| {
        if *source != Source::Path("old.rle".into()) {
            return Err(LoadError::System((&std::io::Error::other("it is damaged")).into()));
        }
        Ok(reading(World::of(Pattern::drawn("###")), &["no end mark"]))
    });
    let record = written.clone();
    mocks.store.expect_save().returning(move |document, output| {
        if output.destination.to_string().starts_with("full") {
            return Err(OutputError::Failed("the disk is full".into()));
        }
        record.push(format!("{} {}", output.destination, document.world.pattern.population()));
        Ok(Vec::new())
    });
    let record = written.clone();
    mocks.pictures.expect_scene().returning(move |_, output| {
        record.push(output.destination.to_string());
        Ok(())
    });
    (mocks, written)
}

fn name_for(action: FileAction, tried: &str) -> Question {
    Question::FileName { action, tried: tried.into() }
}

/// A glider and one more cell.
fn edited(mocks: Mocks) -> TestEditor {
    let mut editor = TestEditor::with(glider(), mocks);
    editor.drag(&[(9, 9)]);
    editor
}

#[test]
fn only_an_edit_that_stands_is_unsaved() {
    let mut editor = TestEditor::new(glider());
    editor.keys(" ");
    assert!(!editor.has_unsaved_edits());
    editor.drag(&[(9, 9)]);
    assert!(editor.has_unsaved_edits());
    editor.run([Command::Undo, Command::Quit]);
    assert!(editor.is_over());
}

#[test]
fn going_back_past_a_saved_edit_is_no_edit_but_undoing_it_is() {
    for (way_back, is_edit) in
        [(Command::StepBack, false), (Command::Restart, false), (Command::Undo, true)]
    {
        let mut editor = TestEditor::with(glider(), disk().0);
        editor.keys("  ");
        editor.drag(&[(9, 9)]);
        editor.run([Command::SaveAs("new.rle".into()), way_back]);
        assert_eq!(editor.has_unsaved_edits(), is_edit);
    }
}

#[test]
fn quitting_asks_and_then_saves_under_a_new_name() {
    let (mocks, written) = disk();
    let mut editor = edited(mocks);
    editor.run([Command::Quit]);
    assert_eq!(editor.question(), Some(&Question::Unsaved));
    editor.run([YES]);
    assert_eq!(
        (editor.question(), editor.is_over()),
        (Some(&name_for(FileAction::Save, "")), false)
    );
    editor.run([Command::SaveAs("new.rle".into())]);
    assert!(editor.is_over());
    assert_eq!(written.items(), ["new.rle 6"]);
}

#[test]
fn quitting_can_be_cancelled_or_discard_the_edits() {
    let mut editor = edited(Mocks::default());
    editor.run([Command::Quit, Command::Answer(Answer::Cancel)]);
    assert!(!editor.is_over() && editor.question().is_none());
    editor.run([Command::Quit, NO]);
    assert!(editor.is_over());
    assert_eq!(editor.inner.close(), Ok(None));
}

#[test]
fn quitting_waits_for_a_save_instead_of_asking() {
    let (mocks, written) = disk();
    let mut editor = edited(Mocks { output: Some(Output::file("old.rle")), ..mocks });
    editor.apply(Command::Save);
    editor.apply(Command::Quit);
    assert!(!editor.is_over() && editor.question().is_none());
    editor.settle();
    assert!(editor.is_over());
    assert_eq!(written.items(), ["old.rle 6"]);
}

#[test]
fn a_failed_save_keeps_the_editor_open_and_the_edits_unsaved() {
    let mut editor = edited(Mocks { output: Some(Output::file("full.rle")), ..disk().0 });
    editor.run([Command::Quit]);
    editor.assert_refuses(YES, "the disk is full");
    assert!(editor.has_unsaved_edits());
    editor.run([Command::Answer(Answer::Cancel), Command::SaveAs("new.rle".into())]);
    editor.assert_says("Saved new.rle");
    assert!(!editor.is_over() && !editor.has_unsaved_edits());
}

#[test]
fn a_name_that_will_not_do_is_asked_for_again() {
    let mut editor = TestEditor::with(glider(), disk().0);
    for (action, name, cause) in [
        (FileAction::Save, "full.rle", "the disk is full"),
        (FileAction::Export, "new.jpg", "no picture format"),
        (FileAction::Open, "lost.rle", "it is damaged"),
    ] {
        editor.assert_refuses(Command::NameFile(action, name.into()), cause);
        assert_eq!(editor.question(), Some(&name_for(action, name)));
    }
}

#[test]
fn quitting_goes_on_once_a_name_will_do() {
    let (mocks, written) = disk();
    let mut editor = edited(mocks);
    let save_as = |name: &str| Command::SaveAs(name.into());
    editor.run([Command::Quit, YES, save_as("full.rle"), save_as("old.rle"), NO]);
    assert_eq!(editor.question(), Some(&name_for(FileAction::Save, "old.rle")));
    editor.run([save_as("new.rle")]);
    assert!(editor.is_over());
    assert_eq!(written.items(), ["new.rle 6"]);
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    let (mocks, written) = disk();
    let mut editor = edited(mocks);
    for command in [Command::SaveAs("old.rle".into()), Command::Export("old.png".into())] {
        editor.run([command.clone(), NO, command, YES]);
    }
    editor.run([Command::Save, Command::Export("new.svg".into())]);
    assert_eq!(written.items(), ["old.rle 6", "old.png", "old.rle 6", "new.svg"]);
}

#[test]
fn a_drawing_is_named_after_the_file_that_it_is_saved_in() {
    let mut editor = edited(disk().0);
    assert_eq!(editor.title(), "Untitled");
    editor.run([Command::SaveAs("drawings/new.rle".into())]);
    assert_eq!(editor.title(), "new.rle");
}

#[test]
fn save_does_not_put_a_new_pattern_in_the_file_of_the_last() {
    let (mocks, written) = disk();
    let mut editor = edited(mocks);
    editor.run([Command::SaveAs("new.rle".into()), Command::Clear, Command::Save]);
    assert_eq!(editor.question(), Some(&name_for(FileAction::Save, "")));
    assert_eq!(editor.title(), "Untitled");
    editor.run([Command::Answer(Answer::Cancel), Command::Undo, Command::Step, Command::Save]);
    assert_eq!(written.items(), ["new.rle 6", "new.rle 5"]);
    editor.assert_says("Saved new.rle at generation 1");
}

#[test]
fn opening_asks_first_shows_warnings_and_can_be_undone() {
    let mut editor = edited(disk().0);
    editor.run([Command::Open("old.rle".into())]);
    assert_eq!(editor.question(), Some(&Question::Unsaved));
    editor.run([NO]);
    assert_eq!((editor.title(), editor.cells()), ("old.rle".into(), Pattern::drawn("###")));
    editor.assert_says("old.rle: no end mark");
    assert!(!editor.has_unsaved_edits());
    editor.assert_refuses(Command::Open("bad.rle".into()), "it is damaged");
    editor.run([Command::Undo]);
    assert_eq!(editor.population_text(), "6");
}

#[test]
fn a_built_in_opens_under_its_name_as_plain_text() {
    let mut editor = TestEditor::new(World::default());
    editor.run([Command::OpenBuiltIn("glider".into())]);
    assert_eq!((editor.title(), editor.world()), ("The glider".into(), &glider()));
}

#[test]
fn a_signal_rescues_the_edits_in_a_partial_file() {
    for output in [None, Some("old.rle")] {
        let mut mocks =
            Mocks { is_signalled: true, output: output.map(Output::file), ..Mocks::default() };
        mocks.partials.expect_save_edits().once().returning(move |document, meant_for| {
            assert_eq!(
                (document.world.pattern.population(), meant_for),
                (6u8.into(), output.map(PathBuf::from))
            );
            Ok("rescued".into())
        });
        let editor = edited(mocks);
        assert!(editor.is_over());
        assert_eq!(editor.inner.close(), Ok(Some(PathBuf::from("rescued"))));
    }
}

#[test]
fn closing_finishes_a_save() {
    let (mocks, written) = disk();
    let mut editor = edited(mocks);
    editor.apply(Command::SaveAs("new.rle".into()));
    assert_eq!(editor.inner.close(), Ok(None));
    assert_eq!(written.items(), ["new.rle 6"]);
}

#[test]
fn work_that_was_cleared_away_or_gone_back_past_is_asked_about_and_brought_back() {
    for leaving in [Command::Clear, Command::Restart, Command::StepBack, Command::Seek(0.0)] {
        let (mocks, written) = disk();
        let mut editor = TestEditor::with(glider(), mocks);
        editor.keys("  ");
        editor.drag(&[(9, 9)]);
        editor.run([leaving, Command::Quit]);
        assert_eq!(editor.question(), Some(&Question::Unsaved));
        assert!(editor.save_warning().unwrap().contains("no longer on show"));
        editor.run([YES, Command::SaveAs("new.rle".into())]);
        assert!(editor.is_over());
        assert_eq!(written.items(), ["new.rle 6"]);
    }
}

#[test]
fn going_back_past_a_save_does_not_hide_the_edits_made_after_it() {
    for then in [Command::Step, Command::Clear] {
        let (mocks, written) = disk();
        let mut editor = TestEditor::with(glider(), mocks);
        editor.keys("  ");
        editor.drag(&[(9, 9)]);
        editor.run([Command::SaveAs("first.rle".into())]);
        editor.drag(&[(19, 19)]);
        editor.run([Command::Restart, then, Command::Quit]);
        assert_eq!(editor.question(), Some(&Question::Unsaved));
        editor.run([YES]);
        assert_eq!(written.items(), ["first.rle 6", "first.rle 7"]);
    }
}

#[test]
fn work_that_was_cleared_away_is_forgotten_by_undoing_it_or_by_saving_later_work() {
    for then in
        [vec![Command::Undo; 2], vec![Command::Randomize, Command::SaveAs("new.rle".into())]]
    {
        let mut editor = edited(disk().0);
        editor.run([Command::Clear]);
        editor.run(then);
        assert!(!editor.has_unsaved_edits());
    }
}

#[test]
fn a_built_in_stays_on_a_torus_that_it_fits() {
    let mut editor = TestEditor::new(World::default());
    editor.run([Command::SetRule("Life:T5,5".into()), Command::OpenBuiltIn("glider".into())]);
    assert_eq!(editor.world().rule_text(), "B3/S23:T5,5");
    editor.run([Command::OpenBuiltIn("acorn".into())]);
    assert_eq!(editor.world().rule_text(), "B3/S23");
    editor.assert_says("does not fit");
}

#[test]
fn a_signal_rescues_cells_that_are_held_in_place() {
    let mut mocks = Mocks { is_signalled: true, ..Mocks::default() };
    let is_moved = |edits: &Document, _: &_| edits.world.pattern == at("#", 1, 0);
    mocks.partials.expect_save_edits().withf(is_moved).once().returning(|_, _| Ok("kept".into()));
    let mut editor = TestEditor::with(World::of(Pattern::drawn("#")), mocks);
    editor.run([Command::SelectAll, Command::Move(Direction::Right)]);
    assert_eq!(editor.inner.close(), Ok(Some("kept".into())));
}
