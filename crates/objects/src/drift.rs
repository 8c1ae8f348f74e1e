//! Whether objects of different velocities can ever meet.
//!
//! Two never do if some line has one on each side for ever. Whole fleets are tried at once, and
//! halved only where that fails, so the work grows hardly faster than the number of objects.

use crate::Object;
use crate::track::{COMPASS, Track, along};

/// Objects with the same period and shift.
#[derive(Clone, Copy)]
struct Fleet<'a> {
    objects: &'a [&'a Object],
    /// The furthest [extent](Object::extent) of any of them.
    extent: [i128; 8],
}

impl<'a> Fleet<'a> {
    fn of(objects: &'a [&'a Object]) -> Self {
        let extents = objects.iter().map(|object| object.extent());
        let furthest = |all: [i128; 8], one: [i128; 8]| std::array::from_fn(|i| all[i].max(one[i]));
        Self { objects, extent: extents.fold([i128::MIN; 8], furthest) }
    }

    fn track(&self) -> &Track {
        &self.objects[0].species.track
    }

    /// With more than `gap` between them, so that no cell sees both.
    fn draws_apart_from(self, other: Self, gap: i64) -> bool {
        let (ours, theirs) = (self.track(), other.track());
        let (our_period, their_period) = (ours.period() as i128, theirs.period() as i128);
        let is_parted = COMPASS.into_iter().enumerate().any(|(index, point)| {
            let speed = |track: &Track, scale| i128::from(along(point, track.shift())) * scale;
            let gap = i128::from(gap * (point.0.abs() + point.1.abs())) * our_period * their_period;
            speed(theirs, our_period) >= speed(ours, their_period)
                && self.extent[index] * their_period
                    + other.extent[(index + 4) % 8] * our_period
                    + gap
                    < 0
        });
        let (larger, smaller) =
            if self.objects.len() < other.objects.len() { (other, self) } else { (self, other) };
        let mut halves = larger.objects.chunks(larger.objects.len().div_ceil(2));
        is_parted
            || larger.objects.len() > 1
                && halves.all(|half| Self::of(half).draws_apart_from(smaller, gap))
    }
}

pub fn all_draw_apart(objects: &[Object], gap: i64) -> bool {
    if !objects.iter().any(|object| object.species.track.moves()) {
        return true;
    }
    let pace = |object: &&Object| {
        let track = &object.species.track;
        (track.period(), track.shift().x, track.shift().y)
    };
    let mut sorted: Vec<_> = objects.iter().collect();
    sorted.sort_unstable_by_key(|object| (pace(object), object.corner.y, object.corner.x));
    let fleets: Vec<_> =
        sorted.chunk_by(|one, next| pace(one) == pace(next)).map(Fleet::of).collect();
    fleets.iter().enumerate().all(|(index, &one)| {
        let mut others =
            fleets[..index].iter().filter(|it| !it.track().keeps_pace_with(one.track()));
        others.all(|&other| one.draws_apart_from(other, gap))
    })
}
