//! Which part of the plane is in view, and how large.
//!
//! The centre is a big integer in fractions of a cell, so the view is as exact at 10^100 as at the
//! origin. Only distances within the view are floats.

use life_domain::limits::MAX_LEVEL;
use life_domain::picture::{Place, Placement, Tiling};
use life_domain::{Bounds, Densities, Pattern, Position, Viewport};
use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, ToPrimitive};

/// A cell has two to this power parts each way.
const PART_BITS: u32 = 16;
const PARTS: f32 = 65_536.0;

/// Pixels. Whatever lies further out of view is placed here.
const FAR: f32 = 1e5;

/// A zoom that no screen goes past.
const CLOSEST: f32 = 10.0;

/// Tiles. From afar, what spans fewer has no shape to see.
const SPECK: u8 = 8;

/// A place in the view or a distance, in pixels from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    #[must_use]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

impl From<Place> for Point {
    fn from([x, y]: Place) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub(crate) fn unit(self) -> (i8, i8) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }
}

/// What the view is shown on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ScreenKind {
    /// No cell is cut by its top or left edge.
    Terminal,
    /// A point is about as large on every screen, however fine its pixels are.
    Window { pixels_per_point: f32 },
}

/// Tiles that cover the view. Each is a cell or, from afar, the density of many.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Picture {
    pub tiles: Densities,
    /// A tile's side is a pixel or more.
    pub placement: Placement,
    /// For each tile, as the [`Colouring`](crate::Colouring) says. A plain picture has none.
    #[cfg_attr(feature = "serde", serde(with = "serde_bytes"))]
    pub tints: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    centre: Position,
    /// A cell is two to this power pixels a side.
    zoom: f32,
    size: Point,
    screen: ScreenKind,
    tiling: Tiling,
    /// What was last fitted, and is fitted anew on resizing, until the view is moved.
    fitted: Option<Bounds>,
}

impl Default for Camera {
    fn default() -> Self {
        let (centre, size) = (Position::default(), Point::new(640.0, 480.0));
        let screen = ScreenKind::Window { pixels_per_point: 1.0 };
        Self { centre, zoom: 0.0, size, screen, tiling: Tiling::Squares, fitted: None }
    }
}

impl Camera {
    /// A camera of this size on the whole of a rectangle.
    #[must_use]
    pub fn fitting(bounds: &Bounds, size: Point, screen: ScreenKind, tiling: Tiling) -> Self {
        let mut camera = Self { size, screen, tiling, ..Self::default() };
        camera.fit(bounds);
        camera
    }

    /// Two to this power cells make a tile's side.
    #[must_use]
    pub fn scale(&self) -> u32 {
        (-self.zoom).ceil().to_u32().unwrap_or(0)
    }

    /// Cells to pixels, as Golly writes it: `1:8` is close up, and `2^10:1` far out.
    #[must_use]
    pub fn scale_text(&self) -> String {
        match self.scale() {
            0 => format!("1:{:.0}", self.tile()),
            scale @ 1..=9 => format!("{}:1", 1 << scale),
            scale => format!("2^{scale}:1"),
        }
    }

    /// Pixels along a tile's side.
    #[must_use]
    pub fn tile(&self) -> f32 {
        if self.zoom < 0.0 { self.zoom.rem_euclid(1.0) } else { self.zoom }.exp2()
    }

    #[must_use]
    pub fn middle(&self) -> Point {
        Point::new(self.size.x / 2.0, self.size.y / 2.0)
    }

    #[must_use]
    pub fn cell_at(&self, point: Point) -> Position {
        let parts = &self.origin() + &self.parts_in(point);
        let cell = Position::new(&parts.x >> PART_BITS, &parts.y >> PART_BITS);
        let rest = &parts - &in_parts(&cell);
        let place = [rest.x, rest.y].map(|it| it.to_f32().unwrap_or(0.0) / PARTS);
        let shapes = if self.scale() > 0 { Tiling::Squares } else { self.tiling.seen_from(&cell) };
        let [x, y] = shapes.cell_at(place).map(|it| it.to_i8().unwrap_or(0));
        &cell + &Position::new(x, y)
    }

    #[must_use]
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Text can show no more than the slant of hexagons.
    pub fn set_tiling(&mut self, tiling: Tiling) {
        let tiling = match (self.screen, tiling) {
            (ScreenKind::Terminal, Tiling::Hexagons) => Tiling::Bricks,
            (ScreenKind::Terminal, _) => Tiling::Squares,
            _ => tiling,
        };
        if std::mem::replace(&mut self.tiling, tiling) != tiling {
            self.resize(self.size, self.screen);
        }
    }

