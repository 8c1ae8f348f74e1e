use eframe::egui::Role;

use super::*;

impl User {
    fn fill_in(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.enter(text);
    }

    fn slide_to_the_end(&mut self, label: &str) {
        let rail = self.harness.get_by_role_and_label(Role::Slider, label).rect();
        self.harness.drag_at(rail.center());
        self.harness.hover_at(rail.right_center());
        self.harness.drop_at(rail.right_center());
        self.settle();
    }
}

#[test]
fn the_buttons_step_run_pause_and_restart() {
    let mut user = User::at(GLIDER);
    for button in ["Step", "Step", "Step back"] {
        user.click(button);
    }
    assert_eq!(user.editor().generation.to_string(), "1");
    user.click("Start");
    user.wait_until(|user| user.editor().generation > 2u8.into());
    user.click("Pause");
    assert!(!user.editor().is_running && user.sees("from 0"));
    user.click("Restart");
    assert_eq!(user.world, World::of(Pattern::drawn(GLIDER)));
}

#[test]
fn a_paused_window_asks_for_no_more_frames() {
    let mut user = User::at(GLIDER);
    user.types(" ");
    user.wait_until(|user| !user.harness.ctx.has_requested_repaint());
    assert_eq!(user.editor().generation.to_string(), "1");
}

#[test]
fn the_sliders_set_the_speed_and_the_density() {
    let mut user = User::at("");
    user.slide_to_the_end("Speed");
    assert!(user.sees("up to 1.106e21 gen/s"));
    user.slide_to_the_end("Density");
    user.click("Torus");
    user.click("Randomize");
    assert!(user.sees("100%") && user.sees("6,000"));
    user.click("Clear");
    assert!(user.cells().is_empty());
}

#[test]
fn an_instant_click_on_a_rail_moves_the_slider() {
    let mut user = User::at("");
    for (slider, text) in [("Speed", "1 gen/s"), ("Density", "0%")] {
        let rail = user.harness.get_by_role_and_label(Role::Slider, slider).rect();
        let start = rail.left_center() + vec2(1.0, 0.0);
        user.drag(PointerButton::Primary, start, start);
        assert!(user.harness.query_by_label(text).is_some(), "{slider}");
    }
}

