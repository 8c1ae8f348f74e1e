//! Fitting a rectangle of cells into a picture.

use num_bigint::{BigInt, BigUint};

use super::{Placement, Scene, Theme, Tiling};
use crate::{Bounds, Columns, Position, Rows, Size, Viewport, World, brief};

/// In pixels.
pub const MAX_PICTURE_SIDE: usize = 16_384;

/// The most pixels a side, and pixels a cell, when no size is given.
const DEFAULT_SIDE: usize = 720;
const DEFAULT_MAGNIFICATION: usize = 32;

/// From this scale on, cells are so sparse that single pixels would be lost.
const DOTTED_SCALE: u32 = 16;

/// The room that a caption needs.
const CAPTION_WIDTH: usize = 560;
const GENERATION_WIDTH: usize = 160;
const CAPTION_HEIGHT: usize = 28;

/// How cells are pictured.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice by itself")]
pub struct Look {
    /// In pixels. Without one, the picture takes the shape of the pattern.
    pub size: Option<Size>,
    /// The pixels along a cell's side. Without it, as many as fit.
    pub cell: Option<usize>,
    pub grid: bool,
    pub theme: Theme,
    pub hides_caption: bool,
    /// Also where there would be no caption.
    pub shows_generation: bool,
    /// Whether hexagons and triangles are drawn as the squares that they are stored as.
    pub has_only_squares: bool,
    pub title: Option<String>,
}

pub struct Framing<'a> {
    pub size: Size,
    look: &'a Look,
    /// A dot is two to this power cells a side, and `magnification` pixels.
    scale: u32,
    magnification: usize,
    tiling: Tiling,
    has_caption: bool,
    /// Whether cells outside the subject are left out.
    is_exact: bool,
}

fn pixels(width: usize, height: usize) -> Size {
    Size::new(Rows(height as u64), Columns(width as u64))
        .expect("a picture's sides are small and positive")
}

impl Scene {
    /// A world as it stands, with all of it in view.
    #[must_use]
    pub fn of(world: &World, look: &Look) -> Self {
        let subject = Framing::subject(world, world.pattern.bounds(), false);
        Framing::of(&subject, world, look, false).scene(world, &subject)
    }
}

impl Look {
    fn tiling(&self, world: &World) -> Tiling {
        if self.has_only_squares { Tiling::Squares } else { Tiling::of(world) }
    }

    /// The width and height that a subject needs, in cells. A rectangle that was asked for, or a grid
    /// that is shown whole, has no margin.
    fn room_for(&self, subject: &Bounds, world: &World, is_exact: bool) -> [BigUint; 2] {
        let [width, height] = self.tiling(world).drawn_sides(subject);
        if is_exact || world.topology.size().is_some_and(|size| size.centred() == *subject) {
            return [width, height];
        }
        let margin = (&width).max(&height) / 32u8 + 2u8;
        [width, height].map(|side| side + &margin * 2u8)
    }

    /// The size of a picture whose cells take so many pixels, and whether it has a caption.
    fn size_for(&self, [width, height]: [usize; 2], scale: u32) -> (Size, bool) {
        let caption_width = match self.size {
            None if scale > 0 && !self.hides_caption => CAPTION_WIDTH,
            Some(size) => return (size, self.shows_generation),
            None if self.shows_generation => GENERATION_WIDTH,
            None => return (pixels(width, height), false),
        };
        (pixels(width.max(caption_width), height + CAPTION_HEIGHT), true)
    }
}

impl<'a> Framing<'a> {
    /// The most that a picture takes when no size is given.
    #[must_use]
    pub fn largest_default() -> Size {
        pixels(DEFAULT_SIDE, DEFAULT_SIDE + CAPTION_HEIGHT)
    }

    /// What must be in view: the live cells, and the whole of a grid unless they are followed.
    #[must_use]
    pub fn subject(world: &World, live: Option<Bounds>, follow: bool) -> Bounds {
        let live = live.unwrap_or_else(|| Bounds::new(Position::default(), 1u8, 1u8));
        if follow { live } else { world.topology.extent(&live) }
    }

    /// With cells of so many pixels a side. None if the picture would be too large.
    #[must_use]
    pub fn with_cells(
        magnification: usize,
        subject: &Bounds,
        world: &World,
        look: &'a Look,
        is_exact: bool,
    ) -> Option<Self> {
        let [width, height] = look.room_for(subject, world, is_exact);
        let length = |cells: BigUint| {
            usize::try_from(cells * magnification).ok().filter(|&it| it <= MAX_PICTURE_SIDE)
        };
        let sides = if look.size.is_some() { [1; 2] } else { [length(width)?, length(height)?] };
        let ((size, has_caption), tiling) = (look.size_for(sides, 0), look.tiling(world));
        Some(Self { size, look, scale: 0, magnification, tiling, has_caption, is_exact })
    }

