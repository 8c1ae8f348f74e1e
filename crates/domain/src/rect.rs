//! Rectangles in machine words, for loops over cells. [`Bounds`] is for any extent.

use std::ops::Range;

use crate::{Bounds, Coordinates, Position};

/// `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    #[must_use]
    #[inline]
    pub fn square(corner: Coordinates, side: i64) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + side, bottom: corner.y + side }
    }

    #[must_use]
    #[inline]
    pub fn of(cell: Coordinates) -> Self {
        Self::square(cell, 1)
    }

    #[must_use]
    #[inline]
    pub fn width(self) -> i64 {
        self.right - self.left
    }

    #[must_use]
    #[inline]
    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    #[must_use]
    #[inline]
    pub fn longer_side(self) -> i64 {
        self.width().max(self.height())
    }

    #[must_use]
    #[inline]
    pub fn columns(self) -> usize {
        index(self.width())
    }

    #[must_use]
    #[inline]
    pub fn rows(self) -> usize {
        index(self.height())
    }

    #[must_use]
    #[inline]
    pub fn area(self) -> usize {
        self.columns() * self.rows()
    }

    #[must_use]
    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[must_use]
    #[inline]
    pub fn grown(self, by: i64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    #[must_use]
    #[inline]
    pub fn moved(self, Coordinates { x, y }: Coordinates) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }

    /// The part that both have. If there is none, it is empty, and may have negative sides.
    #[must_use]
    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The least that holds the cells of both.
    #[must_use]
    #[inline]
    pub fn including(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[must_use]
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.within(other) == other
    }

    /// The steps from a cell of one to the nearest of the other, which are 0 or less if they overlap.
    #[must_use]
    #[inline]
    pub fn distance(self, other: Self) -> i64 {
        let across = (other.left - self.right).max(self.left - other.right);
        across.max(other.top - self.bottom).max(self.top - other.bottom) + 1
    }

    /// Whether it lies more than `gap` steps beyond the other, on a side that it does not come back
    /// from if it moves by `velocity`.
    #[must_use]
    #[inline]
    pub fn has_left(self, other: Self, velocity: Coordinates, gap: i64) -> bool {
        let other = other.grown(gap);
        velocity.x >= 0 && self.left >= other.right
            || velocity.x <= 0 && self.right <= other.left
            || velocity.y >= 0 && self.top >= other.bottom
            || velocity.y <= 0 && self.bottom <= other.top
    }

    /// The column and row of each square of a tiling that it meets, with that square.
    #[inline]
    pub fn squares(self, side: i64) -> impl Iterator<Item = (Coordinates, Self)> {
        let along = move |start: i64, end: i64| start.div_euclid(side)..=(end - 1).div_euclid(side);
        along(self.top, self.bottom).flat_map(move |y| {
            along(self.left, self.right).map(move |x| {
                (Coordinates::new(x, y), Self::square(Coordinates::new(x * side, y * side), side))
            })
        })
    }

    /// Its columns and rows, counted from the corner of a rectangle that holds it.
    #[must_use]
    #[inline]
    pub fn indices_in(self, frame: Self) -> (Range<usize>, Range<usize>) {
        let (left, top) = (index(self.left - frame.left), index(self.top - frame.top));
        (left..left + self.columns(), top..top + self.rows())
    }

    /// Where it lies, if it counts from `origin`.
    #[must_use]
    pub fn bounds(self, origin: &Position) -> Bounds {
        let corner = Position { x: &origin.x + self.left, y: &origin.y + self.top };
        Bounds::new(corner, self.right.abs_diff(self.left), self.bottom.abs_diff(self.top))
    }
}

#[inline]
fn index(distance: i64) -> usize {
    usize::try_from(distance).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_that_are_apart_share_nothing_and_an_empty_one_adds_nothing() {
        let [one, other] = [(0, 0), (5, 1)].map(|(x, y)| Rect::square(Coordinates::new(x, y), 3));
        let (shared, both) = (one.within(other), one.including(other));
        assert!(shared.is_empty() && both.contains(other) && !other.contains(both));
        assert_eq!((shared.area(), both.area(), one.distance(other)), (0, 32, 3));
        assert_eq!([other.including(shared), Rect::default().including(other)], [other; 2]);
    }
}
