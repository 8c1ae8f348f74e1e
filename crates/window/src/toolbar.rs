//! Running and stepping, and the two counters.

use eframe::egui::{Align, Button, FontId, Label, Layout, RichText, Slider, Ui};
use life_domain::brief;
use life_editor::{Command, Connection, Frame, Speed};

use crate::theme;

const LEAST_COUNTER_WIDTH: f32 = 46.0;

/// Enough for the controls and both counters at their longest. It does not depend on the counts,
/// so that the cells do not jump as those change.
const ONE_ROW_WIDTH: f32 = 1170.0;

const STEPS: [(&str, &str, Command); 3] = [
    ("Step", "One step on (Space)", Command::Step),
    ("Step back", "One step back (Backspace)", Command::StepBack),
    ("Restart", "Back to the first generation (0)", Command::Restart),
];

pub fn show(ui: &mut Ui, editor: &mut Connection) {
    if theme::is_small(ui.ctx()) {
        return small(ui, editor);
    }
    let is_one_row = ui.available_width() >= ONE_ROW_WIDTH;
    ui.horizontal(|ui| {
        if ui.add(run_button(editor)).on_hover_text("Enter").clicked() {
            editor.apply(Command::ToggleRun);
        }
        for (label, hint, command) in STEPS {
            button(ui, editor, label, hint, command);
        }
        ui.add_space(10.0);
        speed(ui, editor);
        if is_one_row {
            counters(ui, editor);
        }
    });
    if !is_one_row {
        ui.horizontal(|ui| counters(ui, editor));
    }
}

fn small(ui: &mut Ui, editor: &mut Connection) {
    let is_upright = theme::is_upright(ui.ctx());
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        let size = theme::share(ui, if is_upright { ui.available_width() } else { 300.0 }, 5);
        for (button, command) in [
            (run_button(editor), Command::ToggleRun),
            (Button::new("Step"), Command::Step),
            (Button::new("Back"), Command::StepBack),
            (Button::new("Restart"), Command::Restart),
            (Button::new("Fit"), Command::Fit),
        ] {
            if ui.add_sized(size, button.min_size(size)).clicked() {
                editor.apply(command);
            }
        }
        if !is_upright {
            ui.add_space(6.0);
            speed(ui, editor);
        }
    });
    if is_upright {
        ui.horizontal(|ui| speed(ui, editor));
    }
}

fn run_button(editor: &Frame) -> Button<'static> {
    theme::main_button(if editor.is_running { "Pause" } else { "Start" })
}

pub fn button(ui: &mut Ui, editor: &mut Connection, label: &str, hint: &str, command: Command) {
    if ui.button(label).on_hover_text(hint).clicked() {
        editor.apply(command);
    }
}

/// The scale is logarithmic, to give the slow speeds room, and so it counts from 1.
fn speed(ui: &mut Ui, editor: &mut Connection) {
    let mut notch = editor.speed.notch() + 1;
    let label = ui.label(theme::quiet("Speed"));
    ui.spacing_mut().slider_width = (ui.available_width() - 155.0).clamp(90.0, 170.0);
    let slider = Slider::new(&mut notch, 1..=Speed::TOP_NOTCH + 1).logarithmic(true);
    let slider = ui.add(slider.smart_aim(false).show_value(false)).labelled_by(label.id);
    if slider.on_hover_text("+ and -").changed() {
        editor.apply(Command::SetSpeed(Speed::at(notch - 1)));
    }
    ui.add(Label::new(editor.speed_text()).truncate());
}

pub fn counters(ui: &mut Ui, editor: &Frame) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let (population, generation) = (brief(&editor.population), brief(&editor.generation));
        let digits = u8::try_from(population.len() + generation.len()).map_or(f32::MAX, f32::from);
        let has_room = ui.available_width() >= 200.0 + 9.0 * digits;
        counter(ui, if has_room { "Population" } else { "Pop" }, &population);
        counter(ui, if has_room { "Generation" } else { "Gen" }, &generation);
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
