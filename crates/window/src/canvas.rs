//! The cells on screen: one texture with a texel a tile, and lines over it.

use eframe::egui::{
    Color32, ColorImage, Context, FontId, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use life_domain::rule::Style;
use life_domain::{Bounds, Cell, Pattern};
use life_editor::{Camera, Command, Editor, Picture, Point, ScreenKind, Stamp};
use num_bigint::BigInt;

use crate::area::Area;
use crate::theme;

/// Points. Lines between smaller cells would hide them.
const LEAST_RULED_CELL: f32 = 5.0;

pub struct Canvas {
    pub has_grid_lines: bool,
    pub area: Area,
    cells: Option<((Stamp, Camera), Layer)>,
    paste: Option<Layer>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { has_grid_lines: true, area: Area::NONE, cells: None, paste: None }
    }
}

impl Canvas {
    /// Takes all the room that is left.
    pub fn allocate(&mut self, ui: &mut Ui, editor: &mut Editor) -> Response {
        let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (rect, pixels_per_point) = (response.rect, ui.pixels_per_point());
        let area = Area { rect, pixels_per_point };
        if area != self.area {
            self.area = area;
            // An even size puts the middle, and so the cells' edges, on whole pixels.
            let even = (rect.size() * pixels_per_point / 2.0).ceil() * 2.0;
            let screen = ScreenKind::Window { pixels_per_point };
            editor.apply(Command::Resize { size: Point::new(even.x, even.y), screen });
        }
        response
    }

    pub fn paint(&mut self, painter: &Painter, editor: &Editor) {
        let (camera, area) = (editor.camera(), self.area);
        let place = |bounds: &Bounds| {
            let [start, end] = [&bounds.corner, &bounds.end()].map(|cell| camera.point_of(cell));
            Rect::from_min_max(area.place(start), area.place(end)).intersect(area.rect.expand(4.0))
        };
        let surface = place(&editor.surface());
        painter.rect_filled(area.rect, 0.0, theme::OFF_GRID);
        let style = editor.style();
        painter.rect_filled(surface, 0.0, theme::of_state(&style, Cell::DEAD));

        let key = (editor.stamp(), camera.clone());
        let kept = self.cells.take().filter(|(drawn, _)| *drawn == key);
        let fresh = || {
            (key, Layer::new(painter.ctx(), camera, &editor.world().pattern, &style, theme::ALIVE))
        };
        self.cells.insert(kept.unwrap_or_else(fresh)).1.paint(painter, area);

        let preview = editor.paste_preview();
        self.paste = preview.as_ref().map(|piece| {
            let layer = Layer::new(painter.ctx(), camera, &piece.pattern, &style, theme::PASTE);
            layer.paint(painter, area);
            layer
        });
        if self.has_grid_lines && camera.tile() >= LEAST_RULED_CELL * area.pixels_per_point {
            rule(&painter.with_clip_rect(surface), area, camera);
        }
        if let Some(selection) = editor.selection() {
            outline(painter, place(selection), theme::SELECTION);
        }
        if let Some(piece) = preview {
            outline(painter, place(&piece.frame), theme::PASTE);
        } else if let Some(cell) = editor.pointer().filter(|_| !editor.drag_pans()) {
            outline(painter, place(&Bounds::between(cell, cell)), theme::QUIET_TEXT);
        }
        if editor.world().pattern.is_empty() && !editor.can_undo() {
            welcome(painter);
        }
    }
}

/// A pattern as a camera sees it, ready to paint.
pub struct Layer {
    texture: TextureHandle,
    /// In pixels.
    corners: [Point; 2],
}

impl Layer {
    pub fn new(
        context: &Context,
        camera: &Camera,
        pattern: &Pattern,
        style: &Style,
        colour: Color32,
    ) -> Self {
        let Picture { tiles, corner, tile } = camera.picture(pattern);
        let palette = palette(tiles.shades.iter().copied().max().unwrap_or(0), colour);
        let states: Vec<_> = (0..=u8::MAX).map(|state| style.colours.get(&Cell(state))).collect();
        let pixel = |(i, &shade): (usize, &u8)| match states
            [usize::from(tiles.states.get(i).copied().unwrap_or(1))]
        {
            Some(&[red, green, blue]) if shade > 0 => Color32::from_rgb(red, green, blue),
            _ => palette[usize::from(shade)],
        };
        let pixels = tiles.shades.iter().enumerate().map(pixel).collect();
        // Small tiles that are no whole number of pixels would come out in uneven sizes.
        let is_uneven = tile < 3.0 && (tile - tile.round()).abs() > 0.01;
        let filter = if is_uneven { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let image = ColorImage::new([tiles.width, tiles.height], pixels);
        let texture = context.load_texture("cells", image, filter);
        // An edge in the middle of a pixel would fall to either side by chance.
        let corner = Point::new(corner.x.round(), corner.y.round());
        let size = texture.resolution_vec2() * tile;
        Self { texture, corners: [corner, Point::new(corner.x + size.x, corner.y + size.y)] }
    }

    pub fn paint(&self, painter: &Painter, area: Area) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let place = Rect::from_points(&self.corners.map(|corner| area.place(corner)));
        painter.image(self.texture.id(), place, whole, Color32::WHITE);
    }
}

/// The fullest tile in view gets the full colour, so that a sparse pattern has contrast too.
fn palette(fullest: u8, colour: Color32) -> Vec<Color32> {
    let shade = |shade: u8| match shade {
        0 => Color32::TRANSPARENT,
        _ => theme::SPARSE.lerp_to_gamma(colour, (f32::from(shade) / f32::from(fullest)).sqrt()),
    };
    (0..=fullest).map(shade).collect()
}

/// Draws the lines between cells, with every tenth stronger.
fn rule(painter: &Painter, area: Area, camera: &Camera) {
    let first = camera.cell_at(Point::default());
    let (start, end) = (camera.point_of(&first), area.point(area.rect.max));
    let pixels = area.pixels_per_point.round().max(1.0);
    let width = pixels / area.pixels_per_point;
    let lines = |first: &BigInt, start: f32, end: f32| {
        let phase = i32::try_from(first % 10).unwrap_or(0);
        let line = move |i: u16| {
            let is_tenth = (phase + i32::from(i)) % 10 == 0;
            let colour = if is_tenth { theme::TENTH_LINE } else { theme::GRID_LINE };
            let edge = (start.round() + f32::from(i) * camera.tile()).round();
            (edge + pixels / 2.0, Stroke::new(width, colour))
        };
        (0..u16::MAX).map(line).take_while(move |&(at, _)| at < end)
    };
    for (x, stroke) in lines(&first.x, start.x, end.x) {
        painter.vline(area.place(Point::new(x, 0.0)).x, area.rect.y_range(), stroke);
    }
    for (y, stroke) in lines(&first.y, start.y, end.y) {
        painter.hline(area.rect.x_range(), area.place(Point::new(0.0, y)).y, stroke);
    }
}

fn outline(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect(rect, 0.0, colour.gamma_multiply(0.15), (1.0, colour), StrokeKind::Outside);
}

fn welcome(painter: &Painter) {
    let (room, margin) = (painter.clip_rect(), vec2(24.0, 16.0));
    let text = "Click or drag to draw cells, then press Start".into();
    let width = room.width() - 3.0 * margin.x;
    let text = painter.layout(text, FontId::proportional(18.0), Color32::WHITE, width);
    let place = Rect::from_center_size(room.center_top() + vec2(0.0, 60.0), text.size());
    painter.rect_filled(place.expand2(margin), 10.0, theme::OFF_GRID);
    painter.galley(place.min, text, Color32::WHITE);
}
