//! The eight ways to lay a square on itself, and the groups of them that a find may keep.

use life_domain::rule::NEIGHBOURHOODS;
use life_domain::{Coordinates, Size, TwoStateRule};

/// A symmetry about the centre of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    #[default]
    None,
    HalfTurn,
    QuarterTurn,
    LeftRight,
    TopBottom,
    RisingDiagonal,
    FallingDiagonal,
    BothAxes,
    BothDiagonals,
    Full,
}

impl Symmetry {
    /// Each under the name that it has in the literature.
    pub const NAMED: [(&str, Self); 10] = [
        ("C1", Self::None),
        ("C2", Self::HalfTurn),
        ("C4", Self::QuarterTurn),
        ("D2|", Self::LeftRight),
        ("D2-", Self::TopBottom),
        ("D2/", Self::RisingDiagonal),
        ("D2\\", Self::FallingDiagonal),
        ("D4+", Self::BothAxes),
        ("D4X", Self::BothDiagonals),
        ("D8", Self::Full),
    ];

    /// All the orientations that leave such a pattern as it is.
    pub(crate) fn orientations(self) -> impl Iterator<Item = Orientation> + Clone {
        Orientation::all().filter(move |&Orientation { transposes, flips_x, flips_y }| {
            let keeps_diagonals = flips_x == flips_y;
            match self {
                Self::None => !transposes && !flips_x && !flips_y,
                Self::HalfTurn => !transposes && keeps_diagonals,
                Self::QuarterTurn => transposes != keeps_diagonals,
                Self::LeftRight => !transposes && !flips_y,
                Self::TopBottom => !transposes && !flips_x,
                Self::RisingDiagonal => keeps_diagonals && transposes == flips_x,
                Self::FallingDiagonal => !flips_x && !flips_y,
                Self::BothAxes => !transposes,
                Self::BothDiagonals => keeps_diagonals,
                Self::Full => true,
            }
        })
    }
}

/// First x and y may swap, and then either may be mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub transposes: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Orientation {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            transposes: bits & 4 != 0,
            flips_x: bits & 2 != 0,
            flips_y: bits & 1 != 0,
        })
    }

    pub fn about_origin(self, Coordinates { x, y }: Coordinates) -> Coordinates {
        let (x, y) = if self.transposes { (y, x) } else { (x, y) };
        Coordinates::new(if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }

    /// The box starts at the origin. If this transposes, its sides must differ by an even number.
    pub fn about_centre(self, at: Coordinates, size: Size) -> Coordinates {
        let (across, down) = (size.width() - 1, size.height() - 1);
        let doubled = self.about_origin(Coordinates::new(2 * at.x - across, 2 * at.y - down));
        Coordinates::new(doubled.x.midpoint(across), doubled.y.midpoint(down))
    }

    /// Whether a pattern behaves the same when it is laid this way.
    pub fn suits(self, rule: &TwoStateRule) -> bool {
        let bit = |at: Coordinates| 4 - 3 * at.y - at.x;
        let image = |index: usize| {
            let cells = Coordinates::default().neighbourhood();
            cells.map(|at| (index >> bit(at) & 1) << bit(self.about_origin(at))).sum()
        };
        rule.counts().is_some()
            || (0..NEIGHBOURHOODS).all(|index| rule.lives(index) == rule.lives(image(index)))
    }
}
