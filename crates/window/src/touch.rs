//! Lifts a finger whose touch is cancelled, as by a swipe from the screen's edge or a phone call.
//!
//! A browser reports no release for it, so egui would think that it stays down.

use eframe::egui::{Context, Event, Modifiers, Plugin, PointerButton, RawInput, TouchPhase, pos2};

pub struct LiftCancelledFinger;

impl Plugin for LiftCancelledFinger {
    fn debug_name(&self) -> &'static str {
        "lift a cancelled finger"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if let Some(place) = input.events.iter().position(is_cancelled) {
            // Off the screen, so that it clicks nothing.
            let (pos, button, modifiers) =
                (pos2(-1e4, -1e4), PointerButton::Primary, Modifiers::NONE);
            let release = Event::PointerButton { pos, button, pressed: false, modifiers };
            let after = place + 1;
            input.events.splice(after..after, [release, Event::PointerGone]);
        }
    }
}

pub fn is_cancelled(event: &Event) -> bool {
    matches!(event, Event::Touch { phase: TouchPhase::Cancel, .. })
}
