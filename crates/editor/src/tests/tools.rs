//! Straight lines, filling, picking a state, clearing outside, and cells in their own shapes.

use life_domain::Cell;
use life_domain::picture::Tiling;

use super::*;

#[test]
fn a_line_runs_from_the_press_to_where_the_pointer_ends_and_is_one_edit() {
    let mut editor = TestEditor::drawn("#");
    editor.point_at_cell((2, 0));
    editor.run([Command::PressForLine]);
    for cell in [(2, 4), (0, 3), (5, 0)] {
        editor.point_at_cell(cell);
    }
    editor.run([Command::Release]);
    assert_eq!(editor.cells(), at("#.####", 0, 0));
    editor.run([Command::Undo]);
    assert_eq!(editor.cells(), at("#", 0, 0));
}

#[test]
fn a_fill_goes_through_the_sides_that_the_rules_cells_have() {
    let ring = ".### #..# #..# ###.";
    for (rule, is_closed) in [("B3/S23", true), ("B2/S34H", false)] {
        let mut editor = TestEditor::new(in_rule(rule, ring));
        editor.select((0, 0), (3, 3));
        editor.point_at_cell((1, 1));
        editor.keys("#");
        let filled = if is_closed { ".### #### #### ###." } else { "#### #### #### ####" };
        assert_eq!(editor.cells(), at(filled, 0, 0), "{rule}");
    }
    let mut editor = TestEditor::drawn("##.#");
    editor.point_at_cell((0, 0));
    editor.keys("#");
    assert_eq!(editor.cells(), at("#", 3, 0));
}

#[test]
fn a_state_is_picked_and_what_is_not_selected_is_cleared() {
    let mut editor = TestEditor::new(in_rule("WireWorld", "1.3"));
    editor.point_at_cell((2, 0));
    editor.keys("P");
    assert_eq!((editor.drawing_state(), editor.tool), (Cell(3), Tool::Draw));
    editor.point_at_cell((1, 0));
    editor.keys("P");
    assert_eq!(editor.tool, Tool::Erase);
    editor.assert_refuses(Command::DeleteOutside, "select");
    editor.select((1, 0), (2, 0));
    editor.keys("O");
    assert_eq!(editor.cells(), at("3", 2, 0));
}

#[test]
fn the_pointer_is_on_the_cell_that_is_drawn_under_it() {
    for (rule, tiling) in
        [("B2/S34H", Tiling::Hexagons), ("B456/S34L", Tiling::Triangles { is_odd: false })]
    {
        let mut editor = TestEditor::new(in_rule(rule, "#.# .## #.."));
        let frame = editor.frame();
        let Picture { tiles, placement, .. } = &*frame.cells;
        assert_eq!(frame.camera.tiling(), tiling);
        for pixel in (0..2400u16)
            .map(|it| [230.3 + f32::from(it % 60) * 3.0, 170.7 + f32::from(it / 60) * 3.0])
        {
            let is_drawn = tiles.shades[placement.index_at(pixel, tiles.width).unwrap()] > 0;
            assert_eq!(
                editor.cells().cell(&frame.camera.cell_at(pixel.into())).is_alive(),
                is_drawn
            );
        }
        editor.run([Command::Prefer(Preference::OnlySquares(true))]);
        assert_eq!(editor.frame().camera.tiling(), Tiling::Squares);
    }
}
