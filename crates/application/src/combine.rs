//! Joining patterns into one.

use life_domain::transform::{Combination, Mismatch};
use life_domain::{Document, Metadata};

/// The cells of both, each where it lies. Neither's description fits the result.
///
/// # Errors
/// When their rules or grids differ.
pub fn combine(first: &Document, other: &Document, how: Combination) -> Result<Document, Mismatch> {
    let part_of = first.metadata.part_of.clone().or_else(|| other.metadata.part_of.clone());
    let world = first.world.combined(&other.world, how)?;
    Ok(Document { world, metadata: Metadata { part_of, ..Metadata::default() }, frame: None })
}
