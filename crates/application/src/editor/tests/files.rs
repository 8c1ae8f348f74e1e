use std::path::{Path, PathBuf};

use super::*;
use crate::fixtures::Record;
use crate::ports::{LoadError, Loaded, OutputError, Source};

const YES: Command = Command::Answer(Answer::Yes);
const NO: Command = Command::Answer(Answer::No);

/// A disk on which what is named `old…` exists, and what is named `full…` cannot be written.
fn disk() -> (Mocks, Record<String>) {
    let (mut mocks, written) = (Mocks::default(), Record::new());
    mocks.folders.expect_exists().returning(|path| {
        ["old.rle", "old.png", "old.rle.partial.mc"].map(Path::new).contains(&path)
    });
    mocks.store.expect_load().returning(|source, _| {
        if *source != Source::Path("old.rle".into()) {
            return Err(LoadError::Unreadable("it is damaged".into()));
        }
        let document = Document::of(World::of(Pattern::drawn("###")));
        Ok(Loaded { document, warnings: vec!["no end mark".into()], ..Loaded::default() })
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
fn edited(mocks: Mocks) -> Desk {
    let mut desk = Desk::with(glider(), mocks);
    desk.drag(&[(9, 9)]);
    desk
}

#[test]
fn only_an_edit_that_stands_is_unsaved() {
    let mut desk = Desk::new(glider());
    desk.keys(" ");
    assert!(!desk.has_unsaved_edits());
    desk.drag(&[(9, 9)]);
    assert!(desk.has_unsaved_edits());
    desk.run([Command::Undo, Command::Quit]);
    assert!(desk.is_over());
}

#[test]
fn going_back_past_a_saved_edit_is_no_edit_but_undoing_it_is() {
    for (way_back, is_edit) in
        [(Command::StepBack, false), (Command::Restart, false), (Command::Undo, true)]
    {
        let mut desk = Desk::with(glider(), disk().0);
        desk.keys("  ");
        desk.drag(&[(9, 9)]);
        desk.run([Command::SaveAs("new.rle".into()), way_back]);
        assert_eq!(desk.has_unsaved_edits(), is_edit);
    }
}

#[test]
fn quitting_asks_and_then_saves_under_a_new_name() {
    let (mocks, written) = disk();
    let mut desk = edited(mocks);
    desk.run([Command::Quit]);
    assert_eq!(desk.question(), Some(&Question::Unsaved));
    desk.run([YES]);
    assert_eq!((desk.question(), desk.is_over()), (Some(&name_for(FileAction::Save, "")), false));
    desk.run([Command::SaveAs("new.rle".into())]);
    assert!(desk.is_over());
    assert_eq!(written.items(), ["new.rle 6"]);
}

#[test]
fn quitting_can_be_cancelled_or_discard_the_edits() {
    let mut desk = edited(Mocks::default());
    desk.run([Command::Quit, Command::Answer(Answer::Cancel)]);
    assert!(!desk.is_over() && desk.question().is_none());
    desk.run([Command::Quit, NO]);
    assert!(desk.is_over());
    assert_eq!(desk.editor.close(), Ok(None));
}

#[test]
fn quitting_waits_for_a_save_instead_of_asking() {
    let (mocks, written) = disk();
    let mut desk = edited(Mocks { output: Some(Output::file("old.rle")), ..mocks });
    desk.apply(Command::Save);
    desk.apply(Command::Quit);
    assert!(!desk.is_over() && desk.question().is_none());
    desk.settle();
    assert!(desk.is_over());
    assert_eq!(written.items(), ["old.rle 6"]);
}

#[test]
fn a_failed_save_keeps_the_editor_open_and_the_edits_unsaved() {
    let mut desk = edited(Mocks { output: Some(Output::file("full.rle")), ..disk().0 });
    desk.run([Command::Quit]);
    desk.assert_refuses(YES, "the disk is full");
    assert!(desk.has_unsaved_edits());
    desk.run([Command::Answer(Answer::Cancel), Command::SaveAs("new.rle".into())]);
    desk.assert_says("Saved new.rle");
    assert!(!desk.is_over() && !desk.has_unsaved_edits());
}

#[test]
fn a_name_that_will_not_do_is_asked_for_again() {
    let mut desk = Desk::with(glider(), disk().0);
    for (action, name, cause) in [
        (FileAction::Save, "full.rle", "the disk is full"),
        (FileAction::Export, "new.jpg", "no picture format"),
        (FileAction::Open, "lost.rle", "it is damaged"),
    ] {
        desk.assert_refuses(action.command(name.into()), cause);
        assert_eq!(desk.question(), Some(&name_for(action, name)));
    }
}

#[test]
fn quitting_goes_on_once_a_name_will_do() {
    let (mocks, written) = disk();
    let mut desk = edited(mocks);
    let save_as = |name: &str| Command::SaveAs(name.into());
    desk.run([Command::Quit, YES, save_as("full.rle"), save_as("old.rle"), NO]);
    assert_eq!(desk.question(), Some(&name_for(FileAction::Save, "old.rle")));
    desk.run([save_as("new.rle")]);
    assert!(desk.is_over());
    assert_eq!(written.items(), ["new.rle 6"]);
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    let (mocks, written) = disk();
    let mut desk = edited(mocks);
    for command in [Command::SaveAs("old.rle".into()), Command::Export("old.png".into())] {
        desk.run([command.clone(), NO, command, YES]);
    }
    desk.run([Command::Save, Command::Export("new.svg".into())]);
    assert_eq!(written.items(), ["old.rle 6", "old.png", "old.rle 6", "new.svg"]);
}

#[test]
fn a_drawing_is_named_after_the_file_that_it_is_saved_in() {
    let mut desk = edited(disk().0);
    assert_eq!(desk.title(), "Untitled");
    desk.run([Command::SaveAs("drawings/new.rle".into())]);
    assert_eq!(desk.title(), "new.rle");
}

#[test]
fn save_does_not_put_a_new_pattern_in_the_file_of_the_last() {
    let (mocks, written) = disk();
    let mut desk = edited(mocks);
    desk.run([Command::SaveAs("new.rle".into()), Command::Clear, Command::Save]);
    assert_eq!(desk.question(), Some(&name_for(FileAction::Save, "")));
    assert_eq!(desk.title(), "Untitled");
    desk.run([Command::Answer(Answer::Cancel), Command::Undo, Command::Step, Command::Save]);
    assert_eq!(written.items(), ["new.rle 6", "new.rle 5"]);
    desk.assert_says("Saved new.rle at generation 1");
}

#[test]
fn opening_asks_first_shows_warnings_and_can_be_undone() {
    let mut desk = edited(disk().0);
    desk.run([Command::Open("old.rle".into())]);
    assert_eq!(desk.question(), Some(&Question::Unsaved));
    desk.run([NO]);
    assert_eq!((desk.title(), desk.cells()), ("old.rle".into(), Pattern::drawn("###")));
    desk.assert_says("old.rle: no end mark");
    assert!(!desk.has_unsaved_edits());
    desk.assert_refuses(Command::Open("bad.rle".into()), "it is damaged");
    desk.run([Command::Undo]);
    assert_eq!(desk.population_text(), "6");
}

#[test]
fn a_built_in_opens_under_its_name_as_plain_text() {
    let mut text = MockPatternText::new();
    text.expect_parse().returning(|name, _, _| {
        let mut document = Document::of(glider());
        document.metadata.name = Some(format!("The\0\u{1b}\n {name}"));
        Ok(Loaded { document, ..Loaded::default() })
    });
    let mut desk = Desk::with(World::default(), Mocks { text, ..Mocks::default() });
    let name = desk.built_ins().unwrap()[1].name;
    desk.run([Command::OpenBuiltIn(name)]);
    assert_eq!((desk.title(), desk.world()), ("The glider".into(), &glider()));
}

#[test]
fn a_signal_rescues_the_edits_without_replacing_a_file() {
    for (output, rescue) in
        [(None, "untitled.partial.mc"), (Some("old.rle"), "old.rle.2.partial.mc")]
    {
        let (mocks, written) = disk();
        let desk = edited(Mocks { is_signalled: true, output: output.map(Output::file), ..mocks });
        assert!(desk.is_over());
        assert_eq!(desk.editor.close(), Ok(Some(PathBuf::from(rescue))));
        assert_eq!(written.items(), [format!("{rescue} 6")]);
    }
}

#[test]
fn closing_finishes_a_save() {
    let (mocks, written) = disk();
    let mut desk = edited(mocks);
    desk.apply(Command::SaveAs("new.rle".into()));
    assert_eq!(desk.editor.close(), Ok(None));
    assert_eq!(written.items(), ["new.rle 6"]);
}
