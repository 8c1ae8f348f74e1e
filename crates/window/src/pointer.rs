//! The mouse over the cells, as the editor's commands.

use eframe::egui::{CursorIcon, Event, Order, PointerButton, Pos2, Response};
use life_editor::{Command, Editor};

use crate::area::Area;

/// Points of scrolling that double the size of a cell: two notches of a wheel.
const SCROLL_TO_DOUBLE: f32 = 80.0;

/// What the button that went down on the cells is doing.
#[derive(Default)]
pub enum Pointer {
    #[default]
    Free,
    UsingTool,
    Panning(Pos2),
}

impl Pointer {
    /// Goes through the events one by one, so that a quick stroke keeps its shape in a slow frame.
    pub fn take(&mut self, response: &Response, area: Area, editor: &mut Editor, is_covered: bool) {
        let context = &response.ctx;
        let point = |at: Pos2| area.point(at);
        let is_on_cells = |at: Pos2| {
            let is_on_top = context.layer_id_at(at).is_none_or(|it| it.order == Order::Background);
            !is_covered && area.rect.contains(at) && is_on_top
        };
        for event in context.input(|input| input.events.clone()) {
            match (event, &*self) {
                (Event::PointerButton { pos, button, pressed: true, .. }, Self::Free)
                    if is_on_cells(pos) =>
                {
                    editor.apply(Command::PointAt(Some(point(pos))));
                    self.press(editor, button, pos);
                }
                (Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false), _) => {
                    *self = Self::Free;
                    editor.apply(Command::Release);
                }
                (Event::PointerMoved(to), &Self::Panning(from)) => {
                    *self = Self::Panning(to);
                    editor.apply(Command::Pan(area.in_pixels(to - from)));
                }
                (Event::PointerMoved(to), Self::UsingTool) => {
                    editor.apply(Command::PointAt(Some(point(area.rect.clamp(to)))));
                }
                _ => {}
            }
        }
        let hover = context.pointer_hover_pos().filter(|&at| is_on_cells(at)).map(point);
        if let Some(about) = hover {
            let by = context.input(|input| {
                input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE + input.zoom_delta().log2()
            });
            if by != 0.0 {
                editor.apply(Command::Zoom { by, about });
            }
            context.set_cursor_icon(match self {
                Self::Panning(_) => CursorIcon::Grabbing,
                _ if editor.drag_pans() => CursorIcon::Grab,
                _ => CursorIcon::Crosshair,
            });
        }
        // The view may have moved under a pointer that has not.
        editor.apply(Command::PointAt(hover));
    }

    fn press(&mut self, editor: &mut Editor, button: PointerButton, at: Pos2) {
        if button == PointerButton::Primary && !editor.drag_pans() {
            *self = Self::UsingTool;
            editor.apply(Command::Press);
        } else {
            *self = Self::Panning(at);
        }
    }
}
