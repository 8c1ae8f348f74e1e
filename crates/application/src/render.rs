//! A picture of one generation, or a film of many.

mod framing;
#[cfg(test)]
mod tests;

use life_domain::{Bounds, Document, Position, Size, World};
use num_bigint::BigUint;

use crate::ports::{OutputError, PictureFormat, PictureOutput, PictureWriter};
use crate::timeline::{PictureError, Sampler, Timeline};
use framing::Framing;

const USUAL_FILM: u8 = 120;
const USUAL_FRAMES: u64 = 240;
const MAX_FRAMES: u64 = 20_001;
const MAX_FILM_PIXELS: u64 = 1 << 34;

/// The memory that a pixel takes while its picture is made.
const BYTES_PER_PIXEL: u64 = 6;

/// How cells are pictured.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// In pixels. Without one, the picture takes the shape of the pattern.
    pub size: Option<Size>,
    pub grid: bool,
    pub title: Option<String>,
}

/// What to render.
#[derive(Clone, Debug, PartialEq)]
pub struct RenderRequest {
    /// Without a count, a picture shows the start and a film is a short one.
    pub generations: Option<BigUint>,
    pub size: Option<Size>,
    pub grid: bool,
    pub output: PictureOutput,
    /// These three are for a GIF.
    pub every: Option<BigUint>,
    pub frames_a_second: f64,
    pub follow: bool,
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
    let subject = subject(world, world.pattern.bounds(), false);
    pictures.scene(&Framing::of(&subject, world, look).scene(world, &subject), output)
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
        let look = Look { size: request.size, grid: request.grid, title: document.metadata.name };
        let largest = request.size.unwrap_or(framing::largest_default());
        let sampler = share_memory(self.sampler, largest)?;
        self.pictures.check(&request.output)?;
        if request.output.format != PictureFormat::Gif {
            let timeline = Timeline::ends(&request.generations.clone().unwrap_or_default());
            let world = sampler.sample(document.world, &timeline, |_| Ok(()))?;
            return Ok(still(self.pictures, &world, &look, &request.output)?);
        }
        let generations = request.generations.clone().unwrap_or(USUAL_FILM.into());
        let most = MAX_FRAMES.min(MAX_FILM_PIXELS / largest.area());
        let mut timeline =
            Timeline::new(&generations, request.every.as_ref(), USUAL_FRAMES, most, "frames")?;
        let chooses_step = request.every.is_none();
        if chooses_step {
            timeline = timeline.out_of_step(timeline.every());
        }
        let start = document.world;
        let bounds = loop {
            let (bounds, last) = survey(sampler, &start, &timeline, request.follow)?;
            if !(chooses_step && is_frozen(sampler, &last, timeline.every())?) {
                break bounds;
            }
            timeline = timeline.out_of_step(&(timeline.every() + 1u8));
        };
        let subject = subject(&start, bounds, request.follow);
        let framing = Framing::of(&subject, &start, &look);
        let mut film = self.pictures.film(
            framing.size,
            request.frames_a_second,
            &request.output.destination,
        )?;
        sampler.sample(start, &timeline, |world| {
            let followed = world.pattern.bounds().filter(|_| request.follow);
            Ok(film.add(&framing.scene(world, followed.as_ref().unwrap_or(&subject)))?)
        })?;
        Ok(film.finish()?)
    }
}

/// The rectangle that the cells of every frame lie in, each moved to the origin if it is followed,
/// and the last frame's world.
fn survey(
    sampler: Sampler,
    start: &World,
    timeline: &Timeline,
    follow: bool,
) -> Result<(Option<Bounds>, World), PictureError> {
    let mut all: Option<Bounds> = None;
    let last = sampler.sample(start.clone(), timeline, |world| {
        let bounds =
            if follow { world.pattern.at_origin().bounds() } else { world.pattern.bounds() };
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

/// What must be in view: the live cells, and the whole of a grid unless they are followed.
fn subject(world: &World, live: Option<Bounds>, follow: bool) -> Bounds {
    let live = live.unwrap_or_else(|| Bounds::new(Position::default(), 1u8, 1u8));
    if follow { live } else { world.topology.extent(&live) }
}

/// The sampler with what memory is left beside a picture of this size.
pub(crate) fn share_memory(mut sampler: Sampler, size: Size) -> Result<Sampler, PictureError> {
    let left = sampler.options.max_memory.checked_sub(size.area() * BYTES_PER_PIXEL);
    sampler.options.max_memory = left.ok_or(PictureError::TooLarge)?;
    Ok(sampler)
}
