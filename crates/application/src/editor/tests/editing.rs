use life_domain::Topology;
use life_domain::rule::RuleSpec;

use super::*;
use crate::fixtures::size;
use crate::ports::Loaded;

/// Its clipboard is a picture of cells, with a rule after a semicolon if wanted.
fn with_clipboard(world: World) -> Desk {
    let mut text = MockPatternText::new();
    text.expect_rle().returning(|document| Ok(format!("{:?}", document.world.pattern)));
    text.expect_parse().returning(|_, text, _| {
        let (picture, rule) = text.split_once(';').unwrap_or((text, "Life"));
        let rule = rule.parse::<RuleSpec>().map_err(|_| "error: not a\u{1b} pattern\n")?.rule;
        let document = Document::of(World { rule, ..World::of(Pattern::drawn(picture)) });
        Ok(Loaded { document, ..Loaded::default() })
    });
    Desk::with(world, Mocks { text, ..Mocks::default() })
}

fn torus(columns: u64, rows: u64) -> World {
    World { topology: Topology::torus(size(columns, rows)), ..World::default() }
}

#[test]
fn a_stroke_has_no_gaps_and_is_undone_as_one() {
    let mut desk = Desk::new(World::default());
    desk.drag(&[(0, 0), (3, 0), (5, 2)]);
    let stroke = Pattern::drawn("####.. ....#. .....#");
    assert_eq!(desk.cells(), stroke);
    desk.run([Command::Undo]);
    assert!(desk.cells().is_empty() && !desk.can_undo() && desk.can_redo());
    desk.assert_refuses(Command::Undo, "nothing to undo");
    desk.run([Command::Redo]);
    assert_eq!(desk.cells(), stroke);
    desk.assert_refuses(Command::Redo, "nothing to redo");
}

#[test]
fn a_stroke_erases_from_a_live_cell_or_with_the_eraser() {
    let mut desk = Desk::drawn("##.## #####");
    desk.drag(&[(0, 0), (3, 0)]);
    desk.run([Command::SetTool(Tool::Erase)]);
    desk.drag(&[(-2, 1), (1, 1)]);
    assert_eq!(desk.cells(), Pattern::drawn("....# ..###"));
}

#[test]
fn nothing_is_drawn_off_the_grid_or_too_small_to_see() {
    let mut desk = Desk::new(torus(4, 4));
    desk.drag(&[(-9, 0), (9, 0)]);
    assert_eq!(desk.cells(), at("####", -2, 0));
    desk.keys("[[[[[");
    assert!(desk.drag_pans());
    desk.assert_refuses(Command::Press, "zoom in");
}

#[test]
fn undo_forgets_the_oldest_edits_when_memory_is_short() {
    let options = Options { max_memory: 64 << 10, ..Options::default() };
    let mut desk = Desk::with(World::default(), Mocks { options, ..Mocks::default() });
    for x in 0..15 {
        desk.drag(&[(x, 0)]);
    }
    while desk.can_undo() {
        desk.run([Command::Undo]);
    }
    assert!((1..14).contains(&desk.population_text().parse::<u8>().unwrap()));
}

#[test]
fn cut_copies_and_erases_only_the_selection() {
    let mut desk = with_clipboard(glider());
    desk.assert_refuses(Command::Cut, "select");
    desk.assert_refuses(Command::Delete, "select");
    desk.select((2, 2), (-1, 2));
    assert_eq!(desk.selection(), Some(&rectangle(-1, 2, 4, 1)));
    desk.run([Command::Cut]);
    assert_eq!(desk.take_copied(), Some(format!("{:?}", Pattern::drawn("###"))));
    assert_eq!(desk.cells(), Pattern::drawn(".#. ..#"));
    desk.assert_refuses(Command::Copy, "no live cells");
    desk.run([Command::Cancel]);
    assert_eq!(desk.selection(), None);
}

#[test]
fn what_is_too_large_to_copy_is_not_cut() {
    let mut desk = Desk::new(World::of(Pattern::filled(&rectangle(0, 0, 1 << 20, 1 << 20))));
    desk.run([Command::SelectAll]);
    desk.assert_refuses(Command::Cut, "too large for the clipboard");
    desk.assert_refuses(Command::Randomize, "too large to randomize");
}

