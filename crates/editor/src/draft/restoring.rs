//! How a page's editor begins: with a draft, or else afresh.

use std::sync::Arc;

use life_domain::{Bounds, Document, Position};
use num_bigint::BigUint;

use super::{Cells, Draft, HeldWork, Rectangle, View, Work, cells};
use crate::held::Held;
use crate::history::Version;
use crate::snapshots::{EditLog, Snapshot};
use crate::{Command, Editor, Offer, Piece, Speed, Start};

type Unpack<'a, C> = &'a dyn Fn(&C) -> Option<Document>;

impl Editor {
    /// Brings back a draft, with the offer to start afresh. Says whether it could be read.
    pub fn restore(&mut self, draft: &Draft, afresh: Start) -> bool {
        if self.take_draft(draft, &|text| cells::read(text), |text| Some(text.clone())).is_none() {
            return false;
        }
        let text = match (draft.left_behind.is_some(), draft.is_saved) {
            (true, _) => "This is where you left off. Undo brings back your last unsaved edits.",
            (_, true) => "This is where you left off.",
            (_, false) => "Your unsaved work is back.",
        };
        self.tell(text, false);
        self.offer(Some(Offer {
            label: "Start afresh".into(),
            command: Command::StartAfresh(afresh),
        }));
        true
    }

    /// Begins with a link, or says what is wrong with it. There is nothing before it to undo.
    pub fn begin_with(&mut self, start: &Start) {
        if let Err(fault) = self.start_afresh(start) {
            self.tell(&fault, true);
        }
        self.history.forget_past();
    }

    /// Whether the user has started afresh since this was last asked. Later drafts are then of
    /// other work, and are not to replace the last one.
    pub fn take_fresh_start(&mut self) -> bool {
        std::mem::take(&mut self.has_started_afresh)
    }

    /// Reads all of it before the world is changed. Cells that have a `text` need no packing again.
    pub(super) fn take_draft<C>(
        &mut self,
        draft: &Draft<C>,
        document: Unpack<C>,
        text: fn(&C) -> Option<String>,
    ) -> Option<()> {
        let (mut version, generation) =
            (self.version(&draft.work, document, text)?, draft.generation.parse().ok()?);
        let origin = version.edit_log.origin_of(&generation)?;
        version.snapshot = match &draft.shown {
            Some(shown) => Snapshot::new(document(shown)?.world, origin.revision),
            None => origin.clone(),
        };
        version.selection = if_any(draft.selection.as_ref(), bounds).ok()?;
        let left_behind =
            if_any(draft.left_behind.as_ref(), |work| self.version(work, document, text)).ok()?;
        let held = if_any(draft.held.as_ref(), |held| held_in(&version, held, document)).ok()?;
        let view = if_any(draft.view.as_ref(), |View { centre: [x, y], zoom, is_following }| {
            Some((Position { x: x.parse().ok()?, y: y.parse().ok()? }, *zoom, *is_following))
        });
        let view = view.ok()?;
        draft.step_size.as_ref().map_or(Ok(()), |size| self.set_step_size(size)).ok()?;

        left_behind.as_ref().inspect(|left| self.history.remember(left));
        self.files.saved = draft.is_saved.then(|| version.edit_log.last_made());
        self.switch_to(Version { left_behind: left_behind.map(Arc::new), ..version });
        self.held = held;
        self.set_speed(draft.speed.map(Speed::at).unwrap_or_default());
        self.fit();
        if let Some((centre, zoom, is_following)) = view {
            self.camera.go_to(centre, zoom);
            self.is_following = is_following;
        }
        if generation == self.world().generation {
            self.bring_back_into_view();
        }
        self.arrive_at(generation).ok()
    }

    fn version<C>(
        &mut self,
        work: &Work<C>,
        document: Unpack<C>,
        text: fn(&C) -> Option<String>,
    ) -> Option<Version> {
        let mut unpacked = |packed: &C| {
            let Document { world, metadata, .. } = document(packed)?;
            let snapshot = Snapshot::new(world, self.latest_revision.advance());
            self.packed.now.extend(text(packed).map(|text| (Cells::of(&snapshot), text)));
            Some((snapshot, metadata))
        };
        let (start, metadata) = unpacked(&work.start)?;
        let first = (!work.has_gap).then(|| Some(start.clone()));
        let later = work.edits.iter().map(|edit| Some(unpacked(edit)?.0));
        let edits = first.into_iter().chain(later).collect::<Option<_>>()?;
        Some(Version::of(EditLog::of(start, edits), metadata, work.name.as_deref()))
    }
}

struct Damaged;

/// Reads a part that a draft need not have.
fn if_any<T, U>(part: Option<T>, read: impl FnOnce(T) -> Option<U>) -> Result<Option<U>, Damaged> {
    part.map(|part| read(part).ok_or(Damaged)).transpose()
}

fn bounds([x, y, width, height]: &Rectangle) -> Option<Bounds> {
    let side = |text: &str| text.parse().ok().filter(|side| *side != BigUint::ZERO);
    let corner = Position { x: x.parse().ok()?, y: y.parse().ok()? };
    Some(Bounds { corner, width: side(width)?, height: side(height)? })
}

fn held_in<C>(version: &Version, held: &HeldWork<C>, document: Unpack<C>) -> Option<Held> {
    let (own, frame) = (document(&held.cells)?.world, bounds(&held.frame)?);
    let piece = Piece { pattern: own.pattern.translated(&frame.corner), frame };
    let cells = &version.snapshot.world.pattern;
    let lifted = version.selection.as_ref().filter(|_| held.is_lifted);
    Some(Held { rest: lifted.map(|it| cells.without(&cells.cropped(it))), ..Held::of(piece, &own) })
}
