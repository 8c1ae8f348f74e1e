//! Which of the eight nearest cells a rule looks at.

use crate::Lattice;

/// The states of a cell and its eight neighbours, in reading order.
pub type Nearest = [u8; 9];

/// The bit of a neighbourhood's index that is the cell itself.
pub const CENTRE: usize = 0b000_010_000;

/// How many different 3x3 neighbourhoods there are.
pub const NEIGHBOURHOODS: usize = 512;

pub const NW: usize = 1 << 8;
pub const N: usize = 1 << 7;
pub const NE: usize = 1 << 6;
pub const W: usize = 1 << 5;
pub const E: usize = 1 << 3;
pub const SW: usize = 1 << 2;
pub const S: usize = 1 << 1;
pub const SE: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    #[default]
    Moore,
    /// The square grid without its north-east and south-west neighbours.
    Hexagonal,
    VonNeumann,
    /// The cells to the west and east. Only tables have it.
    OneDimensional,
}

impl Neighbourhood {
    /// The neighbours in the order that tables list them, each as its bit of an index.
    #[must_use]
    pub fn ring(self) -> &'static [usize] {
        match self {
            Self::Moore => &[N, NE, E, SE, S, SW, W, NW],
            Self::Hexagonal => &[N, E, SE, S, W, NW],
            Self::VonNeumann => &[N, E, S, W],
            Self::OneDimensional => &[W, E],
        }
    }

    #[must_use]
    pub fn lattice(self) -> Lattice {
        if self == Self::Hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// The bits of an index that are neighbours.
    #[must_use]
    pub fn mask(self) -> usize {
        self.ring().iter().sum()
    }

    /// The states of the neighbours, in the order of the [ring](Self::ring).
    pub(super) fn among(self, nearest: Nearest) -> impl Iterator<Item = u8> + Clone {
        self.ring().iter().map(move |&bit| state_at(nearest, bit))
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore | Self::OneDimensional => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

/// The state of the cell that has this bit of an index.
pub fn state_at(nearest: Nearest, bit: usize) -> u8 {
    nearest[place_of(bit)]
}

/// Where that cell comes in reading order.
pub fn place_of(bit: usize) -> usize {
    8 - bit.trailing_zeros() as usize
}