#[test]
fn clicks_in_one_slow_frame_all_count() {
    let mut user = User::at(GLIDER);
    let (pos, modifiers) = (user.harness.get_by_label("Step").rect().center(), Modifiers::NONE);
    let button = PointerButton::Primary;
    let click =
        [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    user.send([Event::PointerMoved(pos)].into_iter().chain(click.into_iter().cycle().take(6)));
    assert_eq!(user.editor().generation.to_string(), "3");
}

#[test]
fn the_rule_and_the_grid_are_set_in_the_window() {
    let mut user = User::at(GLIDER);
    user.fill_in("Rule", "HighLife");
    user.click("Dead edges");
    user.fill_in("Width", "40");
    assert_eq!(user.editor().rule_text(), "B36/S23:P40,60");
    user.fill_in("Height", "2");
    assert!(user.sees("the pattern needs 3 columns"));
    user.click("Plane");
    user.fill_in("Rule", "B9");
    assert!(user.sees("is not a rule") && !user.editor().is_running);
    user.click("OK");
    assert!(!user.sees("is not a rule"));
    assert_eq!(user.editor().rule_text(), "B36/S23");
}

#[test]
fn a_side_that_no_grid_can_have_is_refused_with_the_reason() {
    let mut user = User::at("");
    user.click("Torus");
    for (side, text, refusal) in [
        ("Width", "0", "is not a width: it must be at least 1"),
        ("Height", "3e9", "is not a height: it must be at most 2000000000"),
        ("Width", "wide", "is not a width: write a whole number"),
    ] {
        user.fill_in(side, text);
        assert!(user.sees(refusal), "{text}");
        assert_eq!(user.editor().rule_text(), "B3/S23:T100,60");
    }
    user.fill_in("Height", "1,000");
    assert_eq!(user.editor().rule_text(), "B3/S23:T100,1000");
}

#[test]
fn a_click_that_leaves_the_rule_field_does_its_own_work_too() {
    let mut user = User::at(GLIDER);
    user.harness.get_by_role_and_label(Role::TextInput, "Rule").focus();
    user.press(Modifiers::NONE, Key::End);
    user.types(":K40*,30");
    user.click("Step");
    assert_eq!(user.editor().rule_text(), "B3/S23:K40*,30");
    assert_eq!(user.editor().generation.to_string(), "1");
    assert!(user.sees("Grid :K40*,30"));
}

#[test]
fn g_goes_to_a_generation_and_follow_keeps_up() {
    let mut user = User::at(GLIDER);
    user.click("Follow");
    user.send(["g", "1", "0", "^"].map(|key| Event::Text(key.into())));
    user.enter("12");
    assert!(user.sees("1,000,000,000,000"));
    assert!(user.editor().camera.visible().contains(&user.cells().bounds().unwrap()));
}

#[test]
fn a_jump_that_never_ends_can_be_stopped() {
    let mut user = User::at("");
    user.fill_in("Rule", "B34/S34:T101,103");
    user.types("r");
    user.types("g");
    user.types("1e30");
    user.harness.key_press(Key::Enter);
    user.wait_until(|user| user.sees("Going to generation"));
    user.click("Stop");
    assert!(!user.editor().is_busy);
}

#[test]
fn gollys_keys_work() {
    let mut user = User::at(GLIDER);
    user.types("+[ ");
    assert!(user.sees("20 gen/s") && user.sees("Scale 1:8"));
    user.press(Modifiers::NONE, Key::Backspace);
    assert_eq!(user.editor().generation.to_string(), "0");
    let home = user.place_of((0, 0));
    for (key, across, down) in [
        (Key::ArrowLeft, true, false),
        (Key::ArrowUp, true, true),
        (Key::ArrowRight, false, true),
        (Key::ArrowDown, false, false),
    ] {
        user.press(Modifiers::NONE, key);
        let place = user.place_of((0, 0));
        assert_eq!((place.x > home.x, place.y > home.y), (across, down));
    }
    user.types("i");
    assert!(user.sees("c/4"));
    user.press(Modifiers::NONE, Key::Enter);
    assert!(user.editor().is_running);
}

#[test]
fn help_holds_the_keys_back_until_it_is_closed() {
    let mut user = User::at(GLIDER);
    user.types("?");
    user.types("l");
    assert!(user.sees("run or pause") && user.editor().settings.grid_lines);
    user.press(Modifiers::NONE, Key::Escape);
    user.types("l");
    assert!(!user.sees("run or pause") && !user.editor().settings.grid_lines);
}

#[test]
fn enter_closes_the_help_and_agrees_to_save() {
    let mut user = User::at(GLIDER);
    user.types("h");
    user.press(Modifiers::NONE, Key::Enter);
    assert!(!user.sees("run or pause") && !user.editor().is_running);
    user.types("m");
    user.click("Exit");
    user.press(Modifiers::NONE, Key::Enter);
    assert!(user.sees("Save the pattern") && !user.editor().is_over());
}

#[test]
fn enter_in_the_open_dialog_does_not_also_answer_the_question_that_follows() {
    let mut user = User::at(GLIDER);
    user.types("m");
    user.press(Modifiers::COMMAND, Key::O);
    user.enter("other.rle");
    assert!(user.sees("Save your edits?"));
}

#[test]
fn the_menus_turn_zoom_and_undo() {
    let mut user = User::at("###");
    user.choose("Edit", "Rotate clockwise");
    assert_eq!(user.cells().at_origin(), Pattern::drawn("# # #"));
    user.choose("Edit", "Undo");
    assert_eq!(user.cells(), Pattern::drawn("###"));
    user.choose("View", "Zoom in");
    assert!(user.sees("Scale 1:32"));
    user.choose("Edit", "Paste");
    assert!(user.requests.contains(&ViewportCommand::RequestPaste));
}

#[test]
fn a_field_keeps_esc_to_itself_but_not_ctrl_o() {
    let mut user = User::at(GLIDER);
    user.press(Modifiers::COMMAND, Key::A);
    user.types("g");
    user.press(Modifiers::NONE, Key::Escape);
    assert!(user.editor().selection.is_some());
    user.types("g");
    user.press(Modifiers::COMMAND, Key::O);
    assert!(user.sees("Open a pattern"));
}

#[test]
fn the_last_line_says_when_the_pattern_has_left_the_view() {
    let mut user = User::at(GLIDER);
    user.fill_in("Go to", "1000");
    assert!(user.sees("out of view"));
    user.click("Fit");
    assert!(!user.sees("out of view"));
}

#[test]
fn a_rule_with_more_states_has_a_palette_of_them() {
    let mut user = User::at("");
    assert!(!user.sees("Drawing"));
    user.fill_in("Rule", "/2/3");
    user.click("dying 1");
    user.stroke((0, 0), (1, 0));
    assert!(user.sees("Drawing 2: dying 1"));
    assert_eq!(user.cells(), Pattern::drawn("22"));
}

#[test]
fn a_typo_keeps_its_text_and_the_focus() {
    let mut user = User::at(GLIDER);
    for (field, typo, reason) in [
        ("Rule", "B36/S23?", "is not a rule"),
        ("Go to", "12x", "is not a generation"),
        ("Step by", "30.5", "is not a step size"),
    ] {
        user.fill_in(field, typo);
        assert!(user.sees(reason), "{field}");
        (0..=u8::from(field == "Step by"))
            .for_each(|_| user.press(Modifiers::NONE, Key::Backspace));
        user.press(Modifiers::NONE, Key::Enter);
    }
    user.click("Step");
    assert_eq!(
        (user.editor().rule_text(), user.editor().generation.to_string()),
        ("B36/S23".into(), "42".into())
    );
}

#[test]
fn tab_goes_to_the_first_field_and_then_the_next() {
    let mut user = User::at(GLIDER);
    for field in ["Go to", "Step by"] {
        user.press(Modifiers::NONE, Key::Tab);
        assert!(user.harness.get_by_role_and_label(Role::TextInput, field).is_focused(), "{field}");
    }
}

#[test]
fn selected_text_is_copied_in_place_of_the_cells() {
    let mut user = User::at(GLIDER);
    user.types("i");
    let text = user.harness.get_all_by_label_contains("c/4").last().unwrap().rect();
    user.drag(PointerButton::Primary, text.left_center() + vec2(1.0, 0.0), text.center());
    user.send([Event::Copy]);
    assert!(user.clipboard.starts_with("spaceship"), "{}", user.clipboard);
}

#[test]
fn the_timeline_goes_back_and_forth() {
    let mut user = User::at(GLIDER);
    user.fill_in("Go to", "100");
    let middle = user.harness.get_by_role_and_label(Role::Slider, "Timeline").rect().center();
    user.drag(PointerButton::Primary, middle, middle);
    assert_eq!(user.editor().generation.to_string(), "50");
    user.slide_to_the_end("Timeline");
    assert_eq!(user.editor().generation.to_string(), "100");
}

#[test]
fn the_view_menu_sets_the_theme_and_the_colouring() {
    let mut user = User::at(GLIDER);
    user.choose("View", "Light theme");
    user.choose("View", "Trails");
    assert_eq!(user.harness.ctx.theme(), egui::Theme::Light);
    assert_eq!(user.editor().settings.colouring, life_editor::Colouring::Trails);
}

#[test]
fn a_rule_is_chosen_from_the_list() {
    let mut user = User::at(GLIDER);
    user.choose("List", "HighLife");
    assert_eq!(user.editor().rule_text(), "B36/S23");
}

#[test]
fn a_search_that_finds_no_pattern_says_so() {
    let mut user = User::at(GLIDER);
    user.click("Patterns");
    user.types("zzz");
    assert!(user.sees("No pattern matches"));
}
