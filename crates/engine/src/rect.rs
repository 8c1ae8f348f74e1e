//! Rectangles in machine words.

use std::ops::Range;

use life_domain::{Bounds, Coordinates, Position, Summary};

/// `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    pub fn square(corner: Coordinates, side: i64) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + side, bottom: corner.y + side }
    }

    pub fn width(self) -> usize {
        index(self.right - self.left)
    }

    pub fn height(self) -> usize {
        index(self.bottom - self.top)
    }

    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn grown(self, by: i64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    pub fn moved(self, Coordinates { x, y }: Coordinates) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn including(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The column and row of each square of a tiling that it meets, with that square.
    pub fn squares(self, side: i64) -> impl Iterator<Item = (Coordinates, Self)> {
        let along = move |start: i64, end: i64| start.div_euclid(side)..=(end - 1).div_euclid(side);
        along(self.top, self.bottom).flat_map(move |y| {
            along(self.left, self.right).map(move |x| {
                (Coordinates::new(x, y), Self::square(Coordinates::new(x * side, y * side), side))
            })
        })
    }

    /// Its columns and rows, counted from the corner of a rectangle that holds it.
    pub fn indices_in(self, frame: Self) -> (Range<usize>, Range<usize>) {
        let (left, top) = (index(self.left - frame.left), index(self.top - frame.top));
        (left..left + self.width(), top..top + self.height())
    }
}

/// `live` counts from `origin`.
pub fn summary(population: u64, live: Option<Rect>, origin: &Position) -> Summary {
    let bounds = live.map(|Rect { left, top, right, bottom }| {
        let corner = Position { x: &origin.x + left, y: &origin.y + top };
        Bounds::new(corner, right.abs_diff(left), bottom.abs_diff(top))
    });
    Summary { population: population.into(), bounds }
}

fn index(distance: i64) -> usize {
    usize::try_from(distance).unwrap_or(0)
}
