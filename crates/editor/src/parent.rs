//! Replacing cells with a parent: cells that become them in one generation.

use std::num::NonZeroU32;

use life_domain::{Observer, Topology, World};
use life_search::{Ancestry, Limits, PredecessorSearch};

use crate::CommandResult;
use crate::pending_edit::PendingEdit;

pub const SEEKING: &str = "Finding a parent";

const SEARCH: PredecessorSearch =
    PredecessorSearch { generations: NonZeroU32::MIN, margin: None, smallest: false };

impl PendingEdit {
    /// A selection is taken alone and on the plane, as it is for identifying.
    pub fn find_parent(&mut self, observer: &dyn Observer) -> CommandResult {
        // A paste in hand is no part of the world yet.
        let held = self.held.take();
        let child = self.subject().map(|piece| piece.pattern).filter(|cells| !cells.is_empty());
        self.held = held;
        let child = child.ok_or("there are no live cells to find a parent for")?;
        let topology = if self.selection.is_some() { Topology::Plane } else { self.world.topology };
        let world = World { topology, ..self.world.with_pattern(child.clone()) };
        let limits = Limits {
            threads: self.options.threads,
            max_memory: self.options.max_memory,
            timeout: None,
        };
        let parent =
            match SEARCH.run(&world, limits, observer).map_err(|error| error.to_string())? {
                Ancestry::Found { predecessor, .. } => predecessor.pattern,
                Ancestry::GardenOfEden => {
                    return Err("these cells have no parent: they are a Garden of Eden".into());
                }
                Ancestry::None => {
                    return Err(format!(
                        "no parent lies within {} cells; `life predecessor` can look further",
                        SEARCH.margin()
                    ));
                }
                Ancestry::Unknown => return Err("the search was stopped".into()),
            };
        // Marks on dead cells stay, where the parent leaves room for them.
        self.replace(&child.intersection(&world.without_marks().pattern), &parent)?;
        if let (Some(selection), Some(reach)) = (&mut self.selection, parent.bounds()) {
            *selection = selection.including(&reach);
        }
        self.notes
            .push("Found a parent. Left alone, it becomes the old cells in one generation.".into());
        Ok(())
    }
}
