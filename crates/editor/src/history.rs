//! Undo and redo. Patterns share their cells, so the history keeps whole versions.

use std::collections::VecDeque;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use life_domain::{Bounds, Document, Metadata, brief};
use num_bigint::BigUint;

use crate::snapshots::{EditLog, Revision, Snapshot};
use crate::{CommandResult, Editor};

const MAX_VERSIONS: usize = 1000;

/// All that Undo brings back.
#[derive(Clone)]
pub struct Version {
    pub snapshot: Snapshot,
    pub edit_log: EditLog,
    pub selection: Option<Bounds>,
    /// Tells one pattern from the next, whatever edits each has had.
    pub opened_as: Revision,
    /// What the user called the pattern when opening it.
    pub source: Option<PathBuf>,
    pub metadata: Arc<Metadata>,
    /// The last work that was unsaved when it was cleared away or restarted from.
    pub left_behind: Option<Arc<Version>>,
}

impl Version {
    pub fn opening(document: Document, name: Option<&str>, revision: Revision) -> Self {
        let edit_log = EditLog::starting(&Snapshot::new(document.world, revision));
        Self::of(edit_log, document.metadata, name)
    }

    /// At the last edit.
    pub fn of(edit_log: EditLog, metadata: Metadata, name: Option<&str>) -> Self {
        let (snapshot, opened_as) = (edit_log.last_edit().clone(), edit_log.start().revision);
        let (source, metadata) = (name.map(PathBuf::from), Arc::new(metadata));
        Self { snapshot, edit_log, selection: None, opened_as, source, metadata, left_behind: None }
    }

    pub fn document(&self) -> Document {
        Document { metadata: (*self.metadata).clone(), ..Document::of(self.snapshot.world.clone()) }
    }

    /// Whether it has gone back to before its last edit.
    pub fn is_before_an_edit(&self) -> bool {
        self.snapshot.generation() < self.edit_log.last_edited()
    }

    /// At most: cells that versions share are counted for each.
    fn bytes(&self) -> u64 {
        self.snapshot.bytes
            + self.edit_log.bytes()
            + self.left_behind.as_ref().map_or(0, |it| it.bytes())
    }
}

pub struct History {
    past: VecDeque<Version>,
    undone: Vec<Version>,
    max_bytes: u64,
    /// Steps and runs with no edit between them are undone as one.
    is_travelling: bool,
}

impl History {
    pub fn new(max_bytes: u64) -> Self {
        Self { past: VecDeque::new(), undone: Vec::new(), max_bytes, is_travelling: false }
    }

    pub fn before_change(&mut self, present: &Version) {
        self.undone.clear();
        self.remember(present);
    }

    /// The last version is kept whatever it costs.
    pub fn remember(&mut self, present: &Version) {
        self.is_travelling = false;
        self.past.push_back(present.clone());
        let mut bytes: u64 = self.past.iter().map(Version::bytes).sum();
        while self.past.len() > MAX_VERSIONS || self.past.len() > 1 && bytes > self.max_bytes {
            bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    pub fn forget_past(&mut self) {
        self.past.clear();
    }

    /// Going back and forth is only looking, so what was undone can still be redone.
    pub fn before_travel(&mut self, present: &Version) {
        if !self.is_travelling {
            self.remember(present);
            self.is_travelling = true;
        }
    }
}

impl Editor {
    pub(crate) fn can_undo(&self) -> bool {
        !self.history.past.is_empty() || self.is_held_in_place()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub(crate) fn undo(&mut self) -> CommandResult {
        if self.is_held_in_place() {
            self.undo_move();
            return Ok(());
        }
        let earlier = self.history.past.pop_back().ok_or("there is nothing to undo")?;
        let later = self.switch_to(earlier);
        self.history.undone.push(later);
        Ok(())
    }

    /// Undoes an edit that is still the last, and any run since, with no way to redo it.
    pub(crate) fn forget_edit(&mut self, edit: Revision) {
        while self.present.snapshot.revision == edit
            && let Some(earlier) = self.history.past.pop_back()
        {
            self.motion.drop_jumps();
            self.history.is_travelling = false;
            self.present = earlier;
            self.extend_timeline();
        }
    }

    pub(crate) fn redo(&mut self) -> CommandResult {
        let later = self.history.undone.pop().ok_or("there is nothing to redo")?;
        let earlier = self.switch_to(later);
        self.history.past.push_back(earlier);
        Ok(())
    }

    /// The generation of a later edit is named, since the user cannot see that it goes.
    pub(crate) fn mention_dropping(&mut self, generation: &BigUint) {
        let generation = brief(generation);
        self.say(&format!(
            "This is from before your edit at generation {generation}. Undo brings that back."
        ));
    }

    /// Changes the world at its present generation, as one step of Undo.
    pub(crate) fn edit(&mut self, snapshot: Snapshot) {
        if self.present.is_before_an_edit() {
            self.mention_dropping(&self.present.edit_log.last_edited().clone());
        }
        self.history.before_change(&self.present);
        self.amend(snapshot);
    }

    /// Changes the world as part of the last edit.
    pub(crate) fn amend(&mut self, snapshot: Snapshot) {
        self.motion.drop_jumps();
        self.stop_identifying();
        self.present.edit_log.record(&snapshot, self.history.max_bytes / 4);
        self.present.snapshot = snapshot;
        self.extend_timeline();
    }

    /// Goes back to the first generation, and leaves the later edits behind.
    pub(crate) fn restart(&mut self) {
        let Version { snapshot: now, edit_log, .. } = &self.present;
        let (snapshot, edited) = (edit_log.start().clone(), edit_log.last_edited().clone());
        let drops_edits = edited > *snapshot.generation();
        if snapshot.generation() == now.generation() && !drops_edits {
            return self.pause();
        }
        let mut version =
            Version { snapshot, edit_log: edit_log.restarted(), ..self.present.clone() };
        if drops_edits {
            version.left_behind = self.work_to_leave_behind();
            self.mention_dropping(&edited);
        }
        self.history.remember(&self.present);
        self.switch_to(version);
        self.bring_into_view();
    }

    /// Pauses on a new beginning, as one step of Undo.
    pub(crate) fn begin(&mut self, version: Version) {
        self.history.before_change(&self.present);
        self.switch_to(version);
        self.bring_into_view();
    }

    /// Pauses at another version, and returns the one that was left.
    pub(crate) fn switch_to(&mut self, version: Version) -> Version {
        self.pause();
        self.stop_identifying();
        self.gesture = None;
        self.history.is_travelling = false;
        self.held.take_if(|held| held.rest.is_some());
        let left = mem::replace(&mut self.present, version);
        self.extend_timeline();
        self.follow(&left.snapshot.world);
        left
    }
}
