use super::*;

const BLOCK: &str = "2o$2o!";

fn holding(world: World, rle: &str, cell: (i64, i64)) -> TestEditor {
    let mut editor = TestEditor::new(world);
    editor.point_at_cell(cell);
    editor.run([Command::Paste(rle.into())]);
    editor.await_previews();
    editor
}

#[test]
fn the_ghost_is_the_world_that_putting_down_leads_to() {
    for cell in [(8, 8), (9, 8), (-9, 9)] {
        let mut editor = holding(glider(), BLOCK, cell);
        let ghost = editor.ghost().cloned();
        editor.run([Command::PutDown, go_to("120")]);
        assert_eq!((ghost, editor.ghost()), (Some(editor.cells()), None));
    }
}

#[test]
fn the_preview_names_what_is_left_and_follows_the_pointer() {
    let mut editor = holding(glider(), BLOCK, (-9, 9));
    assert!(
        editor
            .ghost_remains()
            .is_some_and(|it| it.contains("1 x block") && it.contains("1 x glider"))
    );
    editor.point_at_cell((8, 8));
    assert_eq!(editor.ghost_remains(), None);
    editor.await_previews();
    assert!(editor.ghost_remains().is_some_and(|it| !it.contains("1 x glider")));
    editor.keys("{{{{{");
    assert_eq!(editor.ghost(), None);
}

#[test]
fn in_a_large_world_the_ghost_is_exact_as_far_as_the_paste_reaches() {
    let blocks = (1..300).fold(glider().pattern, |cells, i| cells.union(&at("## ##", 100 * i, 0)));
    let mut editor = holding(World::of(blocks), BLOCK, (-9, 9));
    assert_eq!(editor.ghost_remains(), Some("13 cells within its reach"));
    let (ghost, reach) =
        (editor.ghost().cloned(), editor.held_piece().unwrap().frame.grown(&120u8.into()));
    editor.run([Command::PutDown, go_to("120")]);
    assert_eq!(ghost, Some(editor.cells().cropped(&reach)));
}

#[test]
fn the_object_at_the_pointer_is_named() {
    for (cells, name) in [
        (".#. ..# ###", Some("glider: spaceship, period 4, c/4 diagonal, heading south-east")),
        ("##...## ##...##", Some("block: still life")),
        ("##.#....#.## .#.#....#.#.", None),
        ("..#....#.. ##.####.## ..#....#..", Some("pentadecathlon: oscillator, period 15")),
        (".....###", None),
    ] {
        let mut editor = TestEditor::drawn(cells);
        editor.point_at_cell((1, 0));
        editor.await_previews();
        assert_eq!(editor.object_at_pointer().map(|it| it.description.as_str()), name);
    }
}

#[test]
fn cells_without_a_name_can_be_selected_as_an_object() {
    let mut editor = TestEditor::drawn("##.#....#.## .#.#....#.#.");
    editor.point_at_cell((1, 0));
    editor.run([Command::SelectObject]);
    assert_eq!(editor.selection().cloned(), at("##.# .#.#", 0, 0).bounds());
}

#[test]
fn trails_and_ages_move_with_the_view() {
    let tints = |editor: &mut TestEditor| {
        let picture = editor.picture();
        let tints = picture.tints.iter().zip(&picture.tiles.shades).filter(|(tint, _)| **tint > 0);
        tints.map(|(&tint, &shade)| (tint, shade > 0)).collect::<Vec<_>>()
    };
    let (alive, trail, born) = ((255, true), (249, false), (1, true));
    for (keys, expected) in
        [("t", vec![alive, trail, alive, trail, alive]), ("tt", vec![born, (2, true), born])]
    {
        let mut editor = TestEditor::drawn("###");
        editor.keys(keys);
        editor.picture();
        editor.run([Command::Step, Command::Scroll(Direction::Left)]);
        assert_eq!(tints(&mut editor), expected);
    }
}

#[test]
fn ash_that_has_settled_is_named_piece_by_piece() {
    let editor = holding(World::of(at("## ##", 20, 0)), "b2o$o2bo$b2o!", (0, 0));
    let remains = editor.ghost_remains().unwrap();
    assert!(remains.contains("1 x beehive") && remains.contains("1 x block"), "{remains}");
    let honey_farm = holding(World::default(), "7o!", (0, 0));
    assert_eq!(honey_farm.ghost_remains(), Some("4 x beehive"));
}
