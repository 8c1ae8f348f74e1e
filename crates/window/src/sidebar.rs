//! The tools, soups, the view, the rule and the grid, and the population graph.

use eframe::egui::{Button, ScrollArea, Slider, Ui};
use life_domain::{Edges, Size, Topology};
use life_editor::{Command, Connection, Preference, RULES, Tool};

use crate::field::Field;
use crate::toolbar::button;
use crate::{graph, menus, states, theme};

pub const WIDTH: f32 = 256.0;

const SIDE_FIELD_WIDTH: f32 = 54.0;

pub const TOOLS: [(Tool, &str, &str); 4] = [
    (Tool::Draw, "Draw", "Paint cells, or erase from a live one (d)"),
    (Tool::Erase, "Erase", "Erase cells (e)"),
    (Tool::Select, "Select", "Select a rectangle to move, copy, turn, randomize or identify (s)"),
    (Tool::Pan, "Pan", "Drag the view, as the right button always does (p)"),
];

pub struct Sidebar {
    /// On a small screen. Otherwise it is always there.
    pub is_open: bool,
    pub generation: Field,
    pub step_size: Field,
    rule: Field,
    width: Field,
    height: Field,
}

impl Default for Sidebar {
    fn default() -> Self {
        Self {
            is_open: false,
            generation: Field::new("Go to", "generation: 500, 1e12"),
            step_size: Field::new("Step by", "generations: 1, 30"),
            rule: Field::new("Rule", "B36/S23, WireWorld"),
            width: Field::new("Width", ""),
            height: Field::new("Height", ""),
        }
    }
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Connection) {
        self.take_refusal(ui, editor);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            theme::section(ui, "Cells");
            if !theme::is_small(ui.ctx()) {
                ui.horizontal(|ui| tools(ui, editor));
            }
            states::show(ui, editor);
            soup(ui, editor);
            theme::section(ui, "View");
            view(ui, editor);
            theme::section(ui, "World");
            self.fields(ui, editor);
            self.grid(ui, editor);
            theme::section(ui, "Population over time");
            graph::show(ui, editor);
        });
    }

    fn take_refusal(&mut self, ui: &Ui, editor: &mut Connection) {
        let columns = editor.topology.size().map(|size| size.columns().to_string());
        let (field, text) = match editor.take_refused() {
            Some(Command::GoTo(text)) => (&mut self.generation, text),
            Some(Command::SetStepSize(text)) => (&mut self.step_size, text),
            Some(Command::SetRule(text)) => (&mut self.rule, text),
            Some(Command::SetGridSize { width, height }) if Some(&width) == columns.as_ref() => {
                (&mut self.height, height)
            }
            Some(Command::SetGridSize { width, .. }) => (&mut self.width, width),
            _ => return,
        };
        field.refuse(text, ui.ctx());
    }

    fn fields(&mut self, ui: &mut Ui, editor: &mut Connection) {
        let (step_size, rule) = (editor.step_size.to_string(), editor.rule.clone());
        let commands = [
            self.generation.show(ui, "", f32::INFINITY).map(Command::GoTo),
            self.step_size.show(ui, &step_size, f32::INFINITY).map(Command::SetStepSize),
            ui.horizontal(|ui| {
                let typed = self.rule.show(ui, &rule, ui.available_width() - 112.0);
                choose_rule(ui).or(typed).map(Command::SetRule)
            })
            .inner,
        ];
        commands.into_iter().flatten().for_each(|command| editor.apply(command));
    }

    fn grid(&mut self, ui: &mut Ui, editor: &mut Connection) {
        let present = editor.topology;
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
                    && let Some(size) = editor.grid_size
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

    fn size(&mut self, ui: &mut Ui, editor: &mut Connection, size: Size) {
        let (width, height) = (size.columns().to_string(), size.rows().to_string());
        let new_width = self.width.show(ui, &width, SIDE_FIELD_WIDTH);
        let new_height = self.height.show(ui, &height, SIDE_FIELD_WIDTH);
        if new_width.is_some() || new_height.is_some() {
            let (width, height) = (new_width.unwrap_or(width), new_height.unwrap_or(height));
            editor.apply(Command::SetGridSize { width, height });
        }
    }
}

fn choose_rule(ui: &mut Ui) -> Option<String> {
    let mut chosen = None;
    menus::menu(ui, "List", |ui| {
        for (name, nature) in RULES {
            if ui.add(Button::new(name).shortcut_text(nature)).clicked() {
                chosen = Some(name.into());
            }
        }
    });
    chosen
}

fn tools(ui: &mut Ui, editor: &mut Connection) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (tool, label, hint) in TOOLS {
        if ui.selectable_label(editor.tool == tool, label).on_hover_text(hint).clicked() {
            editor.apply(Command::SetTool(tool));
        }
    }
}

fn soup(ui: &mut Ui, editor: &mut Connection) {
    ui.horizontal(|ui| {
        let (mut density, label) = (editor.settings.density, ui.label(theme::quiet("Density")));
        ui.spacing_mut().slider_width = 130.0;
        let slider = Slider::new(&mut density, 0.0..=1.0).fixed_decimals(2).show_value(false);
        if ui.add(slider).labelled_by(label.id).changed() {
            editor.apply(Command::Prefer(Preference::Density(density)));
        }
        ui.label(format!("{:.0}%", density * 100.0));
    });
    ui.horizontal(|ui| {
        let hint = "Fill the selection, or else the view, with random cells (r)";
        button(ui, editor, "Randomize", hint, Command::Randomize);
        button(ui, editor, "Clear", "Start from nothing", Command::Clear);
        let hint = "Find out what the selection, or else the pattern, is (i)";
        button(ui, editor, "Identify", hint, Command::Identify);
    });
}

fn view(ui: &mut Ui, editor: &mut Connection) {
    ui.horizontal(|ui| {
        button(ui, editor, "Fit", "Show the whole pattern (f)", Command::Fit);
        let mut is_following = editor.is_following;
        let follow = ui.checkbox(&mut is_following, "Follow");
        if follow.on_hover_text("Keep a moving pattern in view (F)").clicked() {
            editor.apply(Command::ToggleFollow);
        }
        let mut has_lines = editor.settings.grid_lines;
        if ui.checkbox(&mut has_lines, "Grid lines").changed() {
            editor.apply(Command::Prefer(Preference::GridLines(has_lines)));
        }
    });
}
