use super::*;

const RIGHT: Command = Command::Move(Direction::Right);

/// A row that is selected, with a neighbour that a quarter turn sweeps over.
fn row_and_neighbour() -> TestEditor {
    let mut editor = TestEditor::drawn("..#.. ..... #####");
    editor.select((0, 2), (4, 2));
    editor
}

fn with_a_paste_at(cell: (i64, i64)) -> TestEditor {
    let mut editor = TestEditor::new(World::default());
    editor.run([Command::Paste("2o$2o!".into())]);
    editor.point_at_cell(cell);
    editor
}

#[test]
fn turning_a_selection_and_back_harms_no_neighbour() {
    for keys in ["><", ">>>>", ">m<M"] {
        let mut editor = row_and_neighbour();
        editor.keys(keys);
        editor.run([Command::PutDown]);
        assert_eq!(editor.cells(), Pattern::drawn("..#.. ..... #####"), "{keys}");
        assert!(!editor.has_unsaved_edits());
    }
}

#[test]
fn a_move_by_keys_is_undone_and_redone() {
    let mut editor = row_and_neighbour();
    let start = editor.cells();
    editor.run([RIGHT, RIGHT]);
    let moved = editor.on_show();
    assert!(editor.frame().can_undo);
    editor.run([Command::Undo]);
    assert_eq!(editor.on_show(), start);
    editor.run([Command::Redo]);
    assert_eq!(editor.cells(), moved);
}

#[test]
fn undoing_a_move_that_led_nowhere_undoes_nothing_else() {
    let mut editor = TestEditor::new(World::default());
    editor.drag(&[(0, 0)]);
    editor.run([Command::SelectAll, RIGHT, Command::Move(Direction::Left), Command::Undo]);
    assert_eq!((editor.cells(), editor.held_piece()), (Pattern::drawn("#"), None));
}

#[test]
fn enter_puts_the_paste_down_and_runs() {
    let mut editor = with_a_paste_at((5, 5));
    editor.run([Command::ToggleRun]);
    assert!(editor.is_running() && editor.held_piece().is_none());
    assert_eq!(editor.cells(), at("## ##", 4, 4));
}

#[test]
fn enter_does_not_run_without_a_paste_that_is_off_the_grid() {
    let mut editor = with_a_paste_at((5, 5));
    editor.run([Command::SetRule("Life:T4,4".into())]);
    editor.assert_refuses(Command::ToggleRun, "off the grid");
    assert!(!editor.is_running() && editor.held_piece().is_some());
}

#[test]
fn a_paste_stays_where_it_was_aimed_when_the_pointer_leaves_for_a_button() {
    for (rest, cell) in [(Duration::from_secs(1), 4), (Duration::ZERO, -9)] {
        let mut editor = with_a_paste_at((5, 5));
        editor.now += rest;
        editor.settle();
        editor.point_at_cell((-8, -8));
        editor.run([Command::PointAt(None), Command::PutDown]);
        assert_eq!(editor.cells(), at("## ##", cell, cell));
        editor.run([Command::Paste("o!".into())]);
        assert_eq!(editor.held_piece().unwrap().pattern, at("#", 0, 0));
    }
}

#[test]
fn delete_and_cut_take_the_paste_in_hand_and_leave_the_last_stamp() {
    for command in [Command::Delete, Command::Cut] {
        let mut editor = with_a_paste_at((5, 5));
        editor.run([Command::PutDown, Command::Paste("3o!".into()), command]);
        assert_eq!((editor.cells(), editor.held_piece()), (at("## ##", 4, 4), None));
    }
}

#[test]
fn delete_takes_lifted_cells_and_not_what_they_hover_over() {
    let mut editor = row_and_neighbour();
    editor.keys(">");
    editor.run([Command::Delete]);
    assert_eq!(editor.on_show(), at("#", 2, 0));
}

#[test]
fn enlarging_the_grid_keeps_what_is_held_beside_the_cells() {
    for hold in [vec![Command::SelectAll], vec![Command::Paste("obo!".into())]] {
        let mut editor = TestEditor::drawn("#");
        editor.run([Command::SetRule("Life:T3,3".into())]);
        editor.drag(&[(1, 1), (1, 0)]);
        editor.run(hold.into_iter().chain(vec![RIGHT; 4]));
        editor.assert_refuses(Command::PutDown, "enlarge the grid");
        let before = editor.on_show().at_origin();
        editor.run([
            Command::SetGridSize { width: "40".into(), height: "30".into() },
            Command::PutDown,
        ]);
        assert_eq!((editor.cells().at_origin(), editor.held_piece()), (before, None));
    }
}
