//! A draft of any size, from which another editor goes on when this one has crashed.

use life_domain::{Document, Node};

use super::{Cells, Draft, HeldEdition, Packing, TooLargeToKeep};
use crate::shelf::{Shelf, Shelved};
use crate::snapshots::{Revision, Snapshot};
use crate::{Editor, Frame};

/// A world of up to this many bytes takes a moment to pack.
const SMALL_BYTES: u64 = 64 << 10;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Backup(Draft<Shelved>, Shelf);

/// Differs after each edit, and after saving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edition {
    cells: Revision,
    saved: Option<Revision>,
    held: Option<HeldEdition>,
}

impl Packing for Shelf {
    type Cells = Shelved;

    const SPARE_BYTES: u64 = 128 << 20;

    fn get(
        &mut self,
        _: Cells,
        document: impl FnOnce() -> Document,
    ) -> Result<Shelved, TooLargeToKeep> {
        Ok(self.add(document()))
    }
}

impl Editor {
    /// It leaves out any jump that is under way, which may be what brings the crash.
    #[must_use]
    pub fn backup(&self) -> Option<Backup> {
        let mut cells = Shelf::default();
        let draft = self.draft_with(&mut cells, &self.world().generation, true).ok()?;
        Some(Backup(draft, cells))
    }

    /// Goes on from a backup, paused, and as the `last` frame of the other editor looked. Says
    /// whether it could.
    pub fn recover(&mut self, Backup(draft, cells): Backup, last: Frame) -> bool {
        let is_back = self.take_draft(&draft, &cells.opened(), |_| None).is_some();
        (self.camera, self.is_following) = (last.camera, last.is_following);
        (self.tool, self.drawing_state) = (last.tool, last.drawing_state);
        self.settings = last.settings;
        self.set_speed(last.speed);
        self.load_palette();
        is_back
    }

    #[must_use]
    pub fn edition(&self) -> Edition {
        Edition {
            cells: self.present.snapshot.revision,
            saved: self.files.saved,
            held: self.is_held_in_place().then(|| self.held_edition()),
        }
    }

    /// Whether a draft or a backup can be made for every frame.
    #[must_use]
    pub fn is_small(&self) -> bool {
        let Snapshot { bytes, world, .. } = &self.present.snapshot;
        *bytes.min(&world.pattern.live_blocks().saturating_mul(Node::LEAF_BYTES)) <= SMALL_BYTES
    }

    /// Whether a stroke is under way, which brings an edition for every move.
    #[must_use]
    pub fn is_drawing(&self) -> bool {
        self.gesture.is_some()
    }
}
