use life_application::open::OpenRequest;

use super::*;

/// It has no symmetry, and keeps changing for a while.
const TRIANGLES: &str = "#####.# .##.### ###.##. .####..";

fn hexagons() -> World {
    let rle = "x = 5, y = 5, rule = B2/S34H\nbo$o2bo2$bo2bo$3bo!";
    OpenRequest::default().open_bytes("", rle.as_bytes()).unwrap().document.world
}

fn triangles() -> World {
    in_rule("R1,C2,S3-5,B4-6,NL", TRIANGLES)
}

/// The populations of the next generations, which no true turn or move changes.
fn future(mut editor: TestEditor) -> Vec<String> {
    editor.run([Command::PutDown]);
    let step = |_| {
        editor.keys(" ");
        editor.population_text()
    };
    (0..8).map(step).collect()
}

#[test]
fn a_turned_hexagonal_oscillator_is_still_an_oscillator() {
    for keys in [">", "<", "m", "M", ">>m"] {
        let mut editor = TestEditor::new(hexagons());
        editor.keys(&format!("{keys}i"));
        editor.assert_says("oscillator");
    }
}

#[test]
fn no_turn_changes_the_future() {
    for world in [hexagons(), triangles()] {
        let expected = future(TestEditor::new(world.clone()));
        let holds = [Command::Deselect, Command::SelectAll];
        for (hold, keys) in
            holds.iter().flat_map(|it| [">", "<", "m", "M", ">>>", "<m"].map(|keys| (it, keys)))
        {
            let mut editor = TestEditor::new(world.clone());
            editor.run([hold.clone()]);
            editor.keys(keys);
            assert_eq!(future(editor), expected, "{} {keys}", world.rule);
        }
    }
}

#[test]
fn a_selection_comes_back_to_its_place_after_six_turns() {
    for world in [hexagons(), triangles()] {
        let mut editor = TestEditor::new(world.clone());
        editor.select((-2, -1), (9, 5));
        editor.run([Command::Turn(Turn::Clockwise), Command::Move(Direction::Right)]);
        editor.keys(">>>mm>>");
        editor.run([Command::Move(Direction::Left), Command::PutDown]);
        assert_eq!(*editor.world(), world);
    }
}

#[test]
fn triangles_keep_pointing_their_way_when_they_are_moved_or_pasted() {
    let expected = future(TestEditor::new(triangles()));
    assert_ne!(future(TestEditor::new(triangles().with_pattern(at(TRIANGLES, 1, 0)))), expected);
    for (direction, cell) in
        [(Direction::Left, (3, 1)), (Direction::Up, (3, 2)), (Direction::Down, (4, 2))]
    {
        let mut moved = TestEditor::new(triangles());
        moved.run([Command::SelectAll, Command::Move(direction)]);
        assert_ne!(moved.on_show(), triangles().pattern);
        assert_eq!(future(moved), expected);

        let mut dragged = TestEditor::new(triangles());
        dragged.run([Command::SelectAll]);
        dragged.drag(&[(1, 1), cell]);
        assert_eq!(future(dragged), expected);
    }
    for (x, cell) in [(0, (0, 0)), (0, (0, 1)), (1, (0, 0)), (1, (1, 0))] {
        let world = triangles().with_pattern(at(TRIANGLES, x, 0));
        let mut editor = TestEditor::new(world.clone());
        editor.run([Command::SelectAll, Command::Cut]);
        let text = editor.clipboard.text.take().unwrap();
        editor.point_at_cell(cell);
        editor.run([Command::Paste(text)]);
        assert_eq!(future(editor), future(TestEditor::new(world)));
    }
}
