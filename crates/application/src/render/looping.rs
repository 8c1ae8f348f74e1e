//! A film of exactly one period.

use life_analysis::describe::summary;
use life_analysis::{Budget, Identity, Motion, identify};
use life_domain::picture::Framing;
use life_domain::{Bounds, Position, World};
use num_bigint::{BigInt, BigUint};

use super::{Focus, Look, Render, RenderRequest, most_frames, survey};
use crate::timeline::{PictureError, Sampler, Timeline};

/// How often the wait is doubled for an emitter's output, or a trail, to fill the view.
const MAX_WAITS: u32 = 16;

impl Render<'_> {
    pub(super) fn one_period(
        &self,
        sampler: Sampler,
        start: &World,
        look: &Look,
        request: &RenderRequest,
    ) -> Result<(), PictureError> {
        let identity = identify(start, Budget::default(), &sampler.options, &sampler.monitor)?;
        let (motion, emits) = match &identity {
            Identity::Periodic(periodic) => (periodic.motion, false),
            Identity::LinearGrowth(_, Some(emitter)) => (emitter.motion, true),
            _ => return Err(PictureError::NoLoop(summary(&identity, start))),
        };
        let (period, every) = (motion.period, request.every.clone().unwrap_or(1u8.into()));
        if period % &every != BigUint::ZERO {
            return Err(PictureError::OutOfStep { every, period });
        }
        let timeline =
            Timeline::new(&(period - &every), Some(&every), 1, most_frames(look), "frames")?;
        let moved = |bounds: Bounds, world: &World, sign: i8| {
            let age = BigInt::from(&world.generation - &start.generation);
            let way = |pace: i64| &age * pace / period * sign;
            Bounds {
                corner: &bounds.corner + &Position::new(way(motion.dx), way(motion.dy)),
                ..bounds
            }
        };
        let focus = &request.focus;
        let (bounds, _) =
            survey(sampler, start, &timeline, focus, |world, it| moved(it, world, -1))?;
        let room = |it: Bounds| it.grown(&((&it.width).max(&it.height) / 4u8));
        let bounds = if emits && *focus == Focus::Everything { bounds.map(room) } else { bounds };
        let subject = focus.subject(start, bounds, motion.moves());
        let framing = self.framing(&subject, start, look, focus)?;
        let subject = |world: &World| moved(subject.clone(), world, 1);
        let first = without_seam(sampler, start, motion, &framing, subject)?;
        let first = first.ok_or_else(|| PictureError::NoLoop("the view never repeats".into()))?;
        self.record(sampler, first, &timeline, &framing, request, |world| Ok(subject(world)))
    }
}

/// The world after enough whole periods for the view to be the same a period later.
fn without_seam(
    sampler: Sampler,
    start: &World,
    motion: Motion,
    framing: &Framing,
    subject: impl Fn(&World) -> Bounds,
) -> Result<Option<World>, PictureError> {
    let after = |world: &World, periods: u64| {
        let generations = BigUint::from(motion.period) * periods;
        sampler.sample(world.clone(), &Timeline::ends(&generations), |_| Ok(()))
    };
    let seen = |world: &World| world.pattern.cropped(&framing.visible(&subject(world)));
    let mut world = start.clone();
    for wait in 0..MAX_WAITS {
        let expected = seen(&world).translated(&Position::new(motion.dx, motion.dy));
        if seen(&after(&world, 1)?) == expected {
            return Ok(Some(world));
        }
        world = after(&world, 1 << wait)?;
    }
    Ok(None)
}
