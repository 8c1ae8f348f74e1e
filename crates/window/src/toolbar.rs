//! Running and stepping, and the two counters.

use eframe::egui::{Align, FontId, Label, Layout, RichText, Slider, Ui};
use life_editor::{Command, Editor, Speed};

use crate::theme;

const LEAST_COUNTER_WIDTH: f32 = 46.0;

/// Enough for the controls and both counters at their longest. It does not depend on the counts,
/// so that the cells do not jump as those change.
const ONE_ROW_WIDTH: f32 = 1130.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (is_one_row, is_narrow) =
        (ui.available_width() >= ONE_ROW_WIDTH, theme::is_narrow(ui.ctx()));
    ui.horizontal(|ui| {
        let run = theme::main_button(if editor.is_running() { "Pause" } else { "Start" });
        if ui.add(run).on_hover_text("Enter").clicked() {
            editor.apply(Command::ToggleRun);
        }
        button(ui, editor, "Step", "One step on (Space)", Command::Step);
        button(ui, editor, "Step back", "One step back (Backspace)", Command::StepBack);
        button(ui, editor, "Restart", "Back to the first generation (0)", Command::Restart);
        if is_narrow {
            return button(ui, editor, "Fit", "Show the whole pattern (f)", Command::Fit);
        }
        ui.add_space(10.0);
        speed(ui, editor);
        if is_one_row {
            counters(ui, editor);
        }
    });
    if is_narrow {
        ui.horizontal(|ui| speed(ui, editor));
    } else if !is_one_row {
        ui.horizontal(|ui| counters(ui, editor));
    }
}

pub fn button(ui: &mut Ui, editor: &mut Editor, label: &str, hint: &str, command: Command) {
    if ui.button(label).on_hover_text(hint).clicked() {
        editor.apply(command);
    }
}

/// The scale is logarithmic, to give the slow speeds room, and so it counts from 1.
fn speed(ui: &mut Ui, editor: &mut Editor) {
    let mut notch = editor.speed().notch() + 1;
    let label = ui.label(theme::quiet("Speed"));
    ui.spacing_mut().slider_width = 170.0;
    let slider = Slider::new(&mut notch, 1..=Speed::TOP_NOTCH + 1).logarithmic(true);
    let slider = ui.add(slider.smart_aim(false).show_value(false)).labelled_by(label.id);
    if slider.on_hover_text("+ and -").changed() {
        editor.apply(Command::SetSpeed(Speed::at(notch - 1)));
    }
    ui.add(Label::new(editor.speed_text()).truncate());
}

pub fn counters(ui: &mut Ui, editor: &Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        counter(ui, "Population", &editor.population_text());
        counter(ui, "Generation", &editor.generation_text());
    });
}

/// Laid out from the right, and padded so that the label seldom moves.
fn counter(ui: &mut Ui, name: &str, value: &str) {
    let digits =
        RichText::new(value).font(FontId::monospace(15.0)).color(theme::colours(ui.ctx()).alive);
    let width = ui
        .painter()
        .layout_no_wrap(value.into(), FontId::monospace(15.0), ui.visuals().text_color())
        .size()
        .x;
    ui.add_space((LEAST_COUNTER_WIDTH - width).max(0.0));
    ui.add(Label::new(digits).selectable(true));
    ui.label(theme::quiet(name));
    ui.add_space(6.0);
}
