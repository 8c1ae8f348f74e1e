//! Two rules that take turns, as in `B3/S23|B36/S23`.

use std::fmt;

use super::Rule;
use crate::Cell;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alternating {
    /// For even generations, and for odd ones.
    halves: [Rule; 2],
}

impl Alternating {
    /// From the two rules in the order in which they are written.
    pub(super) fn new(mut halves: [Rule; 2]) -> Result<Self, &'static str> {
        let [left, right] = &halves;
        let kind = |it: &Rule| {
            let shape =
                (it.neighbourhood(), it.lattice(), it.reach(), it.is_counted_from_the_plane());
            (std::mem::discriminant(it), shape, it.states())
        };
        let can_alternate = |it: &Rule| {
            matches!(
                it,
                Rule::TwoState(_) | Rule::Generations(_) | Rule::Range(_) | Rule::Margolus(_)
            )
        };
        if !halves.iter().all(can_alternate) {
            return Err("rules that take turns cannot have marks or a table");
        }
        if kind(left) != kind(right) {
            return Err("rules that take turns need the same neighbourhood, range and states");
        }
        if halves
            .iter()
            .any(|it| it.next_cell(crate::Coordinates::default(), |_| Cell::DEAD).is_alive())
        {
            return Err("rules that take turns cannot have B0");
        }
        if starts_on_the_right(left) {
            halves.reverse();
        }
        Ok(Self { halves })
    }

    /// For even generations, and for odd ones.
    #[must_use]
    pub fn halves(&self) -> &[Rule; 2] {
        &self.halves
    }

    pub(super) fn of(halves: [Rule; 2]) -> Self {
        Self { halves }
    }
}

/// As in `LifeViewer`, for the notation of the range rules.
fn starts_on_the_right(rule: &Rule) -> bool {
    matches!(rule, Rule::Range(_)) && !rule.is_counted_from_the_plane()
}

impl fmt::Display for Alternating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [even, odd] = &self.halves;
        if starts_on_the_right(even) {
            write!(f, "{odd}|{even}")
        } else {
            write!(f, "{even}|{odd}")
        }
    }
}
