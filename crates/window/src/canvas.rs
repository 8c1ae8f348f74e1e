//! The cells on screen: layers of them, and lines over those.

use std::sync::Arc;

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    vec2,
};
use life_domain::picture::{Placement, Tiling};
use life_domain::{Bounds, Cell, Topology};
use life_editor::{Camera, Command, Connection, Frame, Picture, Point, ScreenKind};
use num_bigint::BigInt;

use crate::area::Area;
use crate::host::Host;
use crate::layer::{Inks, Layer};
use crate::theme::Colours;

/// Points. Lines between smaller cells would hide them.
const LEAST_RULED_CELL: f32 = 5.0;

pub struct Canvas {
    pub area: Area,
    /// The colour behind all that it paints.
    pub backdrop: Color32,
    /// With the picture and the ground that it was made for.
    cells: Option<(Arc<Picture>, Color32, Layer)>,
    /// The ghost and the held cells, whose textures must last until they are painted.
    overlays: Vec<Layer>,
    lines: Option<Layer>,
}

impl Default for Canvas {
    fn default() -> Self {
        let (backdrop, cells, overlays, lines) = Default::default();
        Self { area: Area::NONE, backdrop, cells, overlays, lines }
    }
}

impl Canvas {
    /// Takes all the room that is left.
    pub fn allocate(&mut self, ui: &mut Ui, editor: &mut Connection) -> Response {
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

    pub fn paint(&mut self, painter: &Painter, editor: &Frame, host: Host) {
        let (context, area, camera) = (painter.ctx(), self.area, &editor.camera);
        let inks = || Inks::of(&editor.style, context);
        let (colours, ground) = (inks().colours, inks().of_state(Cell::DEAD));
        let kept =
            self.cells.take().filter(|it| Arc::ptr_eq(&it.0, &editor.cells) && it.1 == ground);
        let (.., cells) = self.cells.insert(kept.unwrap_or_else(|| {
            let layer =
                Layer::new(context, &editor.cells, &inks().tinted(editor.settings.colouring));
            (Arc::clone(&editor.cells), ground, layer)
        }));
        self.overlays.clear();
        if let Some(held) = &editor.held {
            let ghost = held.ghost.as_ref().map(|it| Layer::new(context, it, &inks().for_ghost()));
            self.overlays.extend(ghost);
            self.overlays.push(Layer::new(context, &held.cells, &inks().for_held_cells()));
        }

        let place = |bounds: &Bounds| camera.corners_of(bounds).map(|it| area.place(it));
        let surface = place(&editor.surface);
        let has_edges = editor.topology != Topology::Plane;
        self.backdrop = if has_edges { colours.off_grid } else { ground };
        if host == Host::Desktop {
            painter.rect_filled(area.rect, 0.0, self.backdrop);
        }
        if has_edges {
            painter.add(Shape::convex_polygon(surface.into(), ground, Stroke::NONE));
        }
        [&*cells].into_iter().chain(&self.overlays).for_each(|layer| layer.paint(painter, area));
        if editor.settings.grid_lines && camera.tile() >= LEAST_RULED_CELL * area.pixels_per_point {
            if camera.tiling() == Tiling::Squares {
                let grid = Rect::from_points(&surface).intersect(area.rect);
                grid_lines(&painter.with_clip_rect(grid), area, camera, colours);
            } else {
                let placement = editor.cells.placement;
                let placement = Placement { corner: placement.corner.map(f32::round), ..placement };
                let lines = Layer::of_lines(
                    context,
                    placement,
                    camera.corners_of(&editor.surface),
                    colours.grid_line,
                );
                lines.paint(painter, area);
                self.lines = Some(lines);
            }
        }
        if let Some(selection) = editor.selection.as_ref() {
            outline(painter, place(selection).into(), colours.selection);
        }
        if let Some(held) = &editor.held {
            outline(painter, place(&held.bounds).into(), colours.held);
        } else if let Some(cell) = editor.pointer.as_ref().filter(|_| !editor.drag_pans) {
            let corners = camera.placement(cell).outline(0, 1).map(|it| area.place(it.into()));
            let speck = || place(&Bounds::between(cell, cell)).into();
            outline(
                painter,
                if camera.scale() > 0 { speck() } else { corners.collect() },
                colours.quiet_text,
            );
        }
        if let Some(object) = editor.object.as_ref() {
            let frame = Rect::from_points(&place(&object.bounds)).intersect(area.rect.expand(4.0));
            name_tag(painter, frame, &object.description, colours);
        }
        if editor.is_empty() && !editor.can_undo && self.overlays.is_empty() {
            welcome(painter, colours);
        }
    }
}

/// Draws the lines between cells, with every tenth stronger.
fn grid_lines(painter: &Painter, area: Area, camera: &Camera, colours: &Colours) {
    let first = camera.cell_at(Point::default());
    let (start, end) = (camera.point_of(&first), area.point(area.rect.max));
    let pixels = area.pixels_per_point.round().max(1.0);
    let width = pixels / area.pixels_per_point;
    let lines = |first: &BigInt, start: f32, end: f32| {
        let phase = i32::try_from(first % 10).unwrap_or(0);
        let line = move |i: u16| {
            let is_tenth = (phase + i32::from(i)) % 10 == 0;
            let colour = if is_tenth { colours.tenth_line } else { colours.grid_line };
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

fn outline(painter: &Painter, corners: Vec<Pos2>, colour: Color32) {
    painter.add(Shape::convex_polygon(
        corners,
        colour.gamma_multiply(0.15),
        Stroke::new(1.0, colour),
    ));
}

fn name_tag(painter: &Painter, object: Rect, text: &str, colours: &Colours) {
    let (room, frame) = (painter.clip_rect().shrink(8.0), object.expand(3.0));
    painter.rect_stroke(frame, 3.0, (1.0, colours.quiet_text), StrokeKind::Outside);
    let text = painter.layout(text.into(), FontId::proportional(13.0), colours.text, room.width());
    let place = Align2::CENTER_BOTTOM.anchor_size(frame.center_top() - vec2(0.0, 8.0), text.size());
    let corner = place.min.min(room.max - text.size()).max(room.min);
    let place = Rect::from_min_size(corner, text.size()).expand2(vec2(6.0, 3.0));
    painter.rect_filled(place, 4.0, colours.off_grid.gamma_multiply(0.9));
    painter.galley(corner, text, colours.text);
}

fn welcome(painter: &Painter, colours: &Colours) {
    let (room, margin) = (painter.clip_rect(), vec2(24.0, 16.0));
    let text = "Click or drag to draw cells, then press Start".into();
    let width = room.width() - 3.0 * margin.x;
    let text = painter.layout(text, FontId::proportional(18.0), colours.text, width);
    let place = Rect::from_center_size(room.center_top() + vec2(0.0, 60.0), text.size());
    painter.rect_filled(place.expand2(margin), 10.0, colours.off_grid);
    painter.galley(place.min, text, colours.text);
}
