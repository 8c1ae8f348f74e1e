//! Fitting a rectangle of cells into a picture.

use num_bigint::{BigInt, BigUint};

use super::{Scene, Theme};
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
const CAPTION_HEIGHT: usize = 28;

/// How cells are pictured.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// In pixels. Without one, the picture takes the shape of the pattern.
    pub size: Option<Size>,
    /// The pixels along a cell's side. Without it, as many as fit.
    pub cell: Option<usize>,
    pub grid: bool,
    pub theme: Theme,
    pub hides_caption: bool,
    pub title: Option<String>,
}

pub struct Framing<'a> {
    pub size: Size,
    look: &'a Look,
    /// A dot is two to this power cells a side, and `magnification` pixels.
    scale: u32,
    magnification: usize,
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

/// A rectangle that was asked for, or a grid that is shown whole, is its own frame.
fn with_margin(subject: &Bounds, world: &World, is_exact: bool) -> Bounds {
    if is_exact || world.topology.size().is_some_and(|size| size.centred() == *subject) {
        return subject.clone();
    }
    subject.grown(&((&subject.width).max(&subject.height) / 32u8 + 2u8))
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
        let Bounds { width, height, .. } = with_margin(subject, world, is_exact);
        let length = |cells: BigUint| {
            usize::try_from(cells * magnification).ok().filter(|&it| it <= MAX_PICTURE_SIDE)
        };
        let size = look.size.or_else(|| Some(pixels(length(width)?, length(height)?)))?;
        Some(Self { size, look, scale: 0, magnification, has_caption: false, is_exact })
    }

    /// With cells as large as fit.
    #[must_use]
    pub fn of(subject: &Bounds, world: &World, look: &'a Look, is_exact: bool) -> Self {
        let room = look.size.map_or([DEFAULT_SIDE; 2], |size| [size.columns(), size.rows()]);
        let Bounds { width, height, .. } = with_margin(subject, world, is_exact);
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
        let has_caption = look.size.is_none() && scale > 0 && !look.hides_caption;
        let size =
            look.size.unwrap_or_else(|| match dots(scale).map(|dots| dots * magnification) {
                [width, height] if has_caption => {
                    pixels(width.max(CAPTION_WIDTH), height + CAPTION_HEIGHT)
                }
                [width, height] => pixels(width, height),
            });
        Self { size, look, scale, magnification, has_caption, is_exact }
    }

    /// The cells that can be seen, with `subject` in the middle.
    #[must_use]
    pub fn visible(&self, subject: &Bounds) -> Bounds {
        let Viewport { corner, scale, width, height } = self.viewport(subject);
        Bounds::new(corner, BigUint::from(width) << scale, BigUint::from(height) << scale)
    }

    fn viewport(&self, subject: &Bounds) -> Viewport {
        let (width, height, scale) = (self.size.columns(), self.size.rows(), self.scale);
        let start = |first: &BigInt, length: &BigUint, pixels: usize| {
            first
                - (((BigInt::from(pixels / self.magnification) << scale)
                    - BigInt::from(length.clone()))
                    >> 1)
        };
        let above_caption = height - if self.has_caption { CAPTION_HEIGHT } else { 0 };
        Viewport {
            corner: Position::new(
                start(&subject.corner.x, &subject.width, width),
                start(&subject.corner.y, &subject.height, above_caption),
            ),
            scale,
            width: width.div_ceil(self.magnification),
            height: height.div_ceil(self.magnification),
        }
    }

    /// The world, with `subject` in the middle.
    #[must_use]
    pub fn scene(&self, world: &World, subject: &Bounds) -> Scene {
        let scale = self.scale;
        let shown = if self.is_exact { &world.pattern.cropped(subject) } else { &world.pattern };
        let caption = self.has_caption.then(|| {
            let (generation, population) =
                (brief(&world.generation), brief(&world.pattern.population()));
            format!("generation {generation}   population {population}   2^{scale} cells a dot")
        });
        Scene {
            size: self.size,
            densities: shown.sample(&self.viewport(subject)),
            theme: self.look.theme,
            colours: world.rule.style().colours,
            magnification: self.magnification,
            grid: self.look.grid && scale == 0,
            title: self.look.title.clone(),
            caption,
        }
    }
}
