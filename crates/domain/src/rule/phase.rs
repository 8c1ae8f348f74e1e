//! Where a generation stands in the cycle of a rule that changes from one generation to the next.

use num_bigint::BigUint;

use crate::Position;

/// A rule is the same again after its period, which for most rules is one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Phase {
    index: usize,
    period: usize,
    /// Whether the x and the y from which somebody counts are odd on the rule's lattice.
    odd_axes: [bool; 2],
}

impl Phase {
    /// The phase of generation zero.
    pub(super) fn first(period: usize) -> Self {
        Self { index: 0, period, odd_axes: [false; 2] }
    }

    /// The generations since the cycle began, and so its place among the rule's stored phases.
    #[must_use]
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    #[must_use]
    #[inline]
    pub fn period(self) -> usize {
        self.period
    }

    #[must_use]
    #[inline]
    pub fn after(self, generations: usize) -> Self {
        // Nearly every rule is spared the division.
        if self.period == 1 {
            return self;
        }
        Self { index: (self.index + generations % self.period) % self.period, ..self }
    }

    /// The same for any count.
    #[must_use]
    #[inline]
    pub fn long_after(self, generations: &BigUint) -> Self {
        if self.period == 1 {
            return self;
        }
        self.after(usize::try_from(generations % self.period).unwrap_or(0))
    }

    /// The same for somebody who counts places from `origin`. No lattice needs more than their parity.
    #[must_use]
    pub fn seen_from(self, origin: &Position) -> Self {
        self.moved([origin.x.bit(0), origin.y.bit(0)])
    }

    /// The same, given only whether the origin's x and y are odd.
    #[must_use]
    #[inline]
    pub fn moved(self, [x, y]: [bool; 2]) -> Self {
        Self { odd_axes: [self.odd_axes[0] ^ x, self.odd_axes[1] ^ y], ..self }
    }

    /// Whether the x and the y of the origin are odd on the rule's lattice.
    #[must_use]
    #[inline]
    pub fn odd_axes(self) -> [bool; 2] {
        self.odd_axes
    }

    /// Under a Margolus rule: whether the origin is on the right of its block, and whether it is below.
    #[must_use]
    #[inline]
    pub fn place_in_block(self) -> [bool; 2] {
        self.odd_axes.map(|axis| axis != (self.index == 1))
    }

    /// The phase of the generation before.
    #[must_use]
    pub fn previous(self) -> Self {
        self.after(self.period - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phases_go_round() {
        let first = Phase::first(3);
        assert_eq!([1, 3, usize::MAX].map(|later| first.after(2).after(later).index()), [0, 2, 2]);
        assert_eq!(first.previous().index(), 2);
        assert_eq!(first.long_after(&BigUint::from(10u8).pow(30)), first.after(1));
        assert_eq!(Phase::first(1).after(5).long_after(&7u8.into()).index(), 0);
    }
}
