use super::*;

#[test]
fn a_drag_paints_and_erases_and_is_undone() {
    let mut user = User::at("");
    user.stroke((0, 0), (4, 0));
    user.stroke((1, 0), (2, 0));
    assert_eq!(user.cells(), Pattern::drawn("#..##"));
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.cells(), Pattern::drawn("#####"));
    user.press(Modifiers::COMMAND, Key::Y);
    user.types("e");
    user.stroke((2, 0), (3, 0));
    assert_eq!(user.cells(), Pattern::drawn("#...#"));
    assert!(user.requests.contains(&ViewportCommand::Title("Untitled* - life".into())));
}

#[test]
fn a_click_on_a_control_or_out_of_a_menu_paints_nothing() {
    let mut user = User::at(GLIDER);
    user.types("i");
    user.click("OK");
    user.choose("Edit", "Select all");
    user.click("File");
    user.stroke((9, 9), (9, 9));
    user.click("Help");
    user.click("Close");
    assert_eq!(user.cells(), Pattern::drawn(GLIDER));
}

#[test]
fn the_right_button_and_the_pan_tool_drag_the_view() {
    let mut user = User::at(GLIDER);
    for (tool, button) in [("d", PointerButton::Secondary), ("p", PointerButton::Primary)] {
        user.types(tool);
        let from = user.place_of((0, 0));
        user.drag(button, from, from + vec2(50.0, -30.0));
        assert_eq!(user.place_of((0, 0)), from + vec2(50.0, -30.0));
    }
    assert_eq!(user.cells(), Pattern::drawn(GLIDER));
}

#[test]
fn zooming_is_about_the_pointer() {
    let mut user = User::at(GLIDER);
    let place = user.place_of((15, -9));
    user.send([Event::PointerMoved(place), Event::Zoom(0.03)]);
    assert!(user.place_of((15, -9)).distance(place) < 1.0);
    assert!(user.sees("Scale 4:1") && user.sees("zoom in with the wheel to draw"));
}

#[test]
fn a_fine_screen_is_sampled_and_pointed_at_in_pixels() {
    let mut user = User::at("");
    user.harness.set_pixels_per_point(2.0);
    user.settle();
    let pixels = user.window().canvas.area.rect.center() - user.window().canvas.area.rect.min;
    let middle = user.editor().camera.middle();
    assert!((vec2(middle.x, middle.y) - pixels * 2.0).length() < 2.0);
    let from = user.window().canvas.area.rect.center();
    user.drag(PointerButton::Primary, from, from + vec2(32.0, 0.0));
    assert_eq!(user.cells(), Pattern::drawn("###"));
    user.drag(PointerButton::Secondary, from, from + vec2(0.0, 48.0));
    user.drag(PointerButton::Primary, from, from);
    assert!(user.cells().cell(&Position::new(0, -3)).is_alive());
}

#[test]
fn the_clipboard_carries_rle_both_ways() {
    let mut user = User::at(GLIDER);
    user.click("Select");
    user.stroke((-1, -1), (3, 4));
    assert!(user.sees("5 × 6 selected"));
    user.send([Event::Cut]);
    assert_eq!((user.clipboard.as_str(), user.cells()), (GLIDER_RLE, Pattern::default()));

    user.send([Event::Paste(GLIDER_RLE.into()), Event::Text("m".into())]);
    assert!(user.sees("Click to place") && user.cells().is_empty());
    user.stroke((11, 6), (11, 6));
    assert_eq!(user.cells(), Pattern::drawn(".#. #.. ###").translated(&Position::new(10, 5)));

    user.press(Modifiers::COMMAND, Key::A);
    user.send([Event::Copy]);
    user.press(Modifiers::NONE, Key::Delete);
    assert!(user.clipboard.ends_with("bo$o$3o!\n") && user.cells().is_empty());
}

#[test]
fn a_notch_of_any_wheel_zooms_by_the_same_step() {
    use egui::MouseWheelUnit::{Line, Point};
    for (unit, notch) in [(Line, 1.0), (Line, 3.0), (Point, 100.0), (Point, 120.0)] {
        let mut user = User::at(GLIDER);
        let (delta, modifiers, phase) = (vec2(0.0, notch), Modifiers::NONE, egui::TouchPhase::Move);
        let source = egui::MouseWheelSource::Unknown;
        let wheel = Event::MouseWheel { unit, delta, modifiers, phase, source };
        user.send([Event::PointerMoved(user.place_of((0, 0))), wheel.clone(), wheel]);
        assert!(user.sees("Scale 1:32"), "{unit:?} {notch}");
    }
}

#[test]
fn the_pointers_place_shows_beside_the_size_of_the_selection() {
    let mut user = User::at(GLIDER);
    user.press(Modifiers::COMMAND, Key::A);
    user.send([Event::PointerMoved(user.place_of((7, 4)))]);
    assert!(user.sees("3 × 3 selected") && user.sees("x 7  y 4"));
}
