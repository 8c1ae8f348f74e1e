use super::*;

#[test]
fn the_pen_paints_over_other_states_and_erases_from_its_own() {
    let mut editor = TestEditor::new(in_rule("WireWorld", "1233"));
    editor.run([Command::SetState(Cell(2))]);
    editor.drag(&[(2, 0), (5, 0)]);
    assert_eq!(editor.cells(), Pattern::drawn("122222"));
    editor.drag(&[(1, 0), (0, 0)]);
    assert_eq!(editor.cells(), Pattern::drawn("..2222"));
}

#[test]
fn the_drawing_state_goes_round_and_is_always_one_of_the_rule() {
    let mut editor = TestEditor::new(in_rule("WireWorld", ""));
    for (key, state) in [("N", 3), ("n", 1), ("n", 2)] {
        editor.keys(key);
        assert_eq!(editor.drawing_state(), Cell(state));
    }
    editor.assert_refuses(Command::SetState(Cell(4)), "no state 4");
    editor.run([Command::SetRule("Life".into())]);
    assert_eq!((editor.drawing_state(), editor.frame().states.len()), (Cell::ALIVE, 0));
}

#[test]
fn states_turn_and_a_soup_is_in_the_drawing_state() {
    let mut editor = TestEditor::new(in_rule("WireWorld", "123"));
    editor.keys("m");
    assert_eq!(editor.cells(), Pattern::drawn("321"));
    editor.run([Command::SelectAll, Command::Prefer(Preference::Density(1.0))]);
    editor.keys("Nr");
    assert_eq!(editor.cells(), Pattern::drawn("333"));
}

#[test]
fn another_rule_gets_only_states_that_it_has() {
    for (from, cells, to, expected) in [
        ("LifeHistory", "123456", "Life", "1.1.1."),
        ("LifeSuper", "3489", "LifeHistory", "34.1"),
        ("WireWorld", "123", "/2/3", "122"),
    ] {
        let mut editor = TestEditor::new(in_rule(from, cells));
        editor.run([Command::SetRule(to.into())]);
        assert_eq!(editor.cells(), Pattern::drawn(expected), "{from}");
        editor.assert_says("states that this rule lacks");
    }
}

#[test]
fn a_history_rule_keeps_its_marks() {
    let mut editor = TestEditor::drawn("###");
    editor.run([Command::SetRule("LifeHistory".into()), Command::Step]);
    assert_eq!(editor.cells(), at(".1. 212 .1.", 0, -1));
}

#[test]
fn the_clipboard_carries_states_and_marks() {
    let mut editor = TestEditor::new(in_rule("LifeHistory", "1246"));
    editor.run([Command::Copy]);
    let mut other = TestEditor::new(World::default());
    other.run([
        Command::Paste(editor.clipboard.text.take().unwrap()),
        Command::Press,
        Command::Release,
    ]);
    assert_eq!(other.world().with_pattern(other.cells().at_origin()), *editor.world());
}

#[test]
fn marks_are_opened_and_kept_but_looked_through() {
    let mut editor = TestEditor::new(World::default());
    editor.run([Command::open_pasted("x = 9, y = 2, rule = LifeHistory\nAC6.D$2AB!")]);
    assert_eq!(editor.cells(), Pattern::drawn("13......4 112......"));
    editor.keys("i");
    editor.assert_says("block");
    editor.point_at_cell((0, 0));
    editor.await_previews();
    assert_eq!(editor.object_at_pointer().unwrap().description, "block: still life");
    editor.keys("B");
    editor.assert_says("Found a parent");
    assert_eq!(editor.reloaded().cells().cell(&Position::new(8, 0)), Cell(4));
}
