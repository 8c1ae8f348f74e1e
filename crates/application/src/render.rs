//! A picture of one generation, or a film of many.

mod looping;
#[cfg(test)]
mod tests;

pub use life_domain::picture::Look;
use life_domain::picture::{Framing, Scene};
use life_domain::{Bounds, Document, Observer, Position, Size, World};
use life_engine::Options;
use num_bigint::BigUint;

use crate::ports::{
    CancelledBy, Monitor, OutputError, PictureFormat, PictureOutput, PictureWriter, Unshown,
};
use crate::timeline::{PictureError, Sampler, Timeline};

/// Frames a second.
pub const USUAL_RATE: f64 = 15.0;

const USUAL_FILM: u8 = 120;
const USUAL_FRAMES: u64 = 240;
const MAX_FRAMES: u64 = 20_001;
const MAX_FILM_PIXELS: u64 = 1 << 34;

/// The memory that a pixel takes while its picture is made.
const BYTES_PER_PIXEL: u64 = 7;

/// What must be in view.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Everything,
    /// All but the spaceships that are leaving.
    Core,
    /// This rectangle, and no cell outside it.
    View(Bounds),
}

/// How the view of a film moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Camera {
    #[default]
    Fixed,
    /// The pattern stays in the middle.
    Following,
    /// One period, at the pattern's own speed, so that the last frame leads into the first.
    Looping,
}

/// What to render.
#[derive(Clone, Debug, PartialEq)]
pub struct RenderRequest {
    /// Without a count, a picture shows the start and a film is a short one. A loop begins there.
    pub generations: Option<BigUint>,
    /// Its title is the pattern's name.
    pub look: Look,
    pub focus: Focus,
    pub output: PictureOutput,
    /// These three are for a GIF.
    pub every: Option<BigUint>,
    pub frames_a_second: f64,
    pub camera: Camera,
}

/// Writes a picture of a world as it stands, with all of it in view.
///
/// # Errors
/// When the picture cannot be written.
pub fn still(
    pictures: &dyn PictureWriter,
    world: &World,
    look: &Look,
    output: &PictureOutput,
) -> Result<(), OutputError> {
    pictures.scene(&Scene::of(world, look), output)
}

/// The same, unless the output is a GIF. That shows the generations to come, with their numbers.
///
/// # Errors
/// When the run stops early, or the picture cannot be written.
pub fn picture(
    pictures: &dyn PictureWriter,
    world: World,
    look: Look,
    output: &PictureOutput,
    options: Options,
    observer: &dyn Observer,
) -> Result<(), PictureError> {
    if output.format != PictureFormat::Gif {
        return Ok(still(pictures, &world, &look, output)?);
    }
    let (generations, focus, every, camera) = Default::default();
    let (look, output) = (Look { shows_generation: true, ..look }, output.clone());
    let request = RenderRequest {
        generations,
        look,
        focus,
        output,
        every,
        frames_a_second: USUAL_RATE,
        camera,
    };
    let monitor = Monitor { progress: &Unshown, cancellation: &CancelledBy(observer) };
    Render { pictures, sampler: Sampler { options, monitor } }.render(Document::of(world), &request)
}

/// Runs a pattern and pictures it.
pub struct Render<'a> {
    pub pictures: &'a dyn PictureWriter,
    pub sampler: Sampler<'a>,
}

