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
        for (_, mut work) in waiting {
            work(&|| Duration::ZERO);
        }
    });
    has_started.recv().unwrap();
    assert_eq!((endless.reached(), endless.finished()), (Some(7u8.into()), None));
    drop(endless);
    while quick.finished().is_none() {
        woken.recv_timeout(Duration::from_mins(1)).unwrap();
    }
}

/// Calls the work that waits as a page does, on a clock that gains `tick` at every look. Returns
/// the number of calls.
fn share_a_thread(editor: &mut TestEditor, tick: Duration) -> usize {
    let mut calls = 0;
    for (_, mut work) in editor.executor.0.take() {
        let slices = std::iter::repeat_with(|| {
            let looks = std::sync::atomic::AtomicU32::new(0);
            work(&|| tick * looks.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
        });
        calls += 1 + slices.take_while(|progress| *progress == Progress::Unfinished).count();
    }
    editor.settle();
    calls
}

#[test]
fn on_the_front_ends_thread_a_jump_goes_in_slices_to_the_same_world() {
    let start = World::of(Pattern::drawn(".## ##. .#."));
    let (mut sliced, mut whole) = (TestEditor::new(start.clone()), TestEditor::new(start));
    for generation in ["3000", "1000"] {
        sliced.apply(go_to(generation));
        assert!(share_a_thread(&mut sliced, Duration::from_millis(10)) > 1);
        whole.run([go_to(generation)]);
        assert_eq!(sliced.world(), whole.world());
    }
}

#[test]
fn on_the_front_ends_thread_other_long_work_is_given_up() {
    let mut editor = TestEditor::drawn(".## ##. .#.");
    editor.apply(Command::Identify);
    assert_eq!(share_a_thread(&mut editor, Duration::from_secs(1)), 1);
    assert!(editor.message().unwrap().text.contains("longer than a page can be held up"));
}
