//! A way to turn and mirror.

use crate::Coordinates;

/// The rows of a matrix. Which ones a world has is up to its [`Lattice`](crate::Lattice).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation(pub(crate) [[i8; 2]; 2]);

impl Orientation {
    pub const AS_IT_IS: Self = Self([[1, 0], [0, 1]]);

    /// Rows become columns. Squares and hexagons both have this mirror.
    pub const TRANSPOSED: Self = Self([[0, 1], [1, 0]]);

    /// This one, and then the other.
    #[must_use]
    pub fn then(self, other: Self) -> Self {
        let [upper, lower] = self.0;
        Self(other.0.map(|[a, b]| [0, 1].map(|i| a * upper[i] + b * lower[i])))
    }

    #[must_use]
    pub fn mirrors(self) -> bool {
        let [[a, b], [c, d]] = self.0;
        a * d < b * c
    }

    /// Where a cell goes. The origin stays put.
    #[must_use]
    #[inline]
    pub fn apply(self, Coordinates { x, y }: Coordinates) -> Coordinates {
        let [x, y] = self.0.map(|[a, b]| i64::from(a) * x + i64::from(b) * y);
        Coordinates::new(x, y)
    }

    /// What becomes of a [neighbourhood's index](crate::TwoStateRule). Its live cells must stay
    /// among the nine, which on hexagons the north-east and the south-west do not.
    #[must_use]
    pub fn apply_to_index(self, index: usize) -> usize {
        let cells = Coordinates::default().neighbourhood().zip((0..9).rev());
        let alive = cells.filter(|(_, bit)| index >> bit & 1 == 1).map(|(at, _)| self.apply(at));
        alive.map(|at| 1usize << (4 - 3 * at.y - at.x)).sum()
    }
}
