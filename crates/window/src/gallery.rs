//! The palette of patterns, by thumbnail.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Button, Color32, Context, FontId, Label, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit,
    Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use life_domain::Cell;
use life_editor::{Camera, Command, Connection, Palette, PaletteEntry, Point, ScreenKind};

use crate::area::Area;
use crate::field::is_entered;
use crate::layer::{Inks, Layer};
use crate::theme;

pub const WIDTH: f32 = 256.0;

const CARD: Vec2 = vec2(110.0, 92.0);
const THUMBNAIL: Vec2 = vec2(94.0, 60.0);

#[derive(Default)]
pub struct Gallery {
    pub is_open: bool,
    /// The folder is read anew each time that the gallery opens.
    pub is_loaded: bool,
    /// Whoever has asked for the gallery will type a name, and not the keys of commands.
    pub wants_focus: bool,
    query: String,
    /// Made at the first look, by name and description.
    thumbnails: HashMap<(String, String), Layer>,
    /// The pixels, the ground and the palette that they were made for.
    made_for: (f32, Color32),
    palette: Arc<Palette>,
}

impl Gallery {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Connection) {
        if !std::mem::replace(&mut self.is_loaded, true) {
            editor.apply(Command::LoadPalette);
        }
        let screen = (ui.pixels_per_point(), theme::colours(ui.ctx()).ground);
        let palette = Arc::clone(&editor.palette);
        let is_new =
            !Arc::ptr_eq(&std::mem::replace(&mut self.palette, Arc::clone(&palette)), &palette);
        if std::mem::replace(&mut self.made_for, screen) != screen || is_new {
            self.thumbnails.clear();
        }
        let search = TextEdit::singleline(&mut self.query).hint_text("Search the patterns");
        let search =
            ui.add(search.desired_width(f32::INFINITY).margin(theme::field_margin(ui.ctx())));
        if std::mem::take(&mut self.wants_focus) {
            search.request_focus();
        }
        let how = ui.label(theme::quiet("Click one to open it, or + to add it.").small());
        let search = search.labelled_by(how.id);
        own_folder(ui, &palette);
        if let Some(text) = palette.nothing_found(&self.query) {
            ui.label(text);
        }
        let found = palette.search(&self.query);
        let mut chosen = found.first().filter(|_| is_entered(&search)).map(|entry| entry.stamp());
        let room = ui.available_width() + ui.spacing().item_spacing.x;
        let fitting = (1..9u8).take_while(|&n| f32::from(n) * (CARD.x + 6.0) <= room).count();
        let rows: Vec<_> = found.chunks(fitting.max(1)).collect();
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, CARD.y, rows.len(), |ui, seen| {
            for &row in &rows[seen] {
                ui.horizontal(|ui| {
                    for entry in row {
                        chosen = self.card(ui, entry).or(chosen.take());
                    }
                });
            }
        });
        if let Some(command) = chosen {
            self.is_open = !theme::is_small(ui.ctx());
            editor.apply(command);
        }
    }

    fn card(&mut self, ui: &mut Ui, entry: &PaletteEntry) -> Option<Command> {
        let (name, inks) =
            (entry.name.as_str(), Inks::of(&entry.document.world.rule.style(), ui.ctx()));
        let (card, painter) = ui.allocate_painter(CARD, Sense::click());
        card.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        let colours = inks.colours;
        let edge =
            if card.hovered() || card.has_focus() { colours.alive } else { colours.tenth_line };
        painter.rect(card.rect, 6.0, inks.of_state(Cell::DEAD), (1.0, edge), StrokeKind::Inside);
        let picture = Rect::from_min_size(card.rect.min + vec2(8.0, 8.0), THUMBNAIL);
        let area = Area { rect: picture, pixels_per_point: ui.pixels_per_point() };
        let kept = self.thumbnails.entry((name.into(), entry.description.clone()));
        kept.or_insert_with(|| thumbnail(ui.ctx(), entry, &inks))
            .paint(&painter.with_clip_rect(picture), area);

        let mut label =
            LayoutJob::simple_singleline(name.into(), FontId::proportional(12.0), colours.text);
        label.wrap = TextWrapping::truncate_at_width(CARD.x - 4.0);
        let label = painter.layout_job(label);
        let corner = card.rect.center_bottom() - vec2(label.size().x / 2.0, label.size().y + 6.0);
        painter.galley(corner, label, colours.text);

        let side = ui.spacing().interact_size.y.max(26.0);
        let corner = card.rect.right_top() + vec2(-side - 2.0, 2.0);
        let corner = Rect::from_min_size(corner, Vec2::splat(side));
        let add = ui.new_child(UiBuilder::new().max_rect(corner)).put(corner, Button::new("+"));
        add.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add {name}")));
        if add.on_hover_text("Add it to the world").clicked() {
            return Some(entry.stamp());
        }
        card.on_hover_text(&entry.description).clicked().then(|| entry.open.clone())
    }
}

fn own_folder(ui: &mut Ui, palette: &Palette) {
    let Some(folder) = &palette.folder else { return };
    let left_out = match palette.left_out {
        0 => String::new(),
        files => format!(" ({files} too large or unreadable)"),
    };
    let text = theme::quiet(format!("Your own go in {}{left_out}", folder.display()));
    ui.add(Label::new(text.small()).selectable(true));
}

fn thumbnail(context: &Context, entry: &PaletteEntry, inks: &Inks) -> Layer {
    let (pattern, pixels_per_point) = (&entry.document.world.pattern, context.pixels_per_point());
    let (size, screen) = (THUMBNAIL * pixels_per_point, ScreenKind::Window { pixels_per_point });
    let fitting = |bounds| {
        Camera::fitting(
            &bounds,
            Point::new(size.x, size.y),
            screen,
            life_domain::picture::Tiling::of(&entry.document.world),
        )
    };
    let camera = pattern.bounds().map(|bounds| bounds.grown(&1u8.into())).map(fitting);
    Layer::new(context, &camera.unwrap_or_default().picture(pattern), inks)
}
