use eframe::egui::{TouchDeviceId, TouchId, TouchPhase};

use super::*;

#[test]
fn a_pattern_is_found_added_previewed_and_put_down() {
    let mut user = User::at(GLIDER);
    user.click("Patterns");
    user.types("period");
    assert!(user.sees("Add blinker") && !user.sees("Add glider"));
    user.press(Modifiers::NONE, Key::Enter);
    user.send([Event::PointerMoved(user.place_of((-9, 5)))]);
    user.wait_until(|user| user.sees("1 x blinker"));
    user.press(Modifiers::SHIFT, Key::ArrowLeft);
    for button in ["Down", "Advance", "xor", "Put down"] {
        user.click(button);
    }
    let blinker = Pattern::drawn("# # #").translated(&Position::new(-10, 5));
    assert_eq!(user.cells(), Pattern::drawn(GLIDER).union(&blinker));
}

#[test]
fn an_object_is_named_selected_by_a_double_click_and_dragged() {
    let mut user = User::at(GLIDER);
    let (pos, button, modifiers) = (user.place_of((1, 2)), PointerButton::Primary, Modifiers::NONE);
    user.send([Event::PointerMoved(pos)]);
    user.wait_until(|user| user.editor().object.is_some());
    for pressed in [true, false, true, false] {
        user.harness.input_mut().time = Some(user.harness.ctx.input(|input| input.time) + 0.05);
        user.harness.input_mut().events.push(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        user.frame();
    }
    user.settle();
    assert!(user.sees("3 × 3 selected") && !user.editor().can_undo);
    user.stroke((0, 0), (5, 1));
    assert_eq!(user.cells(), Pattern::drawn(GLIDER).translated(&Position::new(5, 1)));
}

#[test]
fn a_note_offers_the_rule_of_a_paste() {
    let mut user = User::at(GLIDER);
    user.send([Event::Paste("x = 1, y = 1, rule = B36/S23\no!".into())]);
    user.click("Use that rule");
    assert_eq!(user.editor().rule_text(), "B36/S23");
}

#[test]
fn a_pinch_zooms_and_takes_back_what_its_first_finger_drew() {
    let mut user = User::at(GLIDER);
    let (pos, button, modifiers) = (user.place_of((5, 5)), PointerButton::Primary, Modifiers::NONE);
    let touch = |finger, phase, apart| Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(finger),
        phase,
        pos: pos + vec2(apart, 0.0),
        force: None,
    };
    let click = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
    user.send([Event::PointerMoved(pos), click(true), touch(0, TouchPhase::Start, 0.0)]);
    assert_eq!(user.editor().population.to_string(), "6");
    user.send([touch(1, TouchPhase::Start, 50.0)]);
    user.send([touch(1, TouchPhase::Move, 100.0)]);
    user.send([touch(1, TouchPhase::End, 100.0), touch(0, TouchPhase::End, 0.0), click(false)]);
    assert!(user.sees("Scale 1:32"));
    assert_eq!(user.cells(), Pattern::drawn(GLIDER));
    user.stroke((4, 4), (4, 4));
    assert_eq!(user.editor().population.to_string(), "6");
}

#[test]
fn a_cancelled_touch_lifts_the_pen_and_takes_back_its_mark() {
    let mut user = User::at(GLIDER);
    let (pos, button, modifiers) = (user.place_of((5, 5)), PointerButton::Primary, Modifiers::NONE);
    let (device_id, id) = (TouchDeviceId(0), TouchId(0));
    let touch = |phase| Event::Touch { device_id, id, phase, pos, force: None };
    user.send([
        Event::PointerButton { pos, button, pressed: true, modifiers },
        touch(TouchPhase::Start),
    ]);
    user.send([touch(TouchPhase::Cancel)]);
    assert_eq!(user.cells(), Pattern::drawn(GLIDER));
    user.stroke((9, 9), (9, 9));
    assert_eq!(user.editor().population, 6u8.into());
}
