use eframe::egui::{Rect, Shape};

use super::*;

impl User {
    fn resize(&mut self, size: impl Into<egui::Vec2>) {
        self.harness.set_size(size.into());
        self.settle();
    }
}

#[test]
fn long_counts_never_cover_the_speed() {
    let mut user = User::at(GLIDER);
    user.types("g");
    user.enter("999e12");
    user.types(&"+".repeat(70));
    for width in [LEAST_SIZE[0], 900.0, SIZE[0]] {
        user.resize([width, LEAST_SIZE[1]]);
        let place = |label| user.harness.get_by_label(label).rect();
        let controls = place("Start").union(place("up to 1.106e21 gen/s"));
        assert!(!controls.intersects(place("Generation")), "{width}");
    }
}

#[test]
fn the_welcome_fits_beside_the_gallery_in_the_smallest_window() {
    let mut user = User::at("");
    user.resize(LEAST_SIZE);
    let welcome = user.harness.output().shapes.iter().find_map(|it| match &it.shape {
        Shape::Text(text) if text.galley.text().ends_with("then press Start") => {
            Some(text.visual_bounding_rect())
        }
        _ => None,
    });
    assert!(user.window().canvas.area.rect.contains_rect(welcome.unwrap()));
}

#[test]
fn a_refused_name_leaves_the_buttons_in_the_smallest_window() {
    let mut user = User::at(GLIDER);
    user.resize(LEAST_SIZE);
    user.press(Modifiers::COMMAND, Key::S);
    user.enter(&format!("{}.doc", "long name ".repeat(20)));
    let window = Rect::from_min_size(Pos2::ZERO, LEAST_SIZE.into());
    assert!(window.contains_rect(user.harness.get_by_label("Cancel").rect()));
}

#[test]
fn a_phone_has_the_main_controls_and_the_panels_in_turn() {
    let mut user = User::at(GLIDER);
    let screen = Rect::from_min_size(Pos2::ZERO, vec2(390.0, 700.0));
    user.resize(screen.size());
    assert!(user.window().canvas.area.rect.area() > screen.area() * 0.65);
    for label in ["Start", "Fit", "Draw", "Undo", "Population"] {
        assert!(screen.contains_rect(user.harness.get_by_label(label).rect()), "{label}");
    }
    user.click("World");
    assert!(user.sees("Randomize"));
    user.click("Patterns");
    user.click("Add blinker");
    assert!(!user.sees("Randomize") && !user.sees("blinker"));
    assert!(screen.contains_rect(user.harness.get_by_label("Put down").rect()));
}

#[test]
fn on_a_phone_every_button_suits_a_finger_and_has_a_place_of_its_own() {
    for size in [vec2(320.0, 480.0), vec2(667.0, 320.0), vec2(844.0, 340.0)] {
        let mut user = User::at(GLIDER);
        user.window_mut().host = Host::Page;
        user.resize(size);
        user.send([Event::Paste("o!".into())]);
        let buttons = user.harness.get_all_by_role(egui::Role::Button);
        let places: Vec<_> = buttons.map(|button| button.rect().shrink(0.5)).collect();
        assert!(places.len() > 25);
        for (i, place) in places.iter().enumerate() {
            assert!(
                place.height() >= 39.0 && place.max.x <= size.x && place.max.y <= size.y,
                "{size}: {place}"
            );
            assert!(!places[..i].iter().any(|other| other.intersects(*place)), "{size}: {place}");
        }
    }
}

#[test]
fn a_menu_scrolls_on_a_low_screen_and_the_help_leads_with_gestures() {
    let mut user = User::at(GLIDER);
    user.resize([667.0, 320.0]);
    user.click("Edit");
    user.harness.get_by_label("Find a parent").scroll_to_me();
    user.wait_until(|user| user.harness.get_by_label("Find a parent").rect().bottom() <= 320.0);
    user.press(Modifiers::NONE, Key::Escape);
    user.click("Help");
    let top = |label| user.harness.get_by_label(label).rect().top();
    assert!(top("one finger") < top("run or pause"));
}