#[test]
fn a_paste_floats_and_turns_until_it_is_placed() {
    let mut desk = with_clipboard(World::default());
    desk.run([Command::Paste("### #..".into())]);
    desk.keys(">");
    desk.point_at_cell((5, 5));
    let turned = at("## .# .#", 4, 4);
    assert_eq!(desk.paste_preview().unwrap().pattern, turned);
    assert!(desk.cells().is_empty());
    desk.run([Command::Press, Command::Release]);
    assert_eq!((desk.cells(), desk.paste_preview()), (turned, None));
}

#[test]
fn a_paste_that_is_faulty_or_off_the_grid_changes_nothing() {
    let mut desk = with_clipboard(torus(4, 4));
    desk.run([Command::Paste(";?".into())]);
    assert_eq!(desk.message().unwrap().text, "not a  pattern");
    desk.assert_refuses(Command::Paste("...".into()), "no live cells");
    desk.run([Command::Paste("#####".into())]);
    desk.assert_refuses(Command::Press, "off the grid");
    desk.run([Command::Cancel]);
    assert_eq!(desk.paste_preview(), None);
}

#[test]
fn a_pasted_rule_is_taken_only_by_an_empty_world() {
    for (world, rule, says) in
        [(World::default(), "B36/S23", "is now B36/S23"), (glider(), "B3/S23", "made for")]
    {
        let mut desk = with_clipboard(world);
        desk.run([Command::Paste("#;HighLife".into())]);
        assert_eq!(desk.world().rule_text(), rule);
        desk.assert_says(says);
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
        let mut desk = Desk::drawn(start);
        desk.select((0, 0), (5, 3));
        desk.keys(keys);
        assert_eq!(desk.cells(), expected, "{keys}");
    }
}

#[test]
fn without_a_selection_everything_turns_and_comes_back() {
    let mut desk = Desk::drawn("### #..");
    desk.keys(">>>>><");
    assert_eq!((desk.cells(), desk.selection()), (Pattern::drawn("### #.."), None));
    desk.run([Command::Clear]);
    desk.assert_refuses(Command::Turn(Turn::Clockwise), "no live cells");
}

#[test]
fn randomize_fills_the_selection_or_else_the_grid_or_else_the_view() {
    let mut desk = Desk::new(torus(6, 4));
    desk.run([Command::SetDensity(1.0), Command::Step]);
    desk.select((1, 1), (9, 9));
    desk.keys("r");
    assert_eq!(desk.cells(), at("##", 1, 1));
    desk.select((8, 8), (9, 9));
    desk.assert_refuses(Command::Randomize, "off the grid");
    desk.run([Command::Cancel, Command::Randomize]);
    assert_eq!((desk.population_text(), desk.generation_text()), ("24".into(), "0".into()));

    desk.run([Command::SetGrid(Topology::Plane), Command::SetDensity(0.5), Command::Randomize]);
    let soup = desk.cells().bounds().unwrap();
    assert!(desk.camera().visible().contains(&soup) && soup.width > 20u8.into());
}

#[test]
fn the_rule_and_the_grid_change_unless_the_cells_would_not_fit() {
    let mut desk = Desk::new(glider());
    assert_eq!(desk.grid_size(), Some(size(100, 60)));
    desk.run([Command::SetRule("highlife:T10,8".into()), Command::SetRule("Seeds".into())]);
    assert_eq!(desk.world().rule_text(), "B2/S:T10,8");
    assert_eq!(desk.surface(), size(10, 8).centred());
    desk.assert_refuses(Command::SetGrid(Topology::bounded(size(2, 2))), "needs 3 columns");
    desk.assert_refuses(Command::SetRule("B9".into()), "not a rule");
    desk.run([Command::Undo, Command::Undo]);
    assert_eq!(*desk.world(), glider());
}

#[test]
fn identify_looks_at_the_selection_or_else_at_everything() {
    let mut desk = Desk::new(World::of(glider().pattern.union(&at("###", -9, 0))));
    desk.select((-10, -1), (-5, 1));
    desk.keys("i");
    desk.assert_says("blinker");
    desk.run([Command::Delete, Command::Cancel, Command::Identify]);
    desk.assert_says("c/4");
}

#[test]
fn an_edit_calls_off_the_identification_of_what_was_there() {
    let mut desk = Desk::new(glider());
    desk.apply(Command::Identify);
    desk.run([Command::Clear]);
    assert_eq!(desk.message(), None);
}
