use std::sync::mpsc::channel;
use std::thread;

use super::*;

#[test]
fn a_panic_in_the_background_is_reported_and_the_edits_are_kept() {
    let mut mocks = Mocks { output: Some(Output::file("a.rle")), ..Mocks::default() };
    mocks.store.expect_save().returning(|_, output| panic!("{} is too much", output.destination));
    let mut editor = TestEditor::with(glider(), mocks);
    editor.drag(&[(9, 9)]);
    editor.assert_refuses(Command::Save, "(a.rle is too much); your edits are kept");

    editor.inner.ports.random_seed = || panic!("no chance");
    editor.assert_refuses(Command::Randomize, "(no chance)");
    assert!(editor.has_unsaved_edits() && !editor.is_busy());
    editor.run([Command::SelectAll, Command::Delete, Command::Undo]);
    assert_eq!(editor.population_text(), "6");
}

#[test]
fn work_that_the_executor_loses_is_not_waited_for() {
    let mut editor = TestEditor::new(glider());
    editor.apply(Command::ToggleRun);
    editor.tick(Duration::ZERO);
    editor.executor.0.borrow_mut().clear();
    editor.assert_refuses(Command::ZoomIn, "could not be started");
    assert!(!editor.is_running());
}

#[test]
fn dropping_a_task_stops_work_that_is_under_way_and_finished_work_wakes_the_front_end() {
    let (editor, (started, has_started), (wake, woken)) =
        (TestEditor::new(glider()), channel(), channel());
    editor.waker().connect(move || wake.send(()).unwrap());
    let endless = editor.start(Queue::Jobs, move |observer| {
        observer.reached(&7u8.into());
        started.send(()).unwrap();
        while !observer.is_cancelled() {
            thread::yield_now();
        }
        Ok(())
    });
    let quick = editor.start(Queue::Jobs, |_| Ok("done"));
    let waiting = editor.executor.0.take();
    thread::spawn(move || {
        for (_, work) in waiting {
            work();
        }
    });
    has_started.recv().unwrap();
    assert_eq!((endless.reached(), endless.finished()), (Some(7u8.into()), None));
    drop(endless);
    while quick.finished().is_none() {
        woken.recv_timeout(Duration::from_mins(1)).unwrap();
    }
}

#[test]
fn another_editor_goes_on_from_a_backup_of_any_size_and_rule() {
    let vast = format!("x = 0, y = 0, rule = WireWorld\n{}!", "ABC61.".repeat(5000));
    let mut editor = TestEditor::new(World::default());
    editor.run([Command::open_pasted(&vast), Command::Step, Command::SetTool(Tool::Select)]);
    editor.run([Command::SelectAll, Command::Turn(Turn::LeftToRight), Command::PutDown]);
    editor.run([Command::Step, go_to("3")]);
    editor.apply(go_to("1e30"));
    assert_eq!(editor.draft(), Err(TooLargeToKeep));

    let mut other = TestEditor::new(World::default());
    assert!(other.recover(editor.backup().unwrap(), editor.frame()));
    other.settle();
    assert!(
        other.has_unsaved_edits() && other.camera == editor.camera && other.tool == Tool::Select
    );
    assert_eq!(other.world(), editor.world());
    for editor in [&mut editor, &mut other] {
        editor.run([go_to("0")]);
    }
    assert_eq!(other.world(), editor.world());
}
