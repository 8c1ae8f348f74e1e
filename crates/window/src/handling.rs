//! The bar that floats over the cells while some are selected or held. A finger needs no keys.

use eframe::egui::{Align2, Area, Context, Frame, Id, Order, Rect, RichText, Slider, Ui, vec2};
use life_editor::{Command, Connection, Direction, LOOKAHEADS, PasteMode, Preference, Turn};

use crate::toolbar::button;
use crate::{menus, theme};

const WIDTH: f32 = 640.0;

const MOVES: [(&str, &str, Command); 8] = [
    ("Rotate", "Rotate (>)", Command::Turn(Turn::Clockwise)),
    ("Mirror", "Flip left to right (m)", Command::Turn(Turn::LeftToRight)),
    ("Flip", "Flip top to bottom (M)", Command::Turn(Turn::TopToBottom)),
    ("Left", "One cell left (Shift+Left)", Command::Move(Direction::Left)),
    ("Up", "One cell up (Shift+Up)", Command::Move(Direction::Up)),
    ("Down", "One cell down (Shift+Down)", Command::Move(Direction::Down)),
    ("Right", "One cell right (Shift+Right)", Command::Move(Direction::Right)),
    ("Advance", "Run only these cells for a generation (a)", Command::Advance),
];

pub fn show(context: &Context, cells: Rect, editor: &mut Connection) {
    let is_held = editor.held.is_some();
    if !is_held && editor.selection.is_none() {
        return;
    }
    let area = Area::new(Id::unique("handling")).order(Order::Middle).pivot(Align2::CENTER_TOP);
    area.fixed_pos(cells.center_top() + vec2(0.0, 8.0)).show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(6).show(ui, |ui| {
            // The buttons stay where they are when the first of them lifts the selection.
            ui.set_width(WIDTH.min(cells.width() - 20.0));
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            let is_small = theme::is_small(context);
            ui.spacing_mut().button_padding.x = if is_small { 6.0 } else { 7.0 };
            ui.horizontal_wrapped(|ui| {
                for (label, hint, command) in MOVES {
                    button(ui, editor, label, hint, command);
                }
                if is_held {
                    button(ui, editor, "Put down", "Or click the cells", Command::PutDown);
                    button(ui, editor, "Cancel", "Esc", Command::Cancel);
                    if is_small {
                        menus::menu(ui, "More", |ui| choices(ui, editor));
                    }
                } else {
                    button(ui, editor, "Deselect", "Esc", Command::Deselect);
                }
            });
            if is_held && !is_small {
                ui.horizontal_wrapped(|ui| choices(ui, editor));
            }
            if is_held {
                remains(ui, editor);
            }
        });
    });
}

fn choices(ui: &mut Ui, editor: &mut Connection) {
    let hints =
        ["Add the live cells (k)", "Cells that meet cancel (k)", "Replace the rectangle (k)"];
    for (mode, hint) in PasteMode::ALL.into_iter().zip(hints) {
        let choice = ui.selectable_label(editor.settings.paste_mode == mode, mode.name());
        if choice.on_hover_text(hint).clicked() {
            editor.apply(Command::Prefer(Preference::PasteMode(mode)));
        }
    }
    let (lookahead, label) = (editor.settings.lookahead, ui.label(theme::quiet("  Preview")));
    let mut notch = LOOKAHEADS.partition_point(|&it| it < lookahead).min(LOOKAHEADS.len() - 1);
    ui.spacing_mut().slider_width = 80.0;
    let slider = ui.add(Slider::new(&mut notch, 0..=LOOKAHEADS.len() - 1).show_value(false));
    if slider.labelled_by(label.id).on_hover_text("Generations ahead ({ and })").changed() {
        editor.apply(Command::Prefer(Preference::Lookahead(LOOKAHEADS[notch])));
    }
    ui.label(if lookahead == 0 { "off".into() } else { format!("+{lookahead}") });
}

fn remains(ui: &mut Ui, editor: &Connection) {
    if editor.settings.lookahead > 0 {
        let text = format!(
            "Leaves: {}",
            editor.held.as_ref().and_then(|it| it.remains.as_deref()).unwrap_or("…")
        );
        ui.label(RichText::new(text).color(theme::colours(ui.ctx()).ghost));
    }
}
