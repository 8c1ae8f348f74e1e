use life_application::fixtures::size;
use life_domain::Topology;

use super::*;

fn window(width: f32, height: f32, pixels_per_point: f32) -> Command {
    Command::Resize {
        size: Point::new(width, height),
        screen: ScreenKind::Window { pixels_per_point },
    }
}

#[test]
fn a_small_pattern_is_fitted_as_large_on_a_fine_screen() {
    let mut editor = TestEditor::new(glider());
    editor.run([window(1600.0, 1200.0, 2.0)]);
    assert_eq!(editor.camera.scale_text(), "1:32");
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_however_far_from_the_origin() {
    let mut editor = TestEditor::new(glider());
    editor.run([go_to("1e40"), Command::Fit]);
    let about = Point::new(100.5, 50.5);
    let cell = editor.camera.cell_at(about);
    for by in [0.3, 1.2, -2.6, 0.7] {
        editor.run([Command::Zoom { by, about }]);
        assert_eq!(editor.camera.cell_at(about), cell);
    }
    editor.keys("]");
    assert_eq!(editor.camera.scale_text(), "1:16");
}

#[test]
fn fit_shows_two_lone_cells_a_trillion_apart() {
    let mut editor = TestEditor::new(World::of(at("#", 0, 0).union(&at("#", 1 << 40, 0))));
    editor.run([window(300.0, 200.0, 1.0)]);
    assert_eq!(editor.camera.scale_text(), "2^32:1");
    let shades = editor.camera.picture(&editor.cells()).tiles.shades;
    assert_eq!(shades.iter().filter(|&&shade| shade > 0).count(), 2);
}

#[test]
fn a_picture_has_each_cell_where_the_camera_says() {
    let screen = ScreenKind::Window { pixels_per_point: 1.0 };
    let camera =
        Camera::fitting(&rectangle(0, 0, 3, 3), Point::new(100.0, 70.0), screen, <_>::default());
    let Picture { tiles, placement, .. } = camera.picture(&glider().pattern);
    assert_eq!((placement.corner.into(), placement.side), (Point::new(-6.0, -5.0), 16.0));
    assert_eq!(camera.point_of(&Position::new(1, 0)), Point::new(42.0, 11.0));
    assert_eq!(tiles.shades.iter().position(|&shade| shade > 0), Some(tiles.width + 3));
}

#[test]
fn a_terminal_sees_whole_cells() {
    let mut editor = TestEditor::new(glider());
    editor.run([Command::Resize { size: Point::new(162.0, 88.0), screen: ScreenKind::Terminal }]);
    for scale in ["1:4", "1:2", "1:1", "2:1"] {
        assert_eq!(editor.camera.scale_text(), scale);
        assert_eq!(
            editor.camera.picture(&editor.cells()).placement.corner.map(|it| it == 0.0),
            [true; 2]
        );
        editor.keys("[");
    }
}

#[test]
fn following_keeps_a_spaceship_in_the_middle_until_a_pan() {
    let mut editor = TestEditor::new(glider());
    editor.keys("F");
    editor.run([go_to("4000")]);
    assert_eq!(editor.camera.cell_at(editor.camera.middle()), Position::new(1001, 1001));
    editor.run([Direction::Right, Direction::Up].map(Command::Scroll));
    assert_eq!(editor.camera.cell_at(editor.camera.middle()), Position::new(1005, 997));
    assert!(!editor.is_following);
}

#[test]
fn a_grid_fills_the_window_and_holds_still_when_followed() {
    let mut editor = TestEditor::new(glider());
    editor.run([window(690.0, 660.0, 1.0), Command::SetGrid(Topology::torus(size(100, 60)))]);
    assert_eq!(editor.camera.scale_text(), "1:6");
    let fitted = editor.camera.clone();
    editor.run([Command::ToggleFollow, go_to("80")]);
    assert_eq!(editor.camera, fitted);
}

#[test]
fn following_zooms_out_as_a_pattern_grows() {
    let mut editor = TestEditor::drawn(".## ##. .#.");
    editor.run([Command::ToggleFollow, go_to("5000")]);
    assert!(editor.camera.visible().contains(&editor.cells().bounds().unwrap()));
}

#[test]
fn the_view_keeps_up_with_a_nudged_pointer() {
    let mut editor = TestEditor::new(World::default());
    editor.run(vec![Command::Nudge(Direction::Left); 50]);
    editor.run([Command::Nudge(Direction::Down)]);
    assert_eq!(editor.pointer.cell.as_ref(), Some(&Position::new(-50, 1)));
    assert!(editor.camera.visible().contains(&rectangle(-50, 1, 1, 1)));
}

#[test]
fn looking_around_keeps_the_message_and_the_stamp() {
    let mut editor = TestEditor::new(glider());
    let stamp = editor.cells_id();
    editor.run([Command::Undo, Command::Pan(Point::new(5.0, 5.0))]);
    assert!(editor.message().is_some() && editor.cells_id() == stamp);
    editor.keys(" ");
    assert!(editor.message().is_none() && editor.cells_id() != stamp);
}

#[test]
fn restart_brings_a_pattern_back_into_view_and_otherwise_leaves_the_view_alone() {
    let mut editor = TestEditor::new(glider());
    let home = editor.camera.clone();
    editor.run([go_to("1000")]);
    assert!(editor.is_out_of_view());
    editor.keys("f0");
    assert_eq!((&editor.camera, editor.is_out_of_view()), (&home, false));
    editor.keys(" [0");
    assert_eq!(editor.camera.scale_text(), "1:8");
}

#[test]
fn a_new_start_is_not_left_as_a_speck() {
    for start in [Command::Restart, Command::Clear, Command::Randomize] {
        let mut editor = TestEditor::new(glider());
        editor.keys(&format!(" {}", "[".repeat(30)));
        editor.run([start]);
        assert!(editor.camera.scale() <= 3, "{}", editor.camera.scale_text());
    }
}

#[test]
fn clear_leaves_cells_that_can_be_drawn_in() {
    for (grid, keys) in [("Life", "[[[["), ("Life", "[["), ("Life:T600,400", "")] {
        let mut editor = TestEditor::new(glider());
        editor.run([Command::SetRule(grid.into()), Command::SetTool(Tool::Pan)]);
        editor.keys(keys);
        editor.run([Command::Clear]);
        assert_eq!(
            (editor.camera.scale_text().as_str(), editor.tool),
            ("1:16", Tool::Draw),
            "{grid}"
        );
    }
}

/// A closure can be neither compared nor printed.
#[test]
fn commands_and_frames_are_plain_data() {
    fn sent<T: Clone + std::fmt::Debug + PartialEq + Send + 'static>(data: &T) -> T {
        let data = data.clone();
        std::thread::spawn(move || data).join().unwrap()
    }
    let mut editor = TestEditor::new(glider());
    let before = editor.frame();
    editor.run([sent(&Command::SelectAll)]);
    let after = sent(&editor.frame());
    assert!(Arc::ptr_eq(&before.cells, &after.cells));
    assert_eq!(after, Frame { selection: Some(rectangle(0, 0, 3, 3)), ..before });
}
