//! The states to draw in, where the rule has more than two.

use eframe::egui::{Color32, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo};
use life_domain::Cell;
use life_editor::{Command, Connection, Tool};

use crate::atlas::Atlas;
use crate::layer::Inks;
use crate::theme;

const MAX_HEIGHT: f32 = 112.0;

pub fn show(ui: &mut Ui, editor: &mut Connection) {
    if editor.states.is_empty() {
        return;
    }
    let (style, chosen) = (editor.style.clone(), editor.drawing_state);
    let inks = Inks::of(&style, ui.ctx());
    let icons = inks.icons_for((ui.spacing().interact_size.y - 6.0) * ui.pixels_per_point());
    let highest = editor.states.last().map_or(1, |state| state.0);
    let atlas = icons.map(|icons| Atlas::new(ui.ctx(), icons, |it| inks.of_state(it), highest));
    let swatches = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for state in editor.states.clone() {
            let size = Vec2::splat(ui.spacing().interact_size.y);
            let (rect, swatch) = ui.allocate_exact_size(size, Sense::click());
            let name = style.name(state);
            swatch.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            let (inside, ground) =
                (rect.shrink(3.0), if atlas.is_some() { Cell::DEAD } else { state });
            ui.painter().rect_filled(inside, 3.0, inks.of_state(ground));
            if let Some(atlas) = &atlas {
                ui.painter().image(
                    atlas.texture.id(),
                    inside,
                    atlas.place_of(state),
                    Color32::WHITE,
                );
            }
            let is_marked = state == chosen || swatch.has_focus();
            let edge = (if is_marked { 2.0 } else { 0.3 }, ui.visuals().text_color());
            ui.painter().rect_stroke(rect, 5.0, edge, StrokeKind::Inside);
            if swatch.on_hover_text(format!("{}: {name}", state.0)).clicked() {
                editor.apply(Command::SetState(state));
                editor.apply(Command::SetTool(Tool::Draw));
            }
        }
    };
    let area = ScrollArea::vertical().id_salt("states").max_height(MAX_HEIGHT);
    area.show(ui, |ui| ui.horizontal_wrapped(swatches));
    ui.label(theme::quiet(format!("Drawing {}: {}", chosen.0, style.name(chosen))));
}
