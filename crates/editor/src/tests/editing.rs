use life_application::fixtures::size;
use life_domain::Topology;

use super::*;

fn torus(columns: u64, rows: u64) -> World {
    World { topology: Topology::torus(size(columns, rows)), ..World::default() }
}

#[test]
fn a_stroke_has_no_gaps_and_is_undone_as_one() {
    let mut editor = TestEditor::new(World::default());
    editor.drag(&[(0, 0), (3, 0), (5, 2)]);
    let stroke = Pattern::drawn("####.. ....#. .....#");
    assert_eq!(editor.cells(), stroke);
    editor.run([Command::Undo]);
    assert!(editor.cells().is_empty() && !editor.can_undo() && editor.can_redo());
    editor.assert_refuses(Command::Undo, "nothing to undo");
    editor.run([Command::Redo]);
    assert_eq!(editor.cells(), stroke);
    editor.assert_refuses(Command::Redo, "nothing to redo");
}

#[test]
fn a_stroke_erases_from_a_live_cell_or_with_the_eraser() {
    let mut editor = TestEditor::drawn("##.## #####");
    editor.drag(&[(0, 0), (3, 0)]);
    editor.run([Command::SetTool(Tool::Erase)]);
    editor.drag(&[(-2, 1), (1, 1)]);
    assert_eq!(editor.cells(), Pattern::drawn("....# ..###"));
}

#[test]
fn nothing_is_drawn_off_the_grid_or_too_small_to_see() {
    let mut editor = TestEditor::new(torus(4, 4));
    editor.drag(&[(-9, 0), (9, 0)]);
    assert_eq!(editor.cells(), at("####", -2, 0));
    editor.keys("[[[[[");
    assert!(editor.drag_pans());
    editor.assert_refuses(Command::Press, "zoom in");
}

#[test]
fn undo_forgets_the_oldest_edits_when_memory_is_short() {
    let options = Options { max_memory: 64 << 10, ..Options::default() };
    let mut editor = TestEditor::with(World::default(), Mocks { options, ..Mocks::default() });
    for x in 0..15 {
        editor.drag(&[(x, 0)]);
    }
    while editor.can_undo() {
        editor.run([Command::Undo]);
    }
    assert!((1..14).contains(&editor.population_text().parse::<u8>().unwrap()));
}

#[test]
fn cut_copies_and_erases_only_the_selection() {
    let mut editor = TestEditor::new(glider());
    editor.assert_refuses(Command::Cut, "select");
    editor.assert_refuses(Command::Delete, "select");
    editor.select((2, 2), (-1, 2));
    assert_eq!(editor.selection(), Some(&rectangle(-1, 2, 4, 1)));
    editor.run([Command::Cut]);
    assert_eq!(editor.clipboard.text.take(), Some("x = 3, y = 1, rule = B3/S23\n3o!\n".into()));
    assert_eq!(editor.cells(), Pattern::drawn(".#. ..#"));
    editor.assert_refuses(Command::Copy, "no live cells");
    editor.run([Command::Cancel]);
    assert_eq!(editor.selection(), None);
}

#[test]
fn what_is_too_large_to_copy_is_not_cut() {
    let mut editor =
        TestEditor::new(World::of(Pattern::filled(&rectangle(0, 0, 1 << 20, 1 << 20))));
    editor.run([Command::SelectAll]);
    editor.assert_refuses(Command::Cut, "too large for the clipboard");
    editor.assert_refuses(Command::Randomize, "too large to randomize");
}

#[test]
fn a_paste_floats_and_turns_until_it_is_placed() {
    let mut editor = TestEditor::new(World::default());
    editor.run([Command::Paste("3o$o!".into())]);
    editor.keys(">");
    editor.point_at_cell((5, 5));
    let turned = at("## .# .#", 4, 4);
    assert_eq!(editor.held_piece().unwrap().pattern, turned);
    assert!(editor.cells().is_empty());
    editor.run([Command::Press, Command::Release]);
    assert_eq!((editor.cells(), editor.held_piece()), (turned, None));
}

#[test]
fn a_paste_that_is_faulty_or_off_the_grid_changes_nothing() {
    let mut editor = TestEditor::new(torus(4, 4));
    let unknown_rule = Command::Paste("x = 1, y = 1, rule = Unheard\no!".into());
    editor.assert_refuses(unknown_rule, "Name the rule in the pattern's text");
    assert_eq!(Message::new("error: not a\u{1b} pattern\n", true).text, "not a  pattern");
    editor.assert_refuses(Command::Paste("x = 3, y = 1\n!".into()), "no live cells");
    editor.run([Command::Paste("5o!".into()), Command::Press]);
    editor.assert_refuses(Command::Release, "off the grid");
    editor.run([Command::Cancel]);
    assert_eq!(editor.held_piece(), None);
}

