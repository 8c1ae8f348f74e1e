//! The line at the foot of the window, and the message that floats over the cells.

use eframe::egui::{
    Align, Align2, Area, Context, Frame, Id, Label, Layout, Order, Rect, RichText, Ui, vec2,
};
use life_domain::brief;
use life_editor::{Command, Editor, Question, Tool};

use crate::theme;
use crate::toolbar::button;

pub fn line(ui: &mut Ui, editor: &mut Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(theme::quiet(format!("Scale {}", editor.scale_text())));
        if let Some(place) = place(editor) {
            ui.add_space(10.0);
            ui.label(theme::quiet(place));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| match editor.activity() {
            Some(activity) => {
                button(ui, editor, "Stop", "Esc", Command::Cancel);
                ui.add(Label::new(activity).truncate());
            }
            None => drop(ui.add(Label::new(theme::quiet(hint(editor))).truncate())),
        });
    });
}

fn place(editor: &Editor) -> Option<String> {
    let size = editor.selection().map(|selection| {
        format!("{} × {} selected", brief(&selection.width), brief(&selection.height))
    });
    let cell = editor.pointer().filter(|cell| cell.x.bits().max(cell.y.bits()) < 64);
    size.or_else(|| cell.map(|cell| format!("x {}  y {}", cell.x, cell.y)))
}

fn hint(editor: &Editor) -> &'static str {
    match editor.tool() {
        _ if editor.paste_preview().is_some() => {
            "Click to place the paste  ·  < > rotate  ·  m flips  ·  Esc drops it"
        }
        _ if editor.is_out_of_view() => "The pattern is out of view  ·  f fits it  ·  F follows it",
        Tool::Pan => "Drag to pan  ·  wheel zooms  ·  h for help",
        _ if editor.drag_pans() => "Drag to pan  ·  zoom in with the wheel to draw  ·  h for help",
        Tool::Select => "Drag to select  ·  Ctrl+C copies  ·  < > rotate  ·  Esc deselects",
        Tool::Draw | Tool::Erase => {
            "Click or drag to draw and erase  ·  right drag pans  ·  wheel zooms  ·  h for help"
        }
    }
}

pub fn message(context: &Context, cells: Rect, editor: &mut Editor) {
    // The file dialog shows it beside the name.
    let is_in_dialog = matches!(editor.question(), Some(Question::FileName { .. }));
    let Some(message) = editor.message().filter(|_| !is_in_dialog).cloned() else { return };
    let colour = if message.is_error { theme::ERROR } else { theme::ALIVE };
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
                    ui.set_max_width((cells.width() - 120.0).clamp(200.0, 720.0));
                    ui.add(Label::new(text).wrap().selectable(true));
                });
                if ui.button("OK").clicked() {
                    editor.apply(Command::Dismiss);
                }
            });
        });
    });
}