impl Render<'_> {
    /// # Errors
    /// When there would be too many frames, the run stops early, or the picture cannot be written.
    pub fn render(&self, document: Document, request: &RenderRequest) -> Result<(), PictureError> {
        let look = Look { title: document.metadata.name, ..request.look.clone() };
        let sampler = share_memory(self.sampler, look.size.unwrap_or(Framing::largest_default()))?;
        self.pictures.check(&request.output)?;
        let sampler = request.focus.share_memory(sampler);
        let is_film = request.output.format == PictureFormat::Gif;
        if is_film && request.camera != Camera::Looping {
            return self.film(sampler, document.world, &look, request);
        }
        let timeline = Timeline::ends(&request.generations.clone().unwrap_or_default());
        let world = sampler.sample(document.world, &timeline, |_| Ok(()))?;
        if is_film {
            return self.one_period(sampler, &world, &look, request);
        }
        let subject = request.focus.subject(&world, request.focus.bounds(&world, sampler)?, false);
        let framing = self.framing(&subject, &world, &look, &request.focus)?;
        Ok(self.pictures.scene(&framing.scene(&world, &subject), &request.output)?)
    }

    fn film(
        &self,
        sampler: Sampler,
        start: World,
        look: &Look,
        request: &RenderRequest,
    ) -> Result<(), PictureError> {
        let generations = request.generations.clone().unwrap_or(USUAL_FILM.into());
        let (every, most) = (request.every.as_ref(), most_frames(look));
        let mut timeline = Timeline::new(&generations, every, USUAL_FRAMES, most, "frames")?;
        if every.is_none() {
            timeline = timeline.out_of_step(timeline.every());
        }
        let (focus, follow) = (&request.focus, request.camera == Camera::Following);
        let place = |_: &World, it: Bounds| {
            if follow { Bounds { corner: Position::default(), ..it } } else { it }
        };
        let bounds = loop {
            let (bounds, last) = survey(sampler, &start, &timeline, focus, place)?;
            if every.is_some() || !is_frozen(sampler, &last, timeline.every())? {
                break bounds;
            }
            timeline = timeline.out_of_step(&(timeline.every() + 1u8));
        };
        let subject = focus.subject(&start, bounds, follow);
        let framing = self.framing(&subject, &start, look, focus)?;
        self.record(sampler, start, &timeline, &framing, request, |world| {
            let followed = if follow { focus.bounds(world, sampler)? } else { None };
            Ok(followed.unwrap_or_else(|| subject.clone()))
        })
    }

    /// Writes a frame for each world of the timeline, with what `subject` gives in the middle.
    fn record(
        &self,
        sampler: Sampler,
        start: World,
        timeline: &Timeline,
        framing: &Framing,
        request: &RenderRequest,
        subject: impl Fn(&World) -> Result<Bounds, PictureError>,
    ) -> Result<(), PictureError> {
        let (rate, destination) = (request.frames_a_second, &request.output.destination);
        // A size that follows from that of a cell was not known when the frames were counted.
        timeline.check(MAX_FILM_PIXELS / framing.size.area(), "frames")?;
        let mut film = self.pictures.film(framing.size, rate, destination)?;
        sampler.sample(start, timeline, |world| {
            Ok(film.add(&framing.scene(world, &subject(world)?))?)
        })?;
        Ok(film.finish()?)
    }

    fn framing<'a>(
        &self,
        subject: &Bounds,
        world: &World,
        look: &'a Look,
        focus: &Focus,
    ) -> Result<Framing<'a>, PictureError> {
        let is_exact = matches!(focus, Focus::View(_));
        let framing = match look.cell {
            Some(side) => Framing::with_cells(side, subject, world, look, is_exact),
            None => Some(Framing::of(subject, world, look, is_exact)),
        };
        let framing = framing.ok_or(PictureError::TooManyPixels)?;
        share_memory(self.sampler, framing.size).map(|_| framing)
    }
}

impl Focus {
    /// Finding the core may take as much again as the engine, which runs beside it.
    fn share_memory<'a>(&self, mut sampler: Sampler<'a>) -> Sampler<'a> {
        sampler.options.max_memory /= if *self == Self::Core { 2 } else { 1 };
        sampler
    }

    /// The rectangle of the cells that matter.
    fn bounds(&self, world: &World, sampler: Sampler) -> Result<Option<Bounds>, PictureError> {
        Ok(match self {
            Self::Everything => world.pattern.bounds(),
            Self::Core => life_analysis::core(world, sampler.options.max_memory)?,
            Self::View(view) => Some(view.clone()),
        })
    }

    fn subject(&self, world: &World, live: Option<Bounds>, follow: bool) -> Bounds {
        if let Self::View(view) = self {
            view.clone()
        } else {
            Framing::subject(world, live, follow)
        }
    }
}

fn most_frames(look: &Look) -> u64 {
    MAX_FRAMES.min(MAX_FILM_PIXELS / look.size.unwrap_or(Framing::largest_default()).area())
}

/// The rectangle that the focus of every frame lies in, each moved by `place`, and the last frame's
/// world.
fn survey(
    sampler: Sampler,
    start: &World,
    timeline: &Timeline,
    focus: &Focus,
    place: impl Fn(&World, Bounds) -> Bounds,
) -> Result<(Option<Bounds>, World), PictureError> {
    let mut all: Option<Bounds> = None;
    let last = sampler.sample(start.clone(), timeline, |world| {
        let bounds = focus.bounds(world, sampler)?.map(|bounds| place(world, bounds));
        all = all.take().into_iter().chain(bounds).reduce(|all, bounds| all.including(&bounds));
        Ok(())
    })?;
    Ok((all, last))
}

/// Whether a world changes its shape, and yet looks the same every `step` generations.
fn is_frozen(sampler: Sampler, world: &World, step: &BigUint) -> Result<bool, PictureError> {
    let is_same_after = |generations: &BigUint| {
        let later = sampler.sample(world.clone(), &Timeline::ends(generations), |_| Ok(()));
        later.map(|later| later.pattern.at_origin() == world.pattern.at_origin())
    };
    let one = BigUint::from(1u8);
    Ok(*step > one && is_same_after(step)? && !is_same_after(&one)?)
}

/// The sampler with what memory is left beside a picture of this size.
pub(crate) fn share_memory(mut sampler: Sampler, size: Size) -> Result<Sampler, PictureError> {
    let left = sampler.options.max_memory.checked_sub(size.area() * BYTES_PER_PIXEL);
    sampler.options.max_memory = left.ok_or(PictureError::TooLarge)?;
    Ok(sampler)
}
