//! What a pattern file holds.

use std::path::PathBuf;

use crate::{Bounds, DoesNotFit, Topology, World};

/// What is known about a pattern besides its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Metadata {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// The file that it came from, if that holds more than was read. It may not be replaced.
    pub part_of: Option<PathBuf>,
}

/// A world and its description.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub world: World,
    pub metadata: Metadata,
    /// The rectangle that the cells were drawn in, dead margins included, where that is known.
    pub frame: Option<Bounds>,
}

impl Document {
    #[must_use]
    pub fn of(world: World) -> Self {
        Self { world, ..Self::default() }
    }

    /// The same description on a world that has moved on, which the frame no longer fits.
    #[must_use]
    pub fn with_world(&self, world: World) -> Self {
        Self { world, metadata: self.metadata.clone(), frame: None }
    }

    /// This document on another surface: see [`World::placed_on`].
    ///
    /// # Errors
    /// When the live cells do not fit.
    pub fn placed_on(&self, topology: Topology) -> Result<Self, DoesNotFit> {
        if topology == self.world.topology {
            return Ok(self.clone());
        }
        Ok(self.with_world(self.world.placed_on(topology, self.frame.as_ref())?))
    }
}
