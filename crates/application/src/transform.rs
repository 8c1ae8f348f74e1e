//! Rewinding, cutting, mirroring, turning and moving a pattern.

use life_construction::{RewindError, rewind};
use life_domain::transform::{Transform, TransformError};
use life_domain::{Axis, Bounds, Document, Position};
use life_engine::Options;
use num_bigint::BigUint;

use crate::ports::Monitor;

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

/// The document with its ships and oscillators some generations back.
///
/// # Errors
/// When running that would not give its pattern again, or the run stops early.
pub fn rewound(
    document: &Document,
    generations: &BigUint,
    options: Options,
    monitor: Monitor,
) -> Result<Document, RewindError> {
    let first = document.world.generation.clone().max(generations.clone()) - generations;
    let span = first.clone()..first + generations;
    let rewind = || rewind(&document.world, generations, options, &monitor);
    Ok(document.with_world(monitor.during("generation", span, rewind)?))
}
