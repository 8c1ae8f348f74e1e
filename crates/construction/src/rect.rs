//! Rectangles in machine words.

use life_domain::Coordinates;

/// The right and the bottom are just outside it. An empty one is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

pub fn minus(at: Coordinates) -> Coordinates {
    Coordinates::new(-at.x, -at.y)
}

impl Rect {
    pub fn of(cell: Coordinates) -> Self {
        Self { left: cell.x, top: cell.y, right: cell.x + 1, bottom: cell.y + 1 }
    }

    pub fn is_empty(self) -> bool {
        self.top == self.bottom
    }

    pub fn width(self) -> i64 {
        self.right - self.left
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub fn longer_side(self) -> i64 {
        self.width().max(self.height())
    }

    pub fn moved(self, Coordinates { x, y }: Coordinates) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }

    pub fn grown(self, by: i64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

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

    /// The part that both have.
    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        if left < right && top < bottom {
            Self { left, top, right, bottom }
        } else {
            Self::default()
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && other.right <= self.right
            && other.bottom <= self.bottom
    }

    /// The steps from a cell of one to the nearest of the other, which are 0 or less if they overlap.
    pub fn distance(self, other: Self) -> i64 {
        let across = (other.left - self.right).max(self.left - other.right);
        across.max(other.top - self.bottom).max(self.top - other.bottom) + 1
    }

    /// Whether it lies more than `gap` steps beyond the other, on a side that it does not come back
    /// from if it moves by `velocity`.
    pub fn has_left(self, other: Self, velocity: Coordinates, gap: i64) -> bool {
        let other = other.grown(gap);
        velocity.x >= 0 && self.left >= other.right
            || velocity.x <= 0 && self.right <= other.left
            || velocity.y >= 0 && self.top >= other.bottom
            || velocity.y <= 0 && self.bottom <= other.top
    }
}
