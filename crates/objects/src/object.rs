//! A cluster that recurs, at its place.

use std::sync::{Arc, OnceLock};

use life_domain::{Cell, Coordinates};

use crate::track::{COMPASS, along, signed};
use crate::{Cells, Motion, Track};

/// A cluster that recurs when it is alone.
pub struct Species {
    pub track: Track,
    /// Naming is dear, and is wasted unless everything around has settled too.
    pub(crate) parts: OnceLock<Vec<Part>>,
}

/// One of the smallest parts of a cluster that evolve alone as they do together.
pub struct Part {
    pub code: Arc<str>,
    pub motion: Motion,
    /// Counted from the cluster's corner.
    pub cells: Cells,
}

/// A cluster at its place.
pub struct Object {
    /// The top-left corner of its cells as they stand.
    pub corner: Coordinates,
    pub species: Arc<Species>,
}

impl Object {
    /// Its cells some generations from now, or ago, had it always been alone.
    pub fn cells_after(&self, generations: i64) -> impl Iterator<Item = (Coordinates, Cell)> {
        let track = &self.species.track;
        let period = signed(track.period());
        let (turns, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
        let corner =
            self.corner + Coordinates::new(track.shift().x * turns, track.shift().y * turns);
        let phase = &track.phases()[usize::try_from(phase).unwrap_or(0)];
        phase.with_states().map(move |(at, cell)| (corner + at, cell))
    }

    /// For each point of the compass, how far it ever reaches that way from a point that leaves the
    /// origin now at its velocity. It is in units of one over the period.
    pub(crate) fn extent(&self) -> [i128; 8] {
        let track = &self.species.track;
        std::array::from_fn(|index| {
            i128::from(along(COMPASS[index], self.corner)) * i128::from(signed(track.period()))
                + i128::from(track.reach[index])
        })
    }
}
