//! The built-in patterns, by thumbnail.

use eframe::egui::{
    Align2, Context, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use life_application::built_ins::BuiltIn;
use life_editor::{Camera, Command, Editor, Point, ScreenKind};

use crate::area::Area;
use crate::canvas::Layer;
use crate::theme;

pub const WIDTH: f32 = 256.0;

const CARD: Vec2 = vec2(110.0, 92.0);
const THUMBNAIL: Vec2 = vec2(94.0, 60.0);

pub struct Gallery {
    pub is_open: bool,
    /// Made at the first look, and again for a screen with other pixels.
    cards: Option<Vec<Card>>,
    pixels_per_point: f32,
}

struct Card {
    built_in: BuiltIn,
    thumbnail: Layer,
}

impl Gallery {
    pub fn new(is_open: bool) -> Self {
        Self { is_open, cards: None, pixels_per_point: 1.0 }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if ui.pixels_per_point().to_bits() != self.pixels_per_point.to_bits() {
            (self.cards, self.pixels_per_point) = (None, ui.pixels_per_point());
        }
        let cards = self.cards.get_or_insert_with(|| {
            let built_ins = editor.built_ins().into_iter().flatten();
            built_ins.filter_map(|built_in| Card::new(ui.ctx(), built_in)).collect()
        });
        theme::section(ui, "Built-in patterns");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for row in cards.chunks(2) {
                ui.horizontal(|ui| row.iter().for_each(|card| card.show(ui, editor)));
            }
        });
    }
}

impl Card {
    fn new(context: &Context, built_in: BuiltIn) -> Option<Self> {
        let pattern = &built_in.document.world.pattern;
        let bounds = pattern.bounds()?.grown(&1u8.into());
        let pixels_per_point = context.pixels_per_point();
        let (size, screen) =
            (THUMBNAIL * pixels_per_point, ScreenKind::Window { pixels_per_point });
        let camera = Camera::fitting(&bounds, Point::new(size.x, size.y), screen);
        let style = built_in.document.world.rule.style();
        Some(Self {
            thumbnail: Layer::new(context, &camera, pattern, &style, theme::ALIVE),
            built_in,
        })
    }

    fn show(&self, ui: &mut Ui, editor: &mut Editor) {
        let name = self.built_in.name;
        let (card, painter) = ui.allocate_painter(CARD, Sense::click());
        card.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        let edge = if card.hovered() || card.has_focus() { theme::ALIVE } else { theme::GRID_LINE };
        painter.rect(card.rect, 6.0, theme::GROUND, (1.0, edge), StrokeKind::Inside);
        let picture = Rect::from_min_size(card.rect.min + vec2(8.0, 8.0), THUMBNAIL);
        let area = Area { rect: picture, pixels_per_point: ui.pixels_per_point() };
        self.thumbnail.paint(&painter.with_clip_rect(picture), area);
        let (base, font) = (card.rect.center_bottom() - vec2(0.0, 6.0), FontId::proportional(12.0));
        painter.text(base, Align2::CENTER_BOTTOM, name, font, ui.visuals().text_color());
        if card.on_hover_text(self.built_in.description()).clicked() {
            editor.apply(Command::OpenBuiltIn(name));
        }
    }
}