    /// With cells as large as fit.
    #[must_use]
    pub fn of(subject: &Bounds, world: &World, look: &'a Look, is_exact: bool) -> Self {
        let room = look.size.map_or([DEFAULT_SIDE; 2], |size| [size.columns(), size.rows()]);
        let [width, height] = look.room_for(subject, world, is_exact);
        let dots = |scale: u32| {
            [&width, &height]
                .map(|side| usize::try_from(((side - 1u8) >> scale) + 1u8).unwrap_or(usize::MAX))
        };
        let fitting = |scale: u32| (room[0] / dots(scale)[0]).min(room[1] / dots(scale)[1]);
        let least = u32::try_from(width.bits().max(height.bits()).saturating_sub(17)).unwrap_or(0);
        let wanted = |scale| if scale >= DOTTED_SCALE && room[0].min(room[1]) > 1 { 2 } else { 1 };
        let scale =
            (least..u32::MAX).find(|&scale| fitting(scale) >= wanted(scale)).unwrap_or(least);
        let most = if look.size.is_some() { usize::MAX } else { DEFAULT_MAGNIFICATION };
        let magnification = fitting(scale).min(most);
        let (size, has_caption) =
            look.size_for(dots(scale).map(|dots| dots * magnification), scale);
        Self { size, look, scale, magnification, tiling: look.tiling(world), has_caption, is_exact }
    }

    /// The cells that can be seen, with `subject` in the middle.
    #[must_use]
    pub fn visible(&self, subject: &Bounds) -> Bounds {
        let Viewport { corner, scale, width, height } = self.viewport(subject).0;
        Bounds::new(corner, BigUint::from(width) << scale, BigUint::from(height) << scale)
    }

    #[expect(clippy::cast_precision_loss, reason = "a picture's sides are small")]
    fn viewport(&self, subject: &Bounds) -> (Viewport, Placement) {
        let (width, height, scale) = (self.size.columns(), self.size.rows(), self.scale);
        let start = |first: &BigInt, length: &BigUint, pixels: usize| {
            first
                - (((BigInt::from(pixels / self.magnification) << scale)
                    - BigInt::from(length.clone()))
                    >> 1)
        };
        let above_caption =
            height.saturating_sub(if self.has_caption { CAPTION_HEIGHT } else { 0 });
        let placement =
            Placement { tiling: self.tiling, corner: [0.0; 2], side: self.magnification as f32 };
        if self.tiling != Tiling::Squares {
            // The subject's middle goes in the picture's, and the tiles are counted from there.
            let twice = &subject.corner + &subject.end();
            let middle = Position::new(&twice.x >> 1, &twice.y >> 1);
            let beyond =
                [&twice.x, &twice.y].map(|it| if scale == 0 && it.bit(0) { -0.5 } else { 0.0 });
            let corner = [width, above_caption].map(|pixels| pixels as f32 / 2.0);
            let corner = Placement { corner, ..placement }.pixel_of(beyond);
            let placement =
                Placement { tiling: self.tiling.seen_from(&middle), corner, ..placement };
            let (first, [width, height]) = placement.covering([width as f32, height as f32]);
            let corner = &middle + &Position::new(&first.x << scale, &first.y << scale);
            return (Viewport { corner, scale, width, height }, placement.seen_from(&first));
        }
        let viewport = Viewport {
            corner: Position::new(
                start(&subject.corner.x, &subject.width, width),
                start(&subject.corner.y, &subject.height, above_caption),
            ),
            scale,
            width: width.div_ceil(self.magnification),
            height: height.div_ceil(self.magnification),
        };
        (viewport, placement)
    }

    /// The world, with `subject` in the middle.
    #[must_use]
    pub fn scene(&self, world: &World, subject: &Bounds) -> Scene {
        let scale = self.scale;
        let shown = if self.is_exact { &world.pattern.cropped(subject) } else { &world.pattern };
        let caption = self.has_caption.then(|| {
            let (generation, population) =
                (brief(&world.generation), brief(&world.pattern.population()));
            if scale == 0 || self.look.hides_caption {
                return format!("generation {generation}");
            }
            format!("generation {generation}   population {population}   2^{scale} cells a dot")
        });
        let ((viewport, placement), style) = (self.viewport(subject), world.rule.style());
        Scene {
            size: self.size,
            densities: shown.sample(&viewport),
            placement,
            icons: style.icons,
            theme: self.look.theme,
            colours: style.colours,
            magnification: self.magnification,
            grid: self.look.grid && scale == 0,
            title: self.look.title.clone(),
            caption,
        }
    }
}
