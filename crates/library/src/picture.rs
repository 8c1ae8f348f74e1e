//! Pictures and films of a pattern, in files.

use std::path::Path;

use life_application::ports::{Destination, PictureOutput};
use life_application::render::{Camera, Focus, Look, Render, RenderRequest};
use life_application::timeline::{PictureError, Sampler};
use life_domain::picture::MAX_PICTURE_SIDE;
use life_domain::{Columns, Rows, Size};

use crate::{Bounds, Error, Integer, Pattern, Run};

/// The background of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Light cells on a dark ground.
    #[default]
    Dark,
    /// Dark cells on white.
    Light,
}

impl From<Theme> for life_domain::picture::Theme {
    fn from(theme: Theme) -> Self {
        if theme == Theme::Dark { Self::Dark } else { Self::Light }
    }
}

/// What [`Pattern::render`] shows. The fields are the flags of `life render`, and have its defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Picture {
    /// How far to run first. A GIF shows the way there, and by default 120 generations.
    pub generations: Option<Integer>,
    /// The width and the height, in pixels.
    pub size: Option<(u32, u32)>,
    /// The pixels along a cell's side.
    pub cell: Option<u32>,
    /// Whether lines part the cells.
    pub grid: bool,
    /// The background.
    pub theme: Theme,
    /// Whether to leave out the line that gives the scale, where cells are smaller than pixels.
    pub no_caption: bool,
    /// Shows just this rectangle.
    pub view: Option<Bounds>,
    /// Whether to frame the pattern without the spaceships that are leaving it.
    pub core: bool,
    /// The generations between the frames of a GIF.
    pub every: Option<Integer>,
    /// Its frames a second, which are 15 by default.
    pub fps: Option<f64>,
    /// Whether it keeps the pattern in the middle.
    pub follow: bool,
    /// Whether it shows exactly one period.
    pub looped: bool,
}

impl Pattern {
    /// Writes a PNG, an SVG or a GIF, by the path's extension, whole or not at all.
    ///
    /// # Errors
    /// When a setting is out of range, the picture is too large, the path cannot be written, or it
    /// is cancelled.
    pub fn render(
        &self,
        path: impl AsRef<Path>,
        picture: &Picture,
        run: &Run,
    ) -> Result<(), Error> {
        let path = path.as_ref();
        let sampler = Sampler { options: run.options, monitor: run.monitor() };
        let render = Render { pictures: &run.files(), sampler };
        render.render(self.document.clone(), &picture.request(path)?).map_err(|error| match error {
            PictureError::Halt(halt) => Error::halted(halt),
            PictureError::Output(error) => Error::not_written(&error, path),
            PictureError::NoLoop(_) | PictureError::OutOfStep { .. } => Error::invalid(error),
            PictureError::NoCore(cause) => Error::unsuitable(&cause),
            _ => Error::too_large(error),
        })
    }
}

pub(crate) fn picture_file(path: &Path) -> Result<PictureOutput, Error> {
    PictureOutput::new(Destination::Path(path.into()), None).map_err(Error::invalid)
}

impl Picture {
    fn request(&self, path: &Path) -> Result<RenderRequest, Error> {
        let pixels = |count: u32| {
            let fault = || Error::invalid(format!("a side has 1 to {MAX_PICTURE_SIDE} pixels"));
            Some(count as usize).filter(|it| (1..=MAX_PICTURE_SIDE).contains(it)).ok_or_else(fault)
        };
        let size = self.size.map(|(width, height)| {
            Size::new(Rows(pixels(height)? as u64), Columns(pixels(width)? as u64))
                .map_err(Error::invalid)
        });
        let count = |number: &Option<Integer>, least: u8| {
            let fault = || Error::invalid(format!("that count of generations is at least {least}"));
            let count =
                |it: &Integer| it.0.to_biguint().filter(|it| *it >= least.into()).ok_or_else(fault);
            number.as_ref().map(count).transpose()
        };
        let frames_a_second = Some(self.fps.unwrap_or(life_application::render::USUAL_RATE))
            .filter(|it| (0.01..=1000.0).contains(it));
        Ok(RenderRequest {
            generations: count(&self.generations, 0)?,
            look: Look {
                size: size.transpose()?,
                cell: self.cell.map(pixels).transpose()?,
                grid: self.grid,
                theme: self.theme.into(),
                hides_caption: self.no_caption,
                ..Look::default()
            },
            focus: match &self.view {
                Some(view) if view.width > 0 && view.height > 0 => Focus::View(view.checked()?),
                Some(_) => return Err(Error::invalid("a view has at least one cell")),
                None if self.core => Focus::Core,
                None => Focus::Everything,
            },
            output: picture_file(path)?,
            every: count(&self.every, 1)?,
            frames_a_second: frames_a_second
                .ok_or_else(|| Error::invalid("a GIF has 0.01 to 1000 frames a second"))?,
            camera: match (self.looped, self.follow) {
                (true, _) => Camera::Looping,
                (_, true) => Camera::Following,
                _ => Camera::Fixed,
            },
        })
    }
}
