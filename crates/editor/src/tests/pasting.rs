use super::*;

const ON_A_TORUS: &str = "x = 3, y = 1, rule = B3/S23:T20,10\n3o!";

/// A cell of Life, and two of `WireWorld` in hand.
fn holding_wire() -> TestEditor {
    let mut editor = TestEditor::drawn("#");
    editor.run([Command::Stamp(Box::new(in_rule("WireWorld", "23")))]);
    editor.point_at_cell((5, 5));
    editor
}

#[test]
fn taking_the_rule_gives_a_held_paste_its_states_and_keeps_its_turn_and_place() {
    let mut editor = holding_wire();
    editor.run([Command::Turn(Turn::Clockwise), Command::Move(Direction::Down)]);
    assert_eq!(editor.held_piece().unwrap().pattern, at("# #", 4, 6));
    editor.keys("y");
    assert_eq!(editor.world().rule_text(), "WireWorld");
    assert_eq!(editor.held_piece().unwrap().pattern, at("2 3", 4, 6));
}

#[test]
fn taking_the_rule_gives_back_the_states_of_a_paste_that_was_put_down() {
    let mut editor = holding_wire();
    editor.run([Command::Press, Command::Release]);
    assert_eq!(editor.cells(), at("#", 0, 0).union(&at("##", 4, 5)));
    editor.keys("y");
    assert_eq!(editor.world().rule_text(), "WireWorld");
    assert_eq!(editor.cells(), at("1", 0, 0).union(&at("23", 4, 5)));
    editor.assert_refuses(Command::UseRuleOfPaste, "no paste");
}

#[test]
fn a_paste_has_only_states_of_the_rule_that_undo_brings_back() {
    let mut editor = holding_wire();
    editor.run([Command::Accept, Command::Undo, Command::PutDown]);
    assert_eq!(editor.cells(), at("#", 0, 0).union(&at("##", 4, 5)));
}

#[test]
fn a_pasted_grid_is_offered() {
    for first in [vec![], vec![Command::PutDown]] {
        let mut editor = TestEditor::drawn("#");
        editor.point_at_cell((3, 3));
        editor.run([Command::Paste(ON_A_TORUS.into())]);
        editor.assert_says("made for the grid B3/S23:T20,10");
        editor.run(first.into_iter().chain([Command::Accept]));
        assert_eq!(editor.world().rule_text(), "B3/S23:T20,10");
        assert_eq!(editor.on_show().at_origin(), at("#", 0, 0).union(&at("###", 2, 3)));
    }
}

#[test]
fn an_empty_world_takes_a_pasted_grid_with_the_cells_in_their_places() {
    let mut editor = TestEditor::new(World::default());
    editor.point_at_cell((15, 12));
    editor.run([Command::Paste(ON_A_TORUS.into()), Command::PutDown]);
    assert_eq!(editor.world().rule_text(), "B3/S23:T20,10");
    assert_eq!(editor.population_text(), "3");
}
