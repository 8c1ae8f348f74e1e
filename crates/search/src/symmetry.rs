//! The symmetries that a find may be asked to have.

use life_domain::{Coordinates, Lattice, Orientation, Size};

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
        Lattice::Square.orientations().filter(move |&orientation| {
            let Coordinates { x, y } = orientation.apply(Coordinates::new(1, 1));
            let (transposes, flips_x, flips_y) = (transposes(orientation), x < 0, y < 0);
            let keeps_diagonals = flips_x == flips_y;
            match self {
                Self::None => !transposes && !flips_x && !flips_y,
                Self::HalfTurn => !transposes && keeps_diagonals,
                Self::QuarterTurn => !orientation.mirrors(),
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

/// Whether rows become columns.
pub fn transposes(orientation: Orientation) -> bool {
    orientation.apply(Coordinates::new(1, 0)).x == 0
}

/// A cell's image in a box that starts at the origin. If the orientation transposes, the box's
/// sides must differ by an even number.
pub fn about_centre(orientation: Orientation, at: Coordinates, size: Size) -> Coordinates {
    let (across, down) = (size.width() - 1, size.height() - 1);
    let doubled = orientation.apply(Coordinates::new(2 * at.x - across, 2 * at.y - down));
    Coordinates::new(doubled.x.midpoint(across), doubled.y.midpoint(down))
}
