//! Gives each press and each release of a mouse button a frame of its own.
//!
//! egui looks at the pointer once a frame. A tap on a touchpad, or any click while frames are
//! slow, would pass a slider by, and two clicks on a button would count as one.

use eframe::egui::{Context, Event, Plugin, RawInput};

#[derive(Default)]
pub struct OneClickAFrame {
    held_back: Vec<Event>,
}

impl Plugin for OneClickAFrame {
    fn debug_name(&self) -> &'static str {
        "one click a frame"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.held_back.append(&mut input.events);
        let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
        let end = self.held_back.iter().position(is_button).map_or(self.held_back.len(), |i| i + 1);
        input.events.extend(self.held_back.drain(..end));
        if !self.held_back.is_empty() {
            context.request_repaint();
        }
    }
}
