//! Cells that are lifted out of the world, to be turned or put down elsewhere.

use life_domain::{Axis, Bounds, Coordinates, Lattice, Orientation, Pattern, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    LeftToRight,
    TopToBottom,
}

impl Turn {
    /// Hexagons and triangles turn by 60 degrees.
    pub(crate) fn on(self, lattice: Lattice) -> Orientation {
        let turn = |degrees| lattice.turn(degrees).unwrap_or(Orientation::AS_IT_IS);
        match self {
            Self::Clockwise => turn(lattice.least_turn()),
            Self::Anticlockwise => turn(-lattice.least_turn()),
            Self::LeftToRight => lattice.mirror(Axis::X),
            Self::TopToBottom => lattice.mirror(Axis::Y),
        }
    }
}

/// Cells, and the rectangle that they move with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub pattern: Pattern,
    pub frame: Bounds,
}

impl Piece {
    /// All the cells, if there are any.
    pub fn whole(pattern: &Pattern) -> Option<Self> {
        Some(Self { frame: pattern.bounds()?, pattern: pattern.clone() })
    }

    pub fn moved(&self, by: &Position) -> Self {
        let frame = Bounds { corner: &self.frame.corner + by, ..self.frame.clone() };
        Self { pattern: self.pattern.translated(by), frame }
    }

    /// Turned about its middle. Only squares take their frame along, since on another lattice a
    /// rectangle does not stay one.
    pub fn oriented(&self, to: Orientation, lattice: Lattice) -> Result<Self, String> {
        let image = lattice.oriented(&self.pattern, to).map_err(|error| error.to_string())?;
        let bounds = self.pattern.bounds().zip(Self::whole(&image));
        let Some((live, image)) = bounds.filter(|_| to != Orientation::AS_IT_IS) else {
            return Ok(self.clone());
        };
        if lattice != Lattice::Square {
            return Ok(image.moved(&nearest_move(lattice, centring(&image.frame, &live))));
        }
        let [across, down] = [(1, 0), (0, 1)].map(|(x, y)| to.apply(Coordinates::new(x, y)));
        let mut frame = self.frame.clone();
        if across.x == 0 {
            std::mem::swap(&mut frame.width, &mut frame.height);
            frame.corner = &frame.corner + &centring(&frame, &self.frame);
        }
        let Position { x, y } = &twice_middle(&live) - &twice_middle(&self.frame);
        let off_centre = Position::new(&x * across.x + &y * down.x, x * across.y + y * down.y);
        let by = &(&twice_middle(&frame) + &off_centre) - &twice_middle(&image.frame);
        Ok(Self { pattern: image.pattern.translated(&halved(by)), frame })
    }
}

/// Triangles and blocks go a cell further where they would lose their future.
pub fn nearest_move(lattice: Lattice, by: Position) -> Position {
    let lack = lattice.lack(&by);
    Position { x: by.x + lack.x, y: by.y + lack.y }
}

/// The move that puts one rectangle in the middle of another.
fn centring(bounds: &Bounds, on: &Bounds) -> Position {
    halved(&twice_middle(on) - &twice_middle(bounds))
}

fn twice_middle(bounds: &Bounds) -> Position {
    &bounds.corner + &bounds.end()
}

/// Half a cell rounds towards zero both ways, so that a second turn leads back.
fn halved(Position { x, y }: Position) -> Position {
    Position { x: x / 2, y: y / 2 }
}
