//! Fitting a rectangle of cells into a picture.

use life_domain::picture::Scene;
use life_domain::{Bounds, Columns, Position, Rows, Size, Viewport, World, brief};
use num_bigint::{BigInt, BigUint};

use super::Look;

/// The most pixels a side, and pixels a cell, when no size is given.
const DEFAULT_SIDE: usize = 720;
const DEFAULT_MAGNIFICATION: usize = 32;

/// From this scale on, cells are so sparse that single pixels would be lost.
const DOTTED_SCALE: u32 = 16;

/// The room that a caption needs.
const CAPTION_WIDTH: usize = 560;
const CAPTION_HEIGHT: usize = 28;

pub struct Framing<'a> {
    pub size: Size,
    look: &'a Look,
    /// A dot is two to this power cells a side, and `magnification` pixels.
    scale: u32,
    magnification: usize,
    has_caption: bool,
}

fn pixels(width: usize, height: usize) -> Size {
    Size::new(Rows(height as u64), Columns(width as u64))
        .expect("a picture's sides are small and positive")
}

pub fn largest_default() -> Size {
    pixels(DEFAULT_SIDE, DEFAULT_SIDE + CAPTION_HEIGHT)
}

impl<'a> Framing<'a> {
    pub fn of(subject: &Bounds, world: &World, look: &'a Look) -> Self {
        let room = look.size.map_or([DEFAULT_SIDE; 2], |size| [size.columns(), size.rows()]);
        // A grid that is shown whole is its own frame.
        let is_whole_grid = world.topology.size().is_some_and(|size| size.centred() == *subject);
        let margin = if is_whole_grid {
            BigUint::ZERO
        } else {
            (&subject.width).max(&subject.height) / 32u8 + 2u8
        };
        let Bounds { width, height, .. } = subject.grown(&margin);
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
        let has_caption = look.size.is_none() && scale > 0;
        let size =
            look.size.unwrap_or_else(|| match dots(scale).map(|dots| dots * magnification) {
                [width, height] if has_caption => {
                    pixels(width.max(CAPTION_WIDTH), height + CAPTION_HEIGHT)
                }
                [width, height] => pixels(width, height),
            });
        Self { size, look, scale, magnification, has_caption }
    }

    /// The world, with `subject` in the middle.
    pub fn scene(&self, world: &World, subject: &Bounds) -> Scene {
        let (width, height, scale) = (self.size.columns(), self.size.rows(), self.scale);
        let start = |first: &BigInt, length: &BigUint, pixels: usize| {
            first
                - (((BigInt::from(pixels / self.magnification) << scale)
                    - BigInt::from(length.clone()))
                    >> 1)
        };
        let above_caption = height - if self.has_caption { CAPTION_HEIGHT } else { 0 };
        let viewport = Viewport {
            corner: Position::new(
                start(&subject.corner.x, &subject.width, width),
                start(&subject.corner.y, &subject.height, above_caption),
            ),
            scale,
            width: width.div_ceil(self.magnification),
            height: height.div_ceil(self.magnification),
        };
        let caption = self.has_caption.then(|| {
            let (generation, population) =
                (brief(&world.generation), brief(&world.pattern.population()));
            format!("generation {generation}   population {population}   2^{scale} cells a dot")
        });
        Scene {
            size: self.size,
            densities: world.pattern.sample(&viewport),
            magnification: self.magnification,
            grid: self.look.grid && scale == 0,
            title: self.look.title.clone(),
            caption,
        }
    }
}
