//! A pattern with all that decides its future.

use num_bigint::{BigInt, BigUint};

use crate::rule::Marks;
use crate::{Axis, Bounds, Cell, Lattice, Pattern, Phase, Position, Rule, Topology};

/// Cells, their rule, their surface and their age. Cloning shares the cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    /// The cells that differ from the background. All lie on the surface.
    pub pattern: Pattern,
    pub rule: Rule,
    pub topology: Topology,
    pub generation: BigUint,
}

/// Live cells would lie off the grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the pattern needs {columns} columns and {rows} rows, which is more than the grid has; use a grid at least that large"
)]
pub struct DoesNotFit {
    pub columns: BigUint,
    pub rows: BigUint,
}

impl World {
    /// Where its generation stands in the cycle of its rule.
    #[must_use]
    pub fn phase(&self) -> Phase {
        self.rule.first_phase().long_after(&self.generation)
    }

    /// Generation 0 of Conway's Life on the plane.
    #[must_use]
    pub fn of(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }

    /// The canonical rule with its grid, as in `B3/S23:T30,20`.
    #[must_use]
    pub fn rule_text(&self) -> String {
        format!("{}{}", self.rule, self.topology)
    }

    /// A world in a History or Super rule as the two-state rule under the marks. Any other stays
    /// as it is.
    #[must_use]
    pub fn without_marks(&self) -> Self {
        if !self.rule.has_marks() {
            return self.clone();
        }
        let pattern = self.pattern.with_states(|Cell(state)| Cell(state % 2));
        Self { rule: self.rule.without_marks(), pattern, ..self.clone() }
    }

    /// The same, unless a wall is among the marks, since that changes what lives.
    #[must_use]
    pub fn seen_through_marks(&self) -> Self {
        let walls = || self.pattern.with_states(|cell| (cell == Marks::WALL).into());
        if self.rule.has_marks() && walls().is_empty() {
            self.without_marks()
        } else {
            self.clone()
        }
    }

    /// The same world with other cells.
    #[must_use]
    pub fn with_pattern(&self, pattern: Pattern) -> Self {
        Self { pattern, ..self.clone() }
    }

    /// This world moved to another surface, and centred on its finite sides with an odd spare
    /// cell to the right or below. On its own surface it stays where it is. Triangles go a
    /// cell aside if they would point the other way.
    ///
    /// `frame` is the rectangle that the cells were drawn in. It is what is centred, unless its
    /// margins would push live cells off the grid.
    ///
    /// # Errors
    /// When the live cells do not fit.
    pub fn placed_on(
        &self,
        topology: Topology,
        frame: Option<&Bounds>,
    ) -> Result<Self, DoesNotFit> {
        let Some(live) = self.pattern.bounds().filter(|_| topology != self.topology) else {
            return Ok(Self { topology, ..self.clone() });
        };
        let frame = frame.map_or_else(|| live.clone(), |frame| frame.including(&live));
        let centring = |axis, part: fn(&Bounds) -> (&BigInt, &BigUint)| {
            let Some(room) = topology.length(axis) else { return Some(BigInt::ZERO) };
            let (first, length) = part(&live);
            [&frame, &live].into_iter().find_map(|centred| {
                let (start, span) = part(centred);
                let shift = ((room - BigInt::from(span.clone())) >> 1) - start;
                let first: BigInt = first + &shift;
                let fits =
                    first >= BigInt::ZERO && first + BigInt::from(length.clone()) <= room.into();
                fits.then(|| shift - room / 2)
            })
        };
        let shift = centring(Axis::X, |bounds| (&bounds.corner.x, &bounds.width))
            .zip(centring(Axis::Y, |bounds| (&bounds.corner.y, &bounds.height)));
        let origin = &self.rule.lattice_origin(topology) - &self.rule.lattice_origin(self.topology);
        let suits = |by: &Position| {
            self.rule.lattice().has_move(&(by - &origin))
                && topology.holds(&Bounds { corner: &live.corner + by, ..live.clone() })
        };
        let nudges = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let pattern = shift.and_then(|(x, y)| {
            let shifts = nudges.map(|(dx, dy)| Position::new(&x + dx, &y + dy));
            let fitting = shifts.iter().find(|by| suits(by)).map(|by| self.pattern.translated(by));
            // Cells that fill a torus have no room to go aside, and so go round.
            let by = &shifts[0] + &self.rule.lattice().lack(&(&shifts[0] - &origin));
            let wrapped =
                || topology.repeated(&self.pattern.translated(&by), &topology.extent(&live));
            let can_wrap = topology.repeats() && self.rule.is_counted_from_the_plane();
            fitting.or_else(|| can_wrap.then(wrapped))
        });
        let pattern = pattern.ok_or(DoesNotFit { columns: live.width, rows: live.height })?;
        Ok(Self { pattern, topology, ..self.clone() })
    }

    /// Whether nothing lives, or ever will.
    #[must_use]
    pub fn is_dead(&self) -> bool {
        self.pattern.is_empty() && !(self.rule.needs_a_grid() && self.rule.next_state([0; 9]) != 0)
    }

    /// The same future from another generation. If that is of the other phase, the rule's phases
    /// change places, and blocks move a cell diagonally, perhaps off the grid. A rule with B0 has no
    /// such counterpart, and stays as it is.
    #[must_use]
    pub fn counted_from(&self, generation: BigUint) -> Self {
        let is_other_phase = generation.bit(0) != self.generation.bit(0);
        let Some(rule) = self.rule.a_step_later().filter(|_| is_other_phase) else {
            return Self { generation, ..self.clone() };
        };
        let step = i8::from(rule.lattice() == Lattice::Blocks);
        let step = if generation.bit(0) { -step } else { step };
        let pattern = self.pattern.translated(&Position::new(step, step));
        Self { pattern, rule, generation, topology: self.topology }
    }
}
