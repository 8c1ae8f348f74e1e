//! Cells that are lifted out of the world, to be turned or put down elsewhere.

use life_domain::{Bounds, Pattern, Position};
use num_bigint::BigInt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    LeftToRight,
    TopToBottom,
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

    /// Turned about the middle of the frame.
    pub fn turned(&self, turn: Turn) -> Self {
        let Self { pattern, frame } = self;
        let live = pattern.bounds().unwrap_or_else(|| frame.clone());
        let Position { x: left, y: top } = &live.corner - &frame.corner;
        let Position { x: right, y: bottom } = &frame.end() - &live.end();
        let (pattern, margin, frame) = match turn {
            Turn::Clockwise => (pattern.rotated_clockwise(), (bottom, left), on_its_side(frame)),
            Turn::Anticlockwise => {
                (pattern.rotated_anticlockwise(), (top, right), on_its_side(frame))
            }
            Turn::LeftToRight => (pattern.flipped_horizontally(), (right, top), frame.clone()),
            Turn::TopToBottom => (pattern.flipped_vertically(), (left, bottom), frame.clone()),
        };
        let corner = &frame.corner + &Position::new(margin.0, margin.1);
        Self { pattern: pattern.at_origin().translated(&corner), frame }
    }
}

/// Half a cell rounds towards zero both ways, so that a second turn leads back.
fn on_its_side(frame: &Bounds) -> Bounds {
    let shift: BigInt =
        (BigInt::from(frame.width.clone()) - BigInt::from(frame.height.clone())) / 2;
    let corner = &frame.corner + &Position::new(shift.clone(), -shift);
    Bounds::new(corner, frame.height.clone(), frame.width.clone())
}
