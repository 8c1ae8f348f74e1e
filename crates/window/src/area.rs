//! The camera counts in pixels, and egui in points, of which each may be several pixels.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use life_editor::Point;

/// The part of the window that a camera's view is shown in.
#[derive(Clone, Copy, PartialEq)]
pub struct Area {
    pub rect: Rect,
    pub pixels_per_point: f32,
}

impl Area {
    pub const NONE: Self = Self { rect: Rect::ZERO, pixels_per_point: 1.0 };

    pub fn in_pixels(self, distance: Vec2) -> Point {
        Point::new(distance.x * self.pixels_per_point, distance.y * self.pixels_per_point)
    }

    /// The place in the view of a place in the window.
    pub fn point(self, at: Pos2) -> Point {
        self.in_pixels(at - self.corner())
    }

    /// The place in the window of a place in the view.
    pub fn place(self, point: Point) -> Pos2 {
        self.corner() + vec2(point.x, point.y) / self.pixels_per_point
    }

    /// On a whole pixel, or cells of one pixel would blur.
    fn corner(self) -> Pos2 {
        (self.rect.min * self.pixels_per_point).round() / self.pixels_per_point
    }
}
