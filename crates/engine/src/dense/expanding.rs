//! The dense engine on the plane: a dead-edged grid that grows before anything reaches an edge.

use life_domain::{Bounds, Columns, Edges, Halt, Pattern, Phase, Position, Rows, Size, Summary};
use num_bigint::BigUint;

use super::Dense;
use super::layout::GROUP_CELLS;
use crate::context::Context;
use crate::stepper::{Activity, Stepper};

pub struct Expanding {
    context: Context,
    /// Absent only while the cells wait for memory, in `parked`.
    dense: Option<Dense>,
    parked: Pattern,
    centre: Position,
    /// No cell can reach an edge within this many generations.
    safe_for: usize,
    /// The size that the next step moves the cells to, as they are near an edge.
    next_size: Option<Size>,
}

impl Expanding {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            dense: None,
            parked: Pattern::default(),
            centre: Position::default(),
            safe_for: 0,
            next_size: None,
        }
    }

    /// The grid that cells with these bounds start on, if there is memory for it.
    pub fn size_for(context: &Context, bounds: &Bounds) -> Option<Size> {
        grown(context, bounds.size()?, [true, true])
    }

    fn start(&mut self, pattern: &Pattern, size: Size) -> Result<(), Halt> {
        (self.dense, self.next_size) = (None, None);
        let mut dense = Dense::new(&self.context, size, Edges::Dead)?;
        dense.load_at(pattern, &self.corner(size))?;
        (self.dense, self.safe_for) = (Some(dense), 0);
        Ok(())
    }

    fn corner(&self, size: Size) -> Position {
        &self.centre + &size.centred().corner
    }
}

/// A size with new margins across, down, or both, if there is memory for it. Sides are even, so
/// that the centre stays put.
fn grown(context: &Context, size: Size, [across, down]: [bool; 2]) -> Option<Size> {
    let longer = |length: usize, grows: bool, unit: usize| {
        let margin = if grows { 2 * context.thresholds.min_clearance + length / 32 } else { 0 };
        (length + 2 * margin).next_multiple_of(unit) as u64
    };
    Size::new(
        Rows(longer(size.rows(), down, 2)),
        Columns(longer(size.columns(), across, GROUP_CELLS)),
    )
    .ok()
    .filter(|&size| Dense::fits(context, size))
}

impl Dense {
    /// The fewest dead cells between a live one and an edge, across and down.
    fn clearance(&self) -> [usize; 2] {
        let (width, height) = (self.size.width(), self.size.height());
        self.survey::<false>().1.map_or([usize::MAX; 2], |live| {
            let gaps = [live.left.min(width - live.right), live.top.min(height - live.bottom)];
            gaps.map(|gap| usize::try_from(gap).unwrap_or(0))
        })
    }
}

impl Stepper for Expanding {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let bounds = pattern.bounds().unwrap_or_else(|| Bounds::new(Position::default(), 1u8, 1u8));
        let size = Self::size_for(&self.context, &bounds).ok_or(Halt::OutOfMemory)?;
        self.centre = bounds.centre();
        self.start(pattern, size)
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        if let Some(size) = self.next_size {
            let pattern = self.pattern();
            self.start(&pattern, size).inspect_err(|_| self.parked = pattern)?;
        }
        let dense = self.dense.as_mut().ok_or(Halt::OutOfMemory)?;
        if self.safe_for < dense.slice(most) {
            let (clearance, least) = (dense.clearance(), self.context.thresholds.min_clearance);
            if clearance.iter().any(|&cells| cells < least) {
                let sides = clearance.map(|cells| cells < 2 * least);
                self.next_size =
                    Some(grown(&self.context, dense.size, sides).ok_or(Halt::OutOfMemory)?);
                return Ok(BigUint::ZERO);
            }
            // Nothing moves faster than a cell a generation.
            self.safe_for = clearance[0].min(clearance[1]);
        }
        let generations = dense.slice(most).min(self.safe_for);
        self.safe_for -= generations;
        dense.advance(
            generations,
            phase.seen_from(&self.centre).seen_from(&dense.size.centred().corner),
        );
        Ok(generations.into())
    }

    fn pattern(&mut self) -> Pattern {
        match &self.dense {
            Some(dense) => dense.pattern_at(&self.corner(dense.size)),
            None => self.parked.clone(),
        }
    }

    fn activity(&mut self, phase: Phase) -> Activity {
        self.dense
            .as_ref()
            .map_or_else(|| Activity::of(&self.parked), |it| it.sampled_activity(phase))
    }

    fn summary(&mut self) -> Summary {
        let Some(dense) = &self.dense else { return Summary::from(&self.parked) };
        let (population, live) = dense.survey::<true>();
        Summary::counted(population, live, &self.corner(dense.size))
    }
}