    /// The tiles, as counted from one whose corner is this cell's.
    #[must_use]
    pub fn placement(&self, first: &Position) -> Placement {
        let Point { x, y } = self.point_of(first);
        Placement { tiling: self.tiling.seen_from(first), corner: [x, y], side: self.tile() }
    }

    /// The corners of a rectangle of cells, clockwise. Sides that are out of view are brought nearer.
    #[must_use]
    pub fn corners_of(&self, bounds: &Bounds) -> [Point; 4] {
        let near = self.visible().grown(&(BigUint::from(8u8) << self.scale()));
        let (least, most) = (&near.corner, near.end());
        let [start, end] = [bounds.corner.clone(), bounds.end()].map(|Position { x, y }| {
            (x.clamp(least.x.clone(), most.x.clone()), y.clamp(least.y.clone(), most.y.clone()))
        });
        let corners = [(&start, &start), (&end, &start), (&end, &end), (&start, &end)];
        corners.map(|((x, _), (_, y))| self.point_of(&Position { x: x.clone(), y: y.clone() }))
    }

    /// Where a cell's top-left corner appears.
    #[must_use]
    pub fn point_of(&self, cell: &Position) -> Point {
        let offset = &in_parts(cell) - &self.origin();
        let pixels = |parts: BigInt, side: f32| {
            let tiles = (parts >> self.scale()).to_f32().unwrap_or(FAR) / PARTS;
            (tiles * side).clamp(-FAR, FAR)
        };
        let across = if self.tiling.slants() { offset.x - (&offset.y >> 1) } else { offset.x };
        Point::new(
            pixels(across, self.tile()),
            pixels(offset.y, self.tile() * self.tiling.row_height()),
        )
    }

    /// The least rectangle of cells that has all those in view.
    #[must_use]
    pub fn visible(&self) -> Bounds {
        let last = Point::new(self.size.x - 1.0, self.size.y - 1.0);
        let between = |one, other| Bounds::between(&self.cell_at(one), &self.cell_at(other));
        between(Point::default(), last)
            .including(&between(Point::new(last.x, 0.0), Point::new(0.0, last.y)))
    }

    pub(crate) fn shows_any_of(&self, bounds: &Bounds) -> bool {
        let visible = self.visible();
        let both = visible.including(bounds);
        both.width < visible.width + &bounds.width && both.height < visible.height + &bounds.height
    }

    pub(crate) fn makes_a_speck_of(&self, bounds: &Bounds) -> bool {
        self.scale() > 0 && (&bounds.width).max(&bounds.height) >> self.scale() < SPECK.into()
    }

    /// How many times a cell must double to be as large as a small pattern's are shown.
    pub(crate) fn distance(&self) -> f32 {
        self.closest_fit() - self.zoom
    }

    /// The centre in parts of a cell, and the zoom.
    pub(crate) fn place(&self) -> (&Position, f32) {
        (&self.centre, self.zoom)
    }

    pub(crate) fn go_to(&mut self, centre: Position, zoom: f32) {
        let limit = MAX_LEVEL.to_f32().unwrap_or_default();
        (self.centre, self.zoom, self.fitted) = (centre, zoom.clamp(-limit, CLOSEST), None);
    }

    /// How a pattern looks from here, at a cost that depends on the pixels and not on the cells.
    #[must_use]
    pub fn picture(&self, pattern: &Pattern) -> Picture {
        let viewport = self.viewport();
        let (tiles, placement) = (pattern.sample(&viewport), self.placement(&viewport.corner));
        Picture { tiles, placement, tints: Vec::new() }
    }

    pub(crate) fn viewport(&self) -> Viewport {
        let (scale, near) = (self.scale(), self.cell_at(Point::default()));
        let near = Position::new(near.x >> scale << scale, near.y >> scale << scale);
        let (first, [width, height]) = self.placement(&near).covering([self.size.x, self.size.y]);
        Viewport {
            corner: &near + &Position::new(first.x << scale, first.y << scale),
            scale,
            width,
            height,
        }
    }

