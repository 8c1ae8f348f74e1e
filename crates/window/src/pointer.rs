//! The mouse and the fingers over the cells, as the editor's commands.

use eframe::egui::{
    Context, CursorIcon, Event, InputState, MouseWheelUnit, Order, PointerButton, Pos2,
};
use life_domain::Position;
use life_editor::{Command, Connection, Point};

use crate::area::Area;
use crate::touch;

/// Two notches of a wheel double the size of a cell.
const NOTCH: f32 = 0.5;

/// A browser reports a notch as this many points or more, and a touchpad sends smaller amounts.
const NOTCH_POINTS: f32 = 100.0;

const DOUBLE_CLICK_SECONDS: f64 = 0.4;

#[derive(Default)]
pub struct Pointer {
    doing: Doing,
    /// When and where the last click began, while another may make it a double one.
    first_click: Option<(f64, Position)>,
}

/// What the button that went down on the cells is doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Doing {
    #[default]
    Nothing,
    UsingTool,
    Panning(Pos2),
    /// Until the last finger is lifted.
    Pinching,
}

impl Pointer {
    /// Goes through the events one by one, so that a quick stroke keeps its shape in a slow frame.
    pub fn take(
        &mut self,
        context: &Context,
        area: Area,
        editor: &mut Connection,
        is_covered: bool,
    ) {
        let point = |at: Pos2| area.point(at);
        let is_on_cells = |at: Pos2| {
            let is_on_top = context.layer_id_at(at).is_none_or(|it| it.order == Order::Background);
            !is_covered && area.rect.contains(at) && is_on_top
        };
        if let Some(touch) = context.multi_touch().filter(|it| is_on_cells(it.start_pos)) {
            if std::mem::replace(&mut self.doing, Doing::Pinching) == Doing::UsingTool {
                editor.apply(Command::TakeBackPress);
            }
            editor.apply(Command::Pan(area.in_pixels(touch.translation_delta)));
            return editor.apply(Command::Zoom {
                by: touch.zoom_delta.log2(),
                about: point(touch.center_pos),
            });
        }
        if self.doing == Doing::Pinching {
            if !context.input(InputState::any_touches) {
                *self = Self::default();
            }
            return;
        }
        let (events, now) = context.input(|input| (input.events.clone(), input.time));
        for event in events {
            match (event, self.doing) {
                (
                    Event::PointerButton { pos, button, pressed: true, modifiers },
                    Doing::Nothing,
                ) if is_on_cells(pos) => {
                    editor.apply(Command::PointAt(Some(point(pos))));
                    let cell = editor.camera.cell_at(point(pos));
                    self.doing = match button {
                        PointerButton::Primary if modifiers.shift && !editor.drag_pans => {
                            editor.apply(Command::PressForLine);
                            Doing::UsingTool
                        }
                        PointerButton::Primary => self.press(editor, pos, (now, cell)),
                        _ => Doing::Panning(pos),
                    };
                }
                (event, Doing::UsingTool) if touch::is_cancelled(&event) => {
                    *self = Self::default();
                    editor.apply(Command::TakeBackPress);
                }
                (Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false), _) => {
                    self.doing = Doing::Nothing;
                    editor.apply(Command::Release);
                }
                (Event::PointerMoved(to), Doing::Panning(from)) if to != from => {
                    (self.doing, self.first_click) = (Doing::Panning(to), None);
                    editor.apply(Command::Pan(area.in_pixels(to - from)));
                }
                (Event::PointerMoved(to), Doing::UsingTool) => {
                    let to = point(area.rect.clamp(to));
                    self.first_click.take_if(|(_, cell)| *cell != editor.camera.cell_at(to));
                    editor.apply(Command::PointAt(Some(to)));
                }
                _ => {}
            }
        }
        let hover = context.pointer_hover_pos().filter(|&at| is_on_cells(at)).map(point);
        if let Some(about) = hover {
            self.hover(context, editor, about);
        }
        // The view may have moved under a pointer that has not. What is carried stays at the edge.
        if hover.is_some() || self.doing != Doing::UsingTool {
            editor.apply(Command::PointAt(hover));
        }
    }

    fn hover(&self, context: &Context, editor: &mut Connection, about: Point) {
        let by = context.input(|input| {
            input.events.iter().map(notches).sum::<f32>() * NOTCH + input.zoom_delta().log2()
        });
        if by != 0.0 {
            editor.apply(Command::Zoom { by, about });
        }
        context.set_cursor_icon(match self.doing {
            Doing::Panning(_) => CursorIcon::Grabbing,
            _ if editor.drag_pans => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        });
    }

    fn press(&mut self, editor: &mut Connection, at: Pos2, (now, cell): (f64, Position)) -> Doing {
        let is_second = self
            .first_click
            .take()
            .is_some_and(|(then, first)| first == cell && now - then < DOUBLE_CLICK_SECONDS);
        match (is_second && editor.held.is_none(), editor.drag_pans) {
            (true, true) => editor.apply(Command::SelectObject),
            (true, false) => editor.apply(Command::SecondPress),
            (false, pans) => {
                self.first_click = Some((now, cell));
                if pans {
                    return Doing::Panning(at);
                }
                editor.apply(Command::Press);
            }
        }
        Doing::UsingTool
    }
}

/// With Ctrl held, egui makes a zoom of the wheel by itself.
fn notches(event: &Event) -> f32 {
    match event {
        Event::MouseWheel { unit, delta, modifiers, .. } if !modifiers.command => {
            let notch = if *unit == MouseWheelUnit::Point { NOTCH_POINTS } else { 1.0 };
            (delta.y / notch).clamp(-1.0, 1.0)
        }
        _ => 0.0,
    }
}
