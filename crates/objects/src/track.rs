//! The whole future of a periodic cluster.

use std::hash::BuildHasher;

use life_domain::{Coordinates, Orientation, Phase};
use rustc_hash::FxBuildHasher;

use crate::motion::Motion;
use crate::{Cells, Sandbox};

/// What the search for one cluster's period may take: see [`Sandbox::work`].
pub const PERIOD_WORK: usize = 1 << 24;

/// Past this period, a copy runs ahead in whole sweeps to find where the population is back.
const SINGLE_STEPS: usize = 16;

pub const COMPASS: [(i64, i64); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// One period of phases, after which the first is back, moved by `shift`.
pub struct Track {
    phases: Vec<Cells>,
    shift: Coordinates,
    start: Phase,
    /// For each point of the compass, how far the cells ever reach that way from a point that
    /// moves steadily with them. It is in units of one over the period.
    pub(crate) reach: [i64; 8],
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
        let (period, moved_to) = first_return(universe, &shape, max_period)?;
        if period > 1 {
            universe.load(cells, phase);
        }
        let later = (1..period).map(|_| {
            universe.advance(1);
            universe.cells()
        });
        Some(Self::new(
            std::iter::once(cells.clone()).chain(later).collect(),
            moved_to - corner,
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

    /// The same in another orientation, about the origin.
    pub(crate) fn turned(&self, to: Orientation) -> Self {
        let turned =
            |cells: &Cells| cells.with_states().map(|(at, it)| (to.apply(at), it)).collect();
        Self::new(self.phases.iter().map(turned).collect(), to.apply(self.shift), self.start)
    }

    /// One of its phases at the origin, which is the same whichever it starts with.
    pub(crate) fn telling_phase(&self) -> Cells {
        let phases = self.phases.iter().enumerate();
        let phases = phases.filter(|&(time, _)| self.start.after(time).index() == 0);
        let least = phases.clone().map(|(_, cells)| cells.len()).min();
        let smallest = phases.filter(|(_, cells)| Some(cells.len()) == least);
        let shapes = smallest.map(|(_, cells)| cells.oriented(Orientation::AS_IT_IS));
        shapes.min_by_key(|shape| FxBuildHasher.hash_one(shape)).unwrap_or_default()
    }

    #[must_use]
    pub fn period(&self) -> usize {
        self.phases.len()
    }

    #[must_use]
    pub fn phases(&self) -> &[Cells] {
        &self.phases
    }

    #[must_use]
    pub fn shift(&self) -> Coordinates {
        self.shift
    }

    #[must_use]
    pub fn motion(&self) -> Motion {
        Motion { period: self.period() as u64, dx: self.shift.x, dy: self.shift.y }
    }

    /// The rule's phase in its first generation.
    #[must_use]
    pub fn start(&self) -> Phase {
        self.start
    }

    #[must_use]
    pub fn moves(&self) -> bool {
        self.shift != Coordinates::default()
    }

    #[must_use]
    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        let (ours, theirs) = (signed(self.period()), signed(other.period()));
        self.shift.x * theirs == other.shift.x * ours
            && self.shift.y * theirs == other.shift.y * ours
    }
}

/// When the cells of a universe next have the shape that they have now, and where its corner is then.
fn first_return(
    universe: &mut dyn Sandbox,
    shape: &Cells,
    max_period: usize,
) -> Option<(usize, Coordinates)> {
    let phase = universe.phase();
    let is_hopeful = |population: usize| (1..=16 * shape.len() + 512).contains(&population);
    let may_be = |period, population| population == shape.len() && phase.after(period) == phase;
    let corner_if_back = |mut now: Cells| Some(now.move_to_origin()).filter(|_| now == *shape);
    let steps =
        if universe.as_bits().is_some() { max_period.min(SINGLE_STEPS) } else { max_period };
    for period in 1..=steps {
        universe.advance(1);
        let population = Some(universe.population()).filter(|&it| is_hopeful(it))?;
        if may_be(period, population)
            && let Some(corner) = corner_if_back(universe.cells())
        {
            return Some((period, corner));
        }
    }
    let (mut ahead, mut age) = ((steps < max_period).then(|| universe.copy())?, steps);
    let populations = ahead.populations_and_work().skip(1).map(|(population, _)| population);
    let periods = (steps + 1..=max_period).zip(populations.take_while(|&it| is_hopeful(it)));
    periods.filter(|&(period, population)| may_be(period, population)).find_map(|(period, _)| {
        universe.advance(period - std::mem::replace(&mut age, period));
        Some((period, corner_if_back(universe.cells())?))
    })
}

pub fn signed(period: usize) -> i64 {
    period.cast_signed() as i64
}
