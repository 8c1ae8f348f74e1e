//! The tools, soups, the view, the rule and the grid, and the population graph.

use eframe::egui::{Context, DragValue, Id, Key, Response, ScrollArea, Slider, TextEdit, Ui};
use life_application::editor::{Command, Editor, Tool};
use life_domain::limits::MAX_SIDE;
use life_domain::{Columns, Edges, Rows, Size, Topology};

use crate::toolbar::button;
use crate::{graph, theme};

pub const WIDTH: f32 = 256.0;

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
    rule: Option<String>,
    sides: Option<[u64; 2]>,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, has_grid_lines: &mut bool) {
        ScrollArea::vertical().show(ui, |ui| {
            theme::section(ui, "Cells");
            tools(ui, editor);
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
        let field = field(ui, GO_TO, &mut self.generation, "generation: 500, 1e12");
        if is_entered(&field) && !self.generation.is_empty() {
            editor.apply(Command::GoTo(std::mem::take(&mut self.generation)));
        }
    }

    fn rule(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let was_typing = self.rule.is_some();
        let mut text = self.rule.take().unwrap_or_else(|| editor.world().rule.to_string());
        let field = field(ui, "Rule", &mut text, "B36/S23, Seeds");
        if field.has_focus() {
            self.rule = Some(text);
        } else if was_typing && !ui.input(|input| input.key_pressed(Key::Escape)) {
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
        if let Topology::Finite { size, edges } = present
            && let Some(size) = ui.horizontal(|ui| self.size(ui, size)).inner
        {
            // A Klein bottle or a sphere does not come in every size, so its rule's text decides.
            let resized = Topology::Finite { size, edges };
            editor.apply(Command::SetRule(format!("{}{resized}", editor.world().rule)));
        }
    }

    /// A new size, once the user has let go of it.
    fn size(&mut self, ui: &mut Ui, size: Size) -> Option<Size> {
        let present = [size.columns() as u64, size.rows() as u64];
        let (mut sides, mut is_held) = (self.sides.take().unwrap_or(present), false);
        for (side, name) in sides.iter_mut().zip(["Width", "Height"]) {
            let label = ui.label(theme::quiet(name));
            let value = ui.add(DragValue::new(side).range(1..=MAX_SIDE)).labelled_by(label.id);
            is_held |= value.dragged() || value.has_focus();
        }
        self.sides = is_held.then_some(sides);
        Size::new(Rows(sides[1]), Columns(sides[0])).ok().filter(|_| !is_held && sides != present)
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

fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let row = ui.horizontal(|ui| {
        let label = ui.label(theme::quiet(name));
        ui.add_space(40.0 - label.rect.width());
        let field = TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY);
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