    pub fn resize(&mut self, size: Point, screen: ScreenKind) {
        (self.size, self.screen) = (Point::new(size.x.max(1.0), size.y.max(1.0)), screen);
        if let Some(bounds) = self.fitted.take() {
            self.fit(&bounds);
        }
    }

    pub fn pan(&mut self, by: Point) {
        self.centre = &self.centre - &self.parts_in(by);
        self.fitted = None;
    }

    /// The pan that brings an eighth of the view in from one side.
    pub(crate) fn stride(&self, towards: Direction) -> Point {
        let tiles = (self.size.x.min(self.size.y) / 8.0 / self.tile()).ceil();
        let (x, y) = towards.unit();
        Point::new(f32::from(-x) * tiles * self.tile(), f32::from(-y) * tiles * self.tile())
    }

    pub fn zoom_about(&mut self, by: f32, about: Point) {
        let from_middle = Point::new(about.x - self.middle().x, about.y - self.middle().y);
        let anchor = &self.centre + &self.parts_in(from_middle);
        let furthest = -MAX_LEVEL.to_f32().unwrap_or_default();
        self.zoom = (self.zoom + by).clamp(furthest, self.closest_fit() + 2.0);
        self.centre = &anchor - &self.parts_in(from_middle);
        self.fitted = None;
    }

    /// Keys go to powers of two, where every tile has the same whole number of pixels.
    pub(crate) fn zoom_in(&mut self) {
        self.zoom_about(self.zoom.floor() + 1.0 - self.zoom, self.middle());
        self.zoom = self.zoom.round();
    }

    pub(crate) fn zoom_out(&mut self) {
        self.zoom_about(self.zoom.ceil() - 1.0 - self.zoom, self.middle());
        self.zoom = self.zoom.round();
    }

    pub fn fit(&mut self, bounds: &Bounds) {
        self.zoom = self.zoom_to_hold(bounds).min(self.closest_fit());
        self.centre_on(bounds);
        self.fitted = Some(bounds.clone());
    }

    /// Keeps a moving rectangle in the middle. If it was in view as a whole, it stays so.
    pub(crate) fn follow(&mut self, before: &Bounds, after: &Bounds) {
        if self.zoom <= self.zoom_to_hold(before) {
            self.zoom = self.zoom.min(self.zoom_to_hold(after));
        }
        self.centre_on(after);
    }

    pub(crate) fn centre_on(&mut self, bounds: &Bounds) {
        let twice = in_parts(&(&bounds.corner + &bounds.end()));
        self.centre = Position::new(twice.x >> 1, twice.y >> 1);
        self.fitted = None;
    }

    /// A small pattern gets room to move in. A terminal's pixels are large, and it has few.
    fn closest_fit(&self) -> f32 {
        match self.screen {
            ScreenKind::Terminal => 2.0,
            ScreenKind::Window { pixels_per_point } => 4.0 + pixels_per_point.log2().round(),
        }
    }

    /// A window shows cells in any whole number of pixels. Otherwise it is a power of two.
    fn zoom_to_hold(&self, bounds: &Bounds) -> f32 {
        let along = |pixels: f32, cells: &BigUint| {
            let excess = cells.bits().saturating_sub(24);
            let leading = (cells >> excess).to_f32().unwrap_or(1.0);
            (pixels * 0.96 / leading).log2() - excess.to_f32().unwrap_or(0.0)
        };
        let [width, height] = self.tiling.drawn_sides(bounds);
        let exact = along(self.size.x, &width).min(along(self.size.y, &height));
        match self.screen {
            ScreenKind::Window { .. } if exact > 0.0 => exact.exp2().floor().log2(),
            _ => exact.floor(),
        }
    }

    /// The view's top-left corner, in parts of a cell.
    fn origin(&self) -> Position {
        let Position { x, y } = &self.centre - &self.parts_in(self.middle());
        let bits = if self.screen == ScreenKind::Terminal { PART_BITS + self.scale() } else { 0 };
        Position::new(x >> bits << bits, y >> bits << bits)
    }

    fn parts_in(&self, distance: Point) -> Position {
        let parts = |pixels: f32| {
            BigInt::from_f32(pixels / self.tile() * PARTS).unwrap_or_default() << self.scale()
        };
        let [x, y] = self.tiling.on_the_lattice([distance.x, distance.y]);
        Position::new(parts(x), parts(y))
    }
}

fn in_parts(cell: &Position) -> Position {
    Position::new(&cell.x << PART_BITS, &cell.y << PART_BITS)
}
