use life_analysis::soup::Soup;
use life_application::fixtures::size;

use super::files::disk;
use super::*;

fn with_a_drawing() -> TestEditor {
    let mut editor = TestEditor::with(World::default(), disk().0);
    editor.drag(&[(0, 0), (2, 0)]);
    editor
}

#[test]
fn there_is_no_draft_of_what_the_editor_was_started_with() {
    let mut editor = TestEditor::new(World::default());
    editor.begin_with(&link_to("glider&g=8"));
    editor.keys("  0]");
    assert_eq!(editor.draft(), Ok(None));
}

#[test]
fn a_draft_has_every_edit_back_to_generation_0() {
    let mut editor = with_a_drawing();
    editor.keys("  ");
    editor.drag(&[(9, 9)]);
    editor.keys(" ");
    let mut back = editor.reloaded();
    back.assert_says("unsaved work is back");
    for key in ["", "b", "b", " ", "0"] {
        editor.keys(key);
        back.keys(key);
        assert_eq!(back.world(), editor.world());
    }
    assert_eq!(back.cells(), Pattern::drawn("###"));
}

#[test]
fn a_pattern_that_was_opened_or_saved_has_a_draft_but_nothing_to_ask_about() {
    let opened = Command::open_pasted("#N Mine\nx = 3, y = 1\n3o!");
    for commands in [vec![Command::Undo, opened], vec![Command::SaveAs("new.rle".into())]] {
        let mut editor = with_a_drawing();
        editor.run(commands);
        let back = editor.reloaded();
        assert_eq!(
            (back.world(), &back.present.metadata),
            (editor.world(), &editor.present.metadata)
        );
        assert!(!back.has_unsaved_edits());
    }
}

#[test]
fn cells_that_are_held_in_place_come_back_held() {
    for hold in [Command::SelectAll, Command::Stamp(Box::new(in_rule("WireWorld", "23")))] {
        let mut editor = with_a_drawing();
        editor.run([Command::Step, hold, Command::Move(Direction::Down)]);
        let mut back = editor.reloaded();
        assert_eq!((back.held_piece(), back.on_show()), (editor.held_piece(), editor.on_show()));
        back.run([Command::Cancel]);
        assert_eq!(back.world(), editor.world());
    }
}

#[test]
fn a_draft_taken_during_an_edit_leaves_nothing_stale_in_the_next() {
    for key in ['m', '>', 'a', 'r'] {
        let mut editor = TestEditor::drawn("#.## ###. .#..");
        editor.run([Command::SelectAll, Command::Move(Direction::Up)]);
        editor.apply(Command::typed(key).unwrap());
        assert!(editor.edit_queue.is_under_way() && editor.draft().is_ok());
        editor.settle();
        let back = editor.reloaded();
        assert_eq!((back.held_piece(), back.world()), (editor.held_piece(), editor.world()));
    }
}

#[test]
fn the_view_and_the_speed_come_back() {
    let mut editor = with_a_drawing();
    editor.run([Command::Pan(Point::new(40.0, 9.0)), Command::SetStepSize("3".into())]);
    editor.keys("[++ ");
    let mut back = editor.reloaded();
    assert_eq!(
        (&back.camera, back.speed(), back.step_size()),
        (&editor.camera, editor.speed(), 3u8.into())
    );
    assert_eq!(back.draft(), editor.draft());
}

#[test]
fn a_glider_that_has_flown_off_comes_back_in_view() {
    for last in [Command::Dismiss, Command::ToggleRun] {
        let mut editor = TestEditor::new(glider());
        editor.run([Command::Turn(Turn::Clockwise), go_to("4000"), last]);
        let back = editor.reloaded();
        assert!(editor.is_out_of_view() && !back.is_out_of_view());
        assert_eq!(back.world(), editor.world());
    }
}

#[test]
fn a_draft_taken_on_the_way_back_to_its_generation_keeps_that_generation() {
    let mut editor = with_a_drawing();
    editor.run([go_to("999"), Command::ToggleRun]);
    let mut slow = TestEditor::new(World::default());
    assert!(slow.restore(&editor.draft().unwrap().unwrap(), link_to("glider")));
    assert_eq!(
        (slow.generation_text(), slow.reloaded().generation_text()),
        ("0".into(), "1,000".into())
    );
}

#[test]
fn after_clear_the_world_comes_back_empty_and_undo_has_the_drawing() {
    let mut editor = with_a_drawing();
    editor.run([Command::Clear]);
    let mut back = editor.reloaded().reloaded();
    back.assert_says("Undo brings back");
    assert!(back.cells().is_empty() && back.has_unsaved_edits());
    back.run([Command::Undo]);
    assert_eq!(back.cells(), Pattern::drawn("###"));
}

#[test]
fn starting_afresh_takes_one_command_and_goes_to_the_links_generation() {
    let mut back = TestEditor::new(World::default());
    assert!(back.restore(&with_a_drawing().draft().unwrap().unwrap(), link_to("glider&g=8")));
    back.run([Command::Accept]);
    assert_eq!((back.cells(), back.question()), (glider_moved(2), None));
    assert!(back.take_fresh_start() && back.draft() == Ok(None));
}

#[test]
fn of_many_large_edits_the_start_and_the_latest_are_kept() {
    let soup = Soup { size: size(64, 64), density: 0.5, seed: 1 }.pattern(u64::MAX).unwrap();
    let apart = |i: i64| at("## ##", 100 * (i % 30), 100 * (i / 30) + 200);
    let mut editor = TestEditor::new(World::of((0..600).fold(soup, |all, i| all.union(&apart(i)))));
    let start = editor.world().clone();
    for _ in 0..4 {
        editor.keys(" m");
    }
    let mut back = editor.reloaded();
    back.keys("b");
    back.assert_refuses(go_to("1"), "before the history");
    back.keys("0");
    assert_eq!(*back.world(), start);
}

#[test]
fn a_damaged_draft_changes_nothing() {
    let mut editor = with_a_drawing();
    editor.run([Command::SelectAll]);
    let whole = serde_json::to_string(&editor.draft().unwrap()).unwrap();
    for (part, damage) in
        [("H4sI", "H5"), ("\"generation\":\"0", "\"generation\":\"x"), ("\"3\"", "\"0\"")]
    {
        let (draft, mut back) = (whole.replace(part, damage), TestEditor::new(glider()));
        assert!(!back.restore(&serde_json::from_str(&draft).unwrap(), link_to("glider")), "{part}");
        assert_eq!(*back.world(), glider());
    }
}
