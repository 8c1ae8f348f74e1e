use life_application::fixtures::size;
use life_domain::Topology;

use super::*;

const RIGHT: Command = Command::Move(Direction::Right);

#[test]
fn a_drag_in_the_selection_moves_it_and_a_click_still_draws() {
    let mut editor = TestEditor::drawn("##.#");
    editor.select((0, 0), (1, 1));
    editor.drag(&[(1, 1), (2, 3), (1, 5)]);
    assert_eq!(editor.cells(), at("##", 0, 4).union(&at("#", 3, 0)));
    assert_eq!(editor.selection(), Some(&rectangle(0, 4, 2, 2)));
    editor.drag(&[(0, 5)]);
    assert_eq!(editor.population_text(), "4");
    editor.run([Command::Undo, Command::Undo]);
    assert_eq!(editor.cells(), Pattern::drawn("##.#"));
}

#[test]
fn keys_move_a_selection_over_other_cells_and_the_next_command_puts_it_down() {
    let mut editor = TestEditor::drawn("##.#");
    editor.select((0, 0), (1, 0));
    for command in vec![RIGHT; 4].into_iter().chain([Command::Step]) {
        editor.apply(command);
    }
    editor.settle();
    assert_eq!(editor.cells(), at("# # #", 4, -1));
    editor.run([Command::Undo, Command::Undo]);
    assert_eq!(editor.cells(), Pattern::drawn("##.#"));
}

#[test]
fn a_lifted_selection_holds_a_run_and_goes_back_on_esc_or_undo() {
    for way_back in [Command::Cancel, Command::Undo] {
        let mut editor = TestEditor::new(glider());
        editor.run([Command::SelectAll, RIGHT]);
        assert!(editor.picture().tiles.shades.iter().all(|&shade| shade == 0));
        editor.run([way_back]);
        assert_eq!((editor.world(), editor.held_piece()), (&glider(), None));
        assert!(!editor.can_undo());
    }
}

#[test]
fn cells_that_are_off_the_grid_stay_held_and_stop_what_follows() {
    let topology = Topology::torus(size(2, 2));
    let mut editor = TestEditor::new(World { topology, ..World::of(Pattern::drawn("#")) });
    editor.run([Command::SelectAll, RIGHT]);
    editor.assert_refuses(Command::Step, "off the grid");
    assert!(editor.is_held_in_place());
}

#[test]
fn a_nudged_paste_stays_until_a_click_puts_it_down_there() {
    let mut editor = TestEditor::new(World::default());
    editor.point_at_cell((0, 0));
    editor.run([Command::Paste("o!".into()), RIGHT]);
    editor.drag(&[(7, 7)]);
    assert_eq!(editor.cells(), at("#", 1, 0));
}

#[test]
fn advancing_runs_only_the_selection() {
    let mut editor = TestEditor::new(World::of(glider().pattern.union(&at("###", -9, 0))));
    editor.assert_refuses(Command::Advance, "select");
    editor.select((-9, 0), (-9, 1));
    editor.assert_refuses(Command::Advance, "die out");
    editor.select((0, 0), (2, 2));
    editor.keys("aaaa");
    editor.run([Command::PutDown]);
    assert_eq!(*editor.world(), World::of(glider_moved(1).union(&at("###", -9, 0))));
}

#[test]
fn a_paste_is_or_xor_or_copy() {
    for (keys, expected) in [("", "1321"), ("k", ".321"), ("kk", "1.21"), ("kkk", "1321")] {
        let mut editor = TestEditor::new(in_rule("WireWorld", "1331"));
        editor.run([Command::Stamp(Box::new(in_rule("WireWorld", "1.2")))]);
        editor.keys(keys);
        editor.drag(&[(1, 0)]);
        assert_eq!(editor.cells(), Pattern::drawn(expected), "{keys}");
    }
}

#[test]
fn a_paste_with_comments_offers_to_open_as_a_pattern() {
    let mut editor = TestEditor::new(glider());
    editor.run([Command::Paste("#N Blinker\nx = 3, y = 1\n3o!".into())]);
    editor.assert_says("Blinker");
    editor.keys("y");
    assert_eq!((editor.title(), editor.cells()), ("Blinker".into(), Pattern::drawn("###")));
    assert_eq!(editor.held_piece(), None);
}

#[test]
fn a_double_click_selects_an_object_and_draws_nothing() {
    let start = World::of(glider().pattern.union(&at("###", -9, 0)));
    for (cell, selection) in [
        ((1, 0), Some(rectangle(0, 0, 3, 3))),
        ((1, 1), Some(rectangle(0, 0, 3, 3))),
        ((9, 9), None),
    ] {
        let mut editor = TestEditor::new(start.clone());
        editor.drag(&[cell]);
        editor.run([Command::SecondPress, Command::Release]);
        assert_eq!((editor.world(), editor.selection()), (&start, selection.as_ref()));
        assert!(!editor.can_undo() && !editor.has_unsaved_edits() && editor.message().is_none());
    }
}

#[test]
fn a_parent_takes_the_place_of_the_selection_and_can_be_undone() {
    let start = World::of(glider().pattern.union(&at("## ##", -12, 0)));
    let mut editor = TestEditor::new(start.clone());
    editor.select((0, 0), (2, 2));
    editor.keys("B");
    assert_ne!(editor.cells(), start.pattern);
    editor.keys(" ");
    assert_eq!(editor.cells(), start.pattern);
    editor.run([Command::Undo, Command::Undo]);
    assert_eq!(*editor.world(), start);
    TestEditor::new(in_rule("B/S", "#")).assert_refuses(Command::FindParent, "Garden of Eden");
    TestEditor::new(in_rule("/2/3", "#")).assert_refuses(Command::FindParent, "two-state rule");
}

#[test]
fn the_search_for_a_parent_is_stopped_by_esc_and_by_quitting() {
    for stop in [Command::Cancel, Command::Quit] {
        let mut editor = TestEditor::new(glider());
        editor.apply(Command::FindParent);
        editor.tick(Duration::ZERO);
        editor.tick(PATIENCE);
        assert_eq!(editor.activity().as_deref(), Some("Finding a parent"));
        editor.apply(stop);
        assert!(!editor.is_busy() && *editor.world() == glider());
    }
}
