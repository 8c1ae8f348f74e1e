//! The whole future of a periodic cluster.

use life_domain::{Cell, Coordinates, Phase};

use super::{Cells, Object, Sandbox};
use crate::motion::Motion;

/// What the search for one cluster's period may take: see [`Sandbox::work`].
pub const PERIOD_WORK: usize = 1 << 24;

pub const COMPASS: [(i64, i64); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// One period of phases, after which the first is back, moved by `shift`.
pub struct Track {
    phases: Vec<Cells>,
    shift: Coordinates,
    start: Phase,
    /// For each point of the compass, how far the cells ever reach that way from a point that
    /// moves steadily with them. It is in units of one over the period.
    reach: [i64; 8],
}

pub fn along((dx, dy): (i64, i64), at: Coordinates) -> i64 {
    dx * at.x + dy * at.y
}

impl Track {
    /// Runs the cells alone until they recur. A period is a multiple of the rule's own.
    pub fn find(
        universe: &mut dyn Sandbox,
        cells: &Cells,
        phase: Phase,
        max_period: usize,
    ) -> Option<Self> {
        let mut shape = cells.clone();
        let corner = shape.move_to_origin();
        universe.load(cells, phase);
        let max_period = max_period.min((PERIOD_WORK / universe.work()).max(2));
        let mut populations = (1..=max_period).map_while(|period| {
            universe.advance(1);
            let population = universe.population();
            let comparable = population == cells.len() && phase.after(period) == phase;
            let is_hopeless = population == 0 || population > 16 * cells.len() + 512;
            (!is_hopeless).then(|| (period, comparable.then(|| universe.cells())))
        });
        let (period, moved_to) = populations.find_map(|(period, now)| {
            let mut now = now?;
            let moved_to = now.move_to_origin();
            (now == shape).then_some((period, moved_to))
        })?;
        if period > 1 {
            universe.load(cells, phase);
        }
        let later = (1..period).map(|_| {
            universe.advance(1);
            universe.cells()
        });
        Some(Self::new(
            std::iter::once(cells.clone()).chain(later).collect(),
            Coordinates::new(moved_to.x - corner.x, moved_to.y - corner.y),
            phase,
        ))
    }

    fn new(phases: Vec<Cells>, shift: Coordinates, start: Phase) -> Self {
        let period = signed(phases.len());
        let reach = COMPASS.map(|point| {
            let reaches = (0..).zip(&phases).flat_map(|(time, phase)| {
                phase
                    .iter()
                    .map(move |&cell| along(point, cell) * period - along(point, shift) * time)
            });
            reaches.max().unwrap_or(0)
        });
        Self { phases, shift, start, reach }
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    pub fn phases(&self) -> &[Cells] {
        &self.phases
    }

    pub fn shift(&self) -> Coordinates {
        self.shift
    }

    pub fn motion(&self) -> Motion {
        Motion { period: self.period() as u64, dx: self.shift.x, dy: self.shift.y }
    }

    /// The rule's phase in its first generation.
    pub fn start(&self) -> Phase {
        self.start
    }

    pub fn moves(&self) -> bool {
        self.shift != Coordinates::default()
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        let (ours, theirs) = (signed(self.period()), signed(other.period()));
        self.shift.x * theirs == other.shift.x * ours
            && self.shift.y * theirs == other.shift.y * ours
    }
}

fn signed(period: usize) -> i64 {
    period.cast_signed() as i64
}

impl Object {
    /// Its cells some generations from now, or ago, had it always been alone.
    pub fn cells_after(&self, generations: i64) -> impl Iterator<Item = (Coordinates, Cell)> {
        let track = &self.species.track;
        let period = signed(track.period());
        let (turns, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
        let corner = self.corner + Coordinates::new(track.shift.x * turns, track.shift.y * turns);
        let phase = &track.phases[usize::try_from(phase).unwrap_or(0)];
        phase.with_states().map(move |(at, cell)| (corner + at, cell))
    }

    /// For each point of the compass, how far it ever reaches that way from a point that leaves the
    /// origin now at its velocity. It is in units of one over the period.
    pub(super) fn extent(&self) -> [i128; 8] {
        let track = &self.species.track;
        std::array::from_fn(|index| {
            i128::from(along(COMPASS[index], self.corner)) * i128::from(signed(track.period()))
                + i128::from(track.reach[index])
        })
    }
}
