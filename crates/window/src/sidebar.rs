//! The tools, soups, the view, the rule and the grid, and the population graph.

use eframe::egui::{Context, Id, Key, Response, ScrollArea, Slider, TextEdit, Ui};
use life_domain::{Edges, Size, Topology};
use life_editor::{Command, Editor, Tool};

use crate::toolbar::button;
use crate::{graph, states, theme};

pub const WIDTH: f32 = 256.0;

const SIDE_FIELD_WIDTH: f32 = 62.0;

const GO_TO: &str = "Go to";

const TOOLS: [(Tool, &str, &str); 4] = [
    (Tool::Draw, "Draw", "Paint cells, or erase from a live one (d)"),
    (Tool::Erase, "Erase", "Erase cells (e)"),
    (Tool::Select, "Select", "Select a rectangle to copy, turn, randomize or identify (s)"),
    (Tool::Pan, "Pan", "Drag the view, as the right button always does (p)"),
];

/// What is being typed, before the editor gets it.
#[derive(Default)]
pub struct Sidebar {
    generation: String,
    rule: Setting,
    width: Setting,
    height: Setting,
}

/// A field that shows one of the editor's values, except while another is being typed.
#[derive(Default)]
struct Setting(Option<String>);

impl Setting {
    /// The new text, once the user has left the field by any way but Esc.
    fn show(&mut self, value: &str, field: impl FnOnce(&mut String) -> Response) -> Option<String> {
        let mut text = self.0.take().unwrap_or_else(|| value.into());
        let field = field(&mut text);
        if field.has_focus() {
            self.0 = Some(text);
            return None;
        }
        (text != value && !field.ctx.input(|input| input.key_pressed(Key::Escape))).then_some(text)
    }
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, has_grid_lines: &mut bool) {
        ScrollArea::vertical().show(ui, |ui| {
            theme::section(ui, "Cells");
            tools(ui, editor);
            states::show(ui, editor);
            soup(ui, editor);
            theme::section(ui, "View");
            view(ui, editor, has_grid_lines);
            theme::section(ui, "World");
            self.generation(ui, editor);
            self.rule(ui, editor);
            self.grid(ui, editor);
            theme::section(ui, "Population over time");
            graph::show(ui, editor.series());
        });
    }

    fn generation(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let field = field(ui, GO_TO, &mut self.generation, "generation: 500, 1e12", f32::INFINITY);
        if is_entered(&field) && !self.generation.is_empty() {
            editor.apply(Command::GoTo(std::mem::take(&mut self.generation)));
        }
    }

    fn rule(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let rule = editor.world().rule.to_string();
        let field = |text: &mut String| field(ui, "Rule", text, "B36/S23, Seeds", f32::INFINITY);
        if let Some(text) = self.rule.show(&rule, field) {
            editor.apply(Command::SetRule(text));
        }
    }

    fn grid(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let present = editor.world().topology;
        let edges = match present {
            Topology::Finite { edges, .. } => Some(edges),
            _ => None,
        };
        ui.horizontal(|ui| {
            if ui.selectable_label(present == Topology::Plane, "Plane").clicked() {
                editor.apply(Command::SetGrid(Topology::Plane));
            }
            for (kind, label) in [(Edges::Torus, "Torus"), (Edges::Dead, "Dead edges")] {
                if ui.selectable_label(edges == Some(kind), label).clicked()
                    && let Some(size) = editor.grid_size()
                {
                    editor.apply(Command::SetGrid(Topology::Finite { size, edges: kind }));
                }
            }
        });
        if present != Topology::Plane && !matches!(edges, Some(Edges::Torus | Edges::Dead)) {
            ui.label(theme::quiet(format!("Grid {present}")));
        }
        if let Topology::Finite { size, .. } = present {
            ui.horizontal(|ui| self.size(ui, editor, size));
        }
    }

    fn size(&mut self, ui: &mut Ui, editor: &mut Editor, size: Size) {
        let (width, height) = (size.columns().to_string(), size.rows().to_string());
        let mut edited = |setting: &mut Setting, name, value| {
            setting.show(value, |text| field(ui, name, text, "", SIDE_FIELD_WIDTH))
        };
        let new_width = edited(&mut self.width, "Width", &width);
        let new_height = edited(&mut self.height, "Height", &height);
        if new_width.is_some() || new_height.is_some() {
            let (width, height) = (new_width.unwrap_or(width), new_height.unwrap_or(height));
            editor.apply(Command::SetGridSize { width, height });
        }
    }
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (tool, label, hint) in TOOLS {
            if ui.selectable_label(editor.tool() == tool, label).on_hover_text(hint).clicked() {
                editor.apply(Command::SetTool(tool));
            }
        }
    });
}

fn soup(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        let (mut density, label) = (editor.density(), ui.label(theme::quiet("Density")));
        ui.spacing_mut().slider_width = 130.0;
        let slider = Slider::new(&mut density, 0.0..=1.0).fixed_decimals(2).show_value(false);
        if ui.add(slider).labelled_by(label.id).changed() {
            editor.apply(Command::SetDensity(density));
        }
        ui.label(format!("{:.0}%", density * 100.0));
    });
    ui.horizontal(|ui| {
        let hint = "Fill the selection, or else the view, with random cells (r)";
        button(ui, editor, "Randomize", hint, Command::Randomize);
        button(ui, editor, "Clear", "Start from nothing (Ctrl+N)", Command::Clear);
        let hint = "Find out what the selection, or else the pattern, is (i)";
        button(ui, editor, "Identify", hint, Command::Identify);
    });
}

fn view(ui: &mut Ui, editor: &mut Editor, has_grid_lines: &mut bool) {
    ui.horizontal(|ui| {
        button(ui, editor, "Fit", "Show the whole pattern (f)", Command::Fit);
        let follow = ui.checkbox(&mut editor.is_following(), "Follow");
        if follow.on_hover_text("Keep a moving pattern in view (F)").clicked() {
            editor.apply(Command::ToggleFollow);
        }
        ui.checkbox(has_grid_lines, "Grid lines");
    });
}

fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let row = ui.horizontal(|ui| {
        let label = ui.label(theme::quiet(name));
        ui.add_space((40.0 - label.rect.width()).max(0.0));
        let field = TextEdit::singleline(text).hint_text(hint).desired_width(width);
        ui.add(field.id(Id::unique(name)).margin(4)).labelled_by(label.id)
    });
    row.inner
}

pub fn focus_generation(context: &Context) {
    context.memory_mut(|memory| memory.request_focus(Id::unique(GO_TO)));
}

pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}
