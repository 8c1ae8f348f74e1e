//! Joining patterns into one.

use std::ffi::OsString;

use life_domain::Document;
use life_domain::printable::inline;
use life_domain::transform::{Combination, Mismatch};

use crate::open::{Open, OpenError, OpenRequest};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CombineError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("{first} and {other} cannot be combined: {cause}")]
    Mismatch { first: String, other: String, cause: Mismatch },
}

/// Combines patterns.
pub struct Combine<'a> {
    pub open: Open<'a>,
}

impl Combine<'_> {
    /// Takes each of the others in turn to the result so far.
    ///
    /// # Errors
    /// When a pattern cannot be opened, or is of another rule or grid than the first.
    pub fn combine(
        &self,
        first: &OsString,
        others: &[OsString],
        combination: Combination,
        request: &OpenRequest,
    ) -> Result<Document, CombineError> {
        let mut world = self.open.open(first, request)?.world;
        for other in others {
            let combined = world.combined(&self.open.open(other, request)?.world, combination);
            world = combined.map_err(|cause| CombineError::Mismatch {
                first: inline(first),
                other: inline(other),
                cause,
            })?;
        }
        Ok(Document::of(world))
    }
}