#[test]
fn a_pasted_rule_is_taken_only_by_an_empty_world() {
    for (world, rule, says) in
        [(World::default(), "B36/S23", "is now B36/S23"), (glider(), "B3/S23", "made for")]
    {
        let mut editor = TestEditor::new(world);
        editor.run([Command::Paste("x = 1, y = 1, rule = HighLife\no!".into())]);
        assert_eq!(editor.world().rule_text(), rule);
        editor.assert_says(says);
    }
}

#[test]
fn a_selection_turns_about_its_middle_with_its_margins() {
    let start = "##.... #..... ...... ......";
    for (keys, expected) in [
        (">", at("## .#", 3, -1)),
        ("<", at("#. ##", 1, 3)),
        ("m", at("## .#", 4, 0)),
        ("M", at("#. ##", 0, 2)),
        (">>>>", Pattern::drawn(start)),
    ] {
        let mut editor = TestEditor::drawn(start);
        editor.select((0, 0), (5, 3));
        editor.keys(keys);
        assert_eq!(editor.on_show(), expected, "{keys}");
    }
}

#[test]
fn without_a_selection_everything_turns_and_comes_back() {
    let mut editor = TestEditor::drawn("### #..");
    editor.keys(">>>>><");
    assert_eq!((editor.cells(), editor.selection()), (Pattern::drawn("### #.."), None));
    editor.run([Command::Clear]);
    editor.assert_refuses(Command::Turn(Turn::Clockwise), "no live cells");
}

#[test]
fn randomize_fills_the_selection_or_else_the_grid_or_else_the_view() {
    let mut editor = TestEditor::new(torus(6, 4));
    editor.run([Command::Prefer(Preference::Density(1.0)), Command::Step]);
    editor.select((1, 1), (9, 9));
    editor.keys("r");
    assert_eq!(editor.cells(), at("##", 1, 1));
    editor.select((8, 8), (9, 9));
    editor.assert_refuses(Command::Randomize, "off the grid");
    editor.run([Command::Cancel, Command::Randomize]);
    assert_eq!((editor.population_text(), editor.generation_text()), ("24".into(), "0".into()));

    editor.run([
        Command::SetGrid(Topology::Plane),
        Command::Prefer(Preference::Density(0.5)),
        Command::Randomize,
    ]);
    let soup = editor.cells().bounds().unwrap();
    assert!(editor.camera.visible().contains(&soup) && soup.width > 20u8.into());
}

#[test]
fn the_rule_and_the_grid_change_unless_the_cells_would_not_fit() {
    let mut editor = TestEditor::new(glider());
    assert_eq!(editor.frame().grid_size, Some(size(100, 60)));
    editor.run([Command::SetRule("highlife:T10,8".into()), Command::SetRule("Seeds".into())]);
    assert_eq!(editor.world().rule_text(), "B2/S:T10,8");
    assert_eq!(editor.surface(), size(10, 8).centred());
    editor.assert_refuses(Command::SetGrid(Topology::bounded(size(2, 2))), "needs 3 columns");
    editor.assert_refuses(Command::SetRule("B9".into()), "not a rule");
    editor.run([Command::Undo, Command::Undo]);
    assert_eq!(*editor.world(), glider());
}

#[test]
fn identify_looks_at_the_selection_or_else_at_everything() {
    let mut editor = TestEditor::new(World::of(glider().pattern.union(&at("###", -9, 0))));
    editor.select((-10, -1), (-5, 1));
    editor.keys("i");
    editor.assert_says("blinker");
    editor.run([Command::Delete, Command::Cancel, Command::Identify]);
    editor.assert_says("c/4");
}

#[test]
fn identify_shows_how_far_it_has_looked_and_outlasts_a_save() {
    let r_pentomino = World::of(Pattern::drawn(".## ##. .#."));
    let mut editor = TestEditor::with(r_pentomino, super::files::disk().0);
    editor.apply(Command::Identify);
    editor.apply(Command::SaveAs("new.rle".into()));
    editor.executor.finish(Queue::Jobs);
    editor.tick(Duration::ZERO);
    editor.assert_says("Saved");
    editor.executor.finish(Queue::Identifying);
    assert_eq!(editor.identifying_activity().unwrap(), "Identifying, 2,048 generations so far");
    editor.settle();
    editor.assert_says("1103");
}

#[test]
fn esc_calls_off_identifying() {
    let mut editor = TestEditor::new(glider());
    editor.apply(Command::Identify);
    editor.run([Command::Cancel]);
    assert_eq!(editor.message(), None);
}

#[test]
fn an_edit_calls_off_the_identification_of_what_was_there() {
    let mut editor = TestEditor::new(glider());
    editor.apply(Command::Identify);
    editor.run([Command::Clear]);
    assert_eq!(editor.message(), None);
}

#[test]
fn every_rule_in_the_list_can_be_set() {
    let mut editor = TestEditor::new(World::default());
    for (name, _) in RULES {
        editor.run([Command::SetRule(name.into())]);
        assert_eq!(editor.message(), None, "{name}");
    }
}
