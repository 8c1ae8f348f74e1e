use std::sync::Mutex;
use std::sync::mpsc::Sender;

use super::*;
use crate::fixtures::Record;
use crate::ports::Loaded;

/// Its clipboard is slow: a copy, or a paste of a blinker, lasts until the test lets it end.
fn with_slow_clipboard(mut mocks: Mocks) -> (Desk, Sender<()>) {
    let (gate, opened) = channel();
    let opened = Arc::new(Mutex::new(opened));
    let wait = move || opened.lock().unwrap().recv_timeout(Duration::from_mins(1)).ok();
    let wait_too = wait.clone();
    mocks.text.expect_rle().returning(move |_| Ok(wait().map(|()| "rle").ok_or("stuck")?.into()));
    mocks.text.expect_parse().returning(move |_, _, _| {
        wait_too().ok_or("stuck")?;
        let document = Document::of(World::of(Pattern::drawn("###")));
        Ok(Loaded { document, ..Loaded::default() })
    });
    (Desk::with(glider(), mocks), gate)
}

impl Desk {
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
        let (mut desk, _gate) = with_slow_clipboard(Mocks::default());
        desk.hurry([Command::SelectAll, command]);
        assert_eq!((desk.drafting.activity(), desk.world()), (Some(activity), &glider()));
    }
}

#[test]
fn the_view_moves_during_an_edit_and_other_commands_wait_their_turn() {
    let (mut desk, gate) = with_slow_clipboard(Mocks::default());
    let corner = desk.camera().point_of(&Position::new(9, 5));
    desk.hurry([
        Command::Paste(String::new()),
        Command::Turn(Turn::Clockwise),
        Command::PointAt(Some(Point::new(corner.x + 0.5, corner.y + 0.5))),
        Command::Press,
        Command::Release,
        Command::ZoomOut,
    ]);
    desk.tick(Duration::ZERO);
    desk.tick(DRAFT_PATIENCE);
    assert_eq!((desk.scale_text(), desk.activity()), ("1:8".into(), Some("Pasting".into())));
    gate.send(()).unwrap();
    desk.settle();
    assert_eq!(desk.cells(), glider().pattern.union(&at("# # #", 9, 4)));
}

#[test]
fn a_run_holds_still_during_a_cut() {
    let (mut desk, gate) = with_slow_clipboard(Mocks::default());
    desk.hurry([Command::SelectAll, Command::ToggleRun]);
    desk.tick(Duration::ZERO);
    desk.apply(Command::Cut);
    desk.rings.recv().unwrap();
    desk.tick(Duration::from_secs(1));
    assert_eq!(*desk.world(), glider());
    gate.send(()).unwrap();
    desk.settle();
    assert_eq!((desk.take_copied(), desk.world()), (Some("rle".into()), &World::default()));
}

#[test]
fn esc_stops_an_edit_that_has_been_mentioned_with_all_that_waits_for_it() {
    let (mut desk, gate) = with_slow_clipboard(Mocks::default());
    desk.hurry([Command::SelectAll, Command::Cut, Command::Step]);
    desk.tick(Duration::ZERO);
    desk.tick(DRAFT_PATIENCE);
    desk.apply(Command::Cancel);
    assert!(!desk.is_busy());
    drop(gate);
    desk.keys("mm");
    assert_eq!((desk.take_copied(), desk.world()), (None, &glider()));
}

#[test]
fn a_quick_esc_is_not_taken_for_a_stop() {
    let mut desk = Desk::new(glider());
    desk.hurry([Command::SelectAll, Command::Delete, Command::Cancel]);
    desk.settle();
    assert!(desk.cells().is_empty() && desk.selection().is_none());
}

#[test]
fn closing_finishes_the_edits_and_the_save_that_waits_for_them() {
    let mut mocks = Mocks { output: Some(Output::file("turned.rle")), ..Mocks::default() };
    let written = Record::new();
    let record = written.clone();
    mocks.store.expect_save().returning(move |document, _| {
        record.push(document.world.pattern.at_origin());
        Ok(Vec::new())
    });
    let mut desk = Desk::with(World::of(Pattern::drawn("###")), mocks);
    desk.hurry([Command::Turn(Turn::Clockwise), Command::Save]);
    assert_eq!(desk.editor.close(), Ok(None));
    assert_eq!(written.items(), [Pattern::drawn("# # #")]);
}
