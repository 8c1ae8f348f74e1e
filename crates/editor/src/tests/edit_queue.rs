use life_application::fixtures::Record;

use super::*;

impl TestEditor {
    /// Gives each command without waiting for its result.
    fn hurry(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.apply(command));
    }
}

#[test]
fn no_edit_of_many_cells_is_made_by_the_caller() {
    for (command, activity) in [
        (Command::Copy, "Copying"),
        (Command::Cut, "Cutting"),
        (Command::Delete, "Erasing"),
        (Command::Paste(String::new()), "Pasting"),
        (Command::Turn(Turn::Clockwise), "Turning"),
        (Command::Randomize, "Randomizing"),
        (Command::SetRule("Seeds".into()), "Changing the rule"),
    ] {
        let mut editor = TestEditor::new(glider());
        editor.hurry([Command::SelectAll, command]);
        assert_eq!((editor.edit_queue.activity(), editor.world()), (Some(activity), &glider()));
    }
}

#[test]
fn the_view_moves_during_an_edit_and_other_commands_wait_their_turn() {
    let mut editor = TestEditor::new(glider());
    let corner = editor.camera.point_of(&Position::new(9, 5));
    editor.hurry([
        Command::Paste("3o!".into()),
        Command::Turn(Turn::Clockwise),
        Command::PointAt(Some(Point::new(corner.x + 0.5, corner.y + 0.5))),
        Command::Press,
        Command::Release,
        Command::ZoomOut,
    ]);
    editor.tick(Duration::ZERO);
    editor.tick(EDIT_PATIENCE);
    assert_eq!(
        (editor.camera.scale_text(), editor.activity()),
        ("1:8".into(), Some("Pasting".into()))
    );
    editor.settle();
    assert_eq!(editor.cells(), glider().pattern.union(&at("# # #", 9, 4)));
}

#[test]
fn a_run_holds_still_during_a_cut() {
    let mut editor = TestEditor::new(glider());
    editor.hurry([Command::SelectAll, Command::ToggleRun]);
    editor.tick(Duration::ZERO);
    editor.apply(Command::Cut);
    editor.executor.finish(Queue::Generations);
    editor.tick(Duration::from_secs(1));
    assert_eq!(*editor.world(), glider());
    editor.settle();
    assert!(editor.clipboard.text.take().unwrap().contains("bo$2bo$3o!"));
    assert_eq!(*editor.world(), World::default());
}

#[test]
fn esc_stops_an_edit_that_has_been_mentioned_with_all_that_waits_for_it() {
    let mut editor = TestEditor::new(glider());
    editor.hurry([Command::SelectAll, Command::Cut, Command::Step]);
    editor.tick(Duration::ZERO);
    editor.tick(EDIT_PATIENCE);
    editor.apply(Command::Cancel);
    assert!(!editor.is_busy());
    editor.keys("mm");
    assert_eq!((editor.clipboard.text.take(), editor.world()), (None, &glider()));
}

#[test]
fn a_quick_esc_is_not_taken_for_a_stop() {
    let mut editor = TestEditor::new(glider());
    editor.hurry([Command::SelectAll, Command::Delete, Command::Cancel]);
    editor.settle();
    assert!(editor.cells().is_empty() && editor.selection().is_none());
}

#[test]
fn closing_finishes_the_edits_and_the_save_that_waits_for_them() {
    let mut mocks = Mocks { output: Some(Output::file("turned.rle")), ..Mocks::default() };
    mocks.folders.expect_exists().return_const(false);
    let written = Record::new();
    let record = written.clone();
    mocks.store.expect_save().returning(move |document, _| {
        record.push(document.world.pattern.at_origin());
        Ok(Vec::new())
    });
    let mut editor = TestEditor::with(World::of(Pattern::drawn("###")), mocks);
    editor.hurry([Command::Turn(Turn::Clockwise), Command::Save]);
    assert_eq!(editor.inner.close(), Ok(None));
    assert_eq!(written.items(), [Pattern::drawn("# # #")]);
}
