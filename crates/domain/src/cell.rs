//! One square of the board.

/// A cell's state. Life has two, dead and alive, and other rules have up to 256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell(pub u8);

impl Cell {
    pub const DEAD: Self = Self(0);
    pub const ALIVE: Self = Self(1);

    /// Whether it is in any state but 0. These are the cells that a population counts.
    #[must_use]
    pub fn is_alive(self) -> bool {
        self != Self::DEAD
    }
}

impl From<bool> for Cell {
    fn from(alive: bool) -> Self {
        Self(alive.into())
    }
}
