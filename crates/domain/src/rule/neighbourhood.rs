//! Which of the eight nearest cells a rule looks at.

use super::CENTRE;

pub const NW: usize = 1 << 8;
pub const N: usize = 1 << 7;
pub const NE: usize = 1 << 6;
pub const W: usize = 1 << 5;
pub const E: usize = 1 << 3;
pub const SW: usize = 1 << 2;
pub const S: usize = 1 << 1;
pub const SE: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Neighbourhood {
    #[default]
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The centre and its neighbours, in the order that Golly's two-state MAP rules use.
    pub fn cells(self) -> &'static [usize] {
        match self {
            Self::Moore => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
            Self::Hexagonal => &[S, SE, W, CENTRE, E, NW, N],
            Self::VonNeumann => &[N, W, CENTRE, E, S],
        }
    }

    /// The bits of a neighbourhood's index that are neighbours.
    pub fn mask(self) -> usize {
        self.cells().iter().sum::<usize>() - CENTRE
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}
