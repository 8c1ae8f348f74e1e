//! Cutting, mirroring, turning and moving a pattern.

use life_domain::transform::{Transform, TransformError};
use life_domain::{Axis, Bounds, Document, Position};

/// The steps that are asked for, in the order that they are taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transformation {
    pub crop: Option<Bounds>,
    pub flip: Option<Axis>,
    /// Clockwise.
    pub degrees: Option<i64>,
    pub shift: Option<Position>,
}

impl Transformation {
    /// # Errors
    /// When the rule's lattice has no such turn or move, or cells would lie off the grid.
    pub fn apply(self, document: &Document) -> Result<Document, TransformError> {
        let steps = [
            self.crop.map(Transform::Crop),
            self.flip.map(Transform::Flip),
            self.degrees.map(Transform::Rotate),
            self.shift.map(Transform::Move),
        ];
        let steps: Vec<_> = steps.into_iter().flatten().collect();
        Ok(document.with_world(document.world.transformed(&steps)?))
    }
}
