//! Looking at a world every so many generations, for a film or a chart.

use life_domain::{Halt, World, brief};
use life_engine::Options;
use num_bigint::BigUint;

use crate::ports::{Monitor, OutputError};
use life_engine::Simulation;

/// Why no picture was made.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("that would be {count} {what}, and the most is {most}")]
    /// `every` is the least step that would do.
    TooMany { what: &'static str, count: String, most: u64, every: BigUint },
    #[error("the picture needs more memory than the run may use")]
    TooLarge,
    #[error(
        "the picture would have more than {} pixels a side",
        life_domain::picture::MAX_PICTURE_SIDE
    )]
    TooManyPixels,
    #[error("the core cannot be found: {0}")]
    NoCore(#[from] life_analysis::Unsuitable),
    #[error("there is no period to loop: {0}")]
    NoLoop(String),
    #[error("a step of {every} does not divide the period, which is {period}")]
    OutOfStep { every: BigUint, period: u64 },
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// The start, every `every` generations, and the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    generations: BigUint,
    every: BigUint,
}

impl Timeline {
    /// Without a step, there are at most `usual` looks after the first.
    ///
    /// # Errors
    /// When a step gives more than `most` looks, which are called `what`.
    pub fn new(
        generations: &BigUint,
        every: Option<&BigUint>,
        usual: u64,
        most: u64,
        what: &'static str,
    ) -> Result<Self, PictureError> {
        let step_for = |looks: u64| ((generations + looks - 1u8) / looks).max(1u8.into());
        let least = step_for(most.max(2) - 1);
        match every {
            Some(every) if *every < least => {
                let count = brief(&((generations + every - 1u8) / every + 1u8));
                Err(PictureError::TooMany { what, count, most, every: least })
            }
            _ => Ok(Self {
                generations: generations.clone(),
                every: every.cloned().unwrap_or(rounded_up(&step_for(usual).max(least))),
            }),
        }
    }

    /// # Errors
    /// As for [`Self::new`].
    pub fn check(&self, most: u64, what: &'static str) -> Result<(), PictureError> {
        Self::new(&self.generations, Some(&self.every), most, most, what).map(drop)
    }

    /// With the least step from `least` on that keeps clear of the commonest periods: an odd one,
    /// and above 3 no multiple of 3 or 5. A step that is a multiple of a period hides all movement.
    #[must_use]
    pub fn out_of_step(&self, least: &BigUint) -> Self {
        let divides = |step: &BigUint, period: u8| step % period == BigUint::ZERO;
        let mut every = least.clone();
        while divides(&every, 2) || every > 3u8.into() && (divides(&every, 3) || divides(&every, 5))
        {
            every += 1u8;
        }
        Self { generations: self.generations.clone(), every }
    }

    #[must_use]
    pub fn every(&self) -> &BigUint {
        &self.every
    }

    /// How many looks follow the first.
    #[must_use]
    pub fn steps(&self) -> u64 {
        let every = self.every.clone().max(1u8.into());
        ((&self.generations + &every - 1u8) / every).try_into().unwrap_or(u64::MAX)
    }

    /// Just the start and the end.
    #[must_use]
    pub fn ends(generations: &BigUint) -> Self {
        Self { generations: generations.clone(), every: generations.clone() }
    }
}

/// HashLife takes a step for each bit of a count, so a large one keeps only its top few.
fn rounded_up(step: &BigUint) -> BigUint {
    let dropped = if step.bits() > 10 { step.bits() - 3 } else { 0 };
    (((step - 1u8) >> dropped) + 1u8) << dropped
}

/// Runs worlds along timelines, showing progress and stopping when the user asks.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub options: Options,
    pub monitor: Monitor<'a>,
}

impl Sampler<'_> {
    /// Shows `look` each world of the timeline, and returns the last.
    ///
    /// # Errors
    /// When the run stops early, or `look` fails.
    pub fn sample(
        &self,
        world: World,
        timeline: &Timeline,
        mut look: impl FnMut(&World) -> Result<(), PictureError>,
    ) -> Result<World, PictureError> {
        let end = &world.generation + &timeline.generations;
        let span = world.generation.clone()..end.clone();
        let mut simulation = Simulation::new(world, self.options);
        self.monitor.during("generation", span, || {
            loop {
                look(simulation.world())?;
                let left = &end - simulation.generation();
                if left == BigUint::ZERO {
                    return Ok(simulation.world().clone());
                }
                simulation.advance((&left).min(&timeline.every), &self.monitor)?;
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(generations: u64, every: Option<u64>) -> Result<BigUint, PictureError> {
        let timeline = Timeline::new(
            &generations.into(),
            every.map(BigUint::from).as_ref(),
            100,
            1001,
            "frames",
        );
        timeline.map(|timeline| timeline.every)
    }

    #[test]
    fn the_default_step_keeps_the_count_modest() {
        assert_eq!(
            [0, 100, 101, 110_000].map(|generations| step(generations, None).unwrap()),
            [1u16, 1, 2, 1280].map(BigUint::from)
        );
    }

    #[test]
    fn too_fine_a_step_is_refused_with_one_that_works() {
        let (count, every) = ("1,000,001".into(), 1000u16.into());
        assert_eq!(
            step(1_000_000, Some(1)),
            Err(PictureError::TooMany { what: "frames", count, most: 1001, every })
        );
        assert_eq!(step(1_000_000, Some(1000)), Ok(1000u16.into()));
    }
}
