//! The line at the foot of the window, and the message that floats over the cells.

use eframe::egui::{
    Align, Align2, Area, Button, Context, Frame, Id, Label, Layout, Order, Rect, RichText, Ui, vec2,
};
use life_domain::brief;
use life_editor::{Command, Connection, Question, Tool};

use crate::sidebar::TOOLS;
use crate::theme;
use crate::toolbar::{self, button};

pub fn line(ui: &mut Ui, editor: &mut Connection) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(theme::quiet(format!("Scale {}", editor.camera.scale_text())));
        for place in [pointer(editor), selection(editor)].into_iter().flatten() {
            ui.add_space(10.0);
            ui.label(theme::quiet(place));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if !activity(ui, editor) {
                ui.add(Label::new(theme::quiet(hint(editor))).truncate());
            }
        });
    });
}

/// In place of the line on a small screen: the counters, and the tools under the thumb.
pub fn small(ui: &mut Ui, editor: &mut Connection) {
    let is_upright = theme::is_upright(ui.ctx());
    let counters = |ui: &mut Ui, editor: &mut Connection| {
        if !activity(ui, editor) {
            toolbar::counters(ui, editor);
        }
    };
    if is_upright {
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 26.0;
            ui.horizontal(|ui| counters(ui, editor));
        });
    }
    ui.horizontal(|ui| {
        let size = theme::share(ui, if is_upright { ui.available_width() } else { 320.0 }, 6);
        let tools = TOOLS.map(|(tool, label, _)| {
            (Button::selectable(editor.tool == tool, label), Command::SetTool(tool))
        });
        let others = [(Button::new("Undo"), Command::Undo), (Button::new("Clear"), Command::Clear)];
        for (button, command) in tools.into_iter().chain(others) {
            if ui.add_sized(size, button).clicked() {
                editor.apply(command);
            }
        }
        if !is_upright {
            counters(ui, editor);
        }
    });
}

/// Says whether there is any.
fn activity(ui: &mut Ui, editor: &mut Connection) -> bool {
    let Some(activity) = editor.activity.clone() else { return false };
    button(ui, editor, "Stop", "Esc", Command::Cancel);
    ui.add(Label::new(activity).truncate());
    true
}

fn selection(editor: &Connection) -> Option<String> {
    let selection = editor.selection.as_ref()?;
    Some(format!("{} × {} selected", brief(&selection.width), brief(&selection.height)))
}

fn pointer(editor: &Connection) -> Option<String> {
    let cell = editor.pointer.as_ref().filter(|cell| cell.x.bits().max(cell.y.bits()) < 64)?;
    Some(format!("x {}  y {}", cell.x, cell.y))
}

fn hint(editor: &Connection) -> &'static str {
    match editor.tool {
        _ if editor.held.as_ref().is_some_and(|held| held.is_in_place) => {
            "Shift+arrows move it  ·  a click puts it down  ·  Enter also runs  ·  Esc cancels"
        }
        _ if editor.held.is_some() => {
            "Click to place the paste  ·  < > rotate  ·  m flips  ·  Shift+arrows move  ·  Esc cancels"
        }
        _ if editor.is_out_of_view => "The pattern is out of view  ·  f fits it  ·  F follows it",
        Tool::Pan => "Drag to pan  ·  wheel zooms  ·  h for help",
        _ if editor.drag_pans => "Drag to pan  ·  zoom in with the wheel to draw  ·  h for help",
        Tool::Draw | Tool::Select if editor.selection.is_some() => {
            "Drag the selection to move it  ·  Ctrl+C copies  ·  < > rotate  ·  Esc deselects"
        }
        Tool::Select => "Drag to select  ·  a double click selects an object",
        Tool::Draw | Tool::Erase => {
            "Click or drag to draw and erase  ·  right drag pans  ·  wheel zooms  ·  h for help"
        }
    }
}

pub fn message(context: &Context, cells: Rect, editor: &mut Connection) {
    // The file dialog shows it beside the name.
    let is_in_dialog = matches!(editor.question.as_ref(), Some(Question::FileName { .. }));
    let Some(message) = editor.message.as_ref().filter(|_| !is_in_dialog).cloned() else { return };
    let colours = theme::colours(context);
    let colour = if message.is_error { colours.error } else { colours.alive };
    let text = RichText::new(&message.text);
    // A parser's message points at the fault from the line below.
    let text =
        if message.is_error && message.text.contains('\n') { text.monospace() } else { text };
    let area = Area::new(Id::unique("message").with(&message.text)).order(Order::Foreground);
    let foot = cells.center_bottom() - vec2(0.0, 14.0);
    area.pivot(Align2::CENTER_BOTTOM).fixed_pos(foot).show(context, |ui| {
        Frame::popup(ui.style()).stroke((1.0, colour)).inner_margin(10).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.scope(|ui| {
                    ui.set_max_width((cells.width() - 120.0).clamp(180.0, 720.0));
                    ui.vertical(|ui| {
                        ui.add(Label::new(text).wrap().selectable(true));
                        if let Some(offer) = &message.offer {
                            button(ui, editor, &offer.label, "y", Command::Accept);
                        }
                    });
                });
                if ui.button("OK").clicked() {
                    editor.apply(Command::Dismiss);
                }
            });
        });
    });
}
