//! A pattern with all that decides its future.

use num_bigint::{BigInt, BigUint};

use crate::rule::Marks;
use crate::{Axis, Bounds, Cell, Pattern, Phase, Position, Rule, Topology};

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
        let origin = &topology.lattice_origin() - &self.topology.lattice_origin();
        let suits = |by: &Position| {
            self.rule.lattice().has_move(&(by - &origin))
                && topology.holds(&Bounds { corner: &live.corner + by, ..live.clone() })
        };
        let nudges = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];
        let shift = shift.and_then(|(x, y)| {
            nudges.into_iter().map(|(dx, dy)| Position::new(&x + dx, &y + dy)).find(suits)
        });
        let shift = shift.ok_or(DoesNotFit { columns: live.width, rows: live.height })?;
        Ok(Self { pattern: self.pattern.translated(&shift), topology, ..self.clone() })
    }
}
