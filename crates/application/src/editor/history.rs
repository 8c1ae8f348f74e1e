//! Undo and redo. Patterns share their cells, so the history keeps whole moments.

use std::collections::VecDeque;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use life_domain::{Bounds, Document, Metadata, brief};

use super::lineage::{Lineage, Revision, Snapshot};
use super::{Editor, Outcome};

const MAX_MOMENTS: usize = 1000;

/// All that Undo brings back.
#[derive(Clone)]
pub struct Moment {
    pub snapshot: Snapshot,
    pub lineage: Lineage,
    pub selection: Option<Bounds>,
    /// Tells one pattern from the next, whatever edits each has had.
    pub opened_as: Revision,
    /// What the user called the pattern when opening it.
    pub source: Option<PathBuf>,
    pub metadata: Arc<Metadata>,
}

impl Moment {
    pub fn opening(document: Document, name: Option<&str>, revision: Revision) -> Self {
        let Document { world, metadata, .. } = document;
        let source = name.map(PathBuf::from);
        let snapshot = Snapshot::new(world, revision);
        let lineage = Lineage::starting(&snapshot);
        let metadata = Arc::new(metadata);
        Self { snapshot, lineage, selection: None, opened_as: revision, source, metadata }
    }

    pub fn document(&self) -> Document {
        Document { metadata: (*self.metadata).clone(), ..Document::of(self.snapshot.world.clone()) }
    }

    /// At most: cells that moments share are counted for each.
    fn bytes(&self) -> u64 {
        self.snapshot.bytes + self.lineage.bytes()
    }
}

pub struct History {
    past: VecDeque<Moment>,
    undone: Vec<Moment>,
    max_bytes: u64,
    /// Steps and runs with no edit between them are undone as one.
    is_travelling: bool,
}

impl History {
    pub fn new(max_bytes: u64) -> Self {
        Self { past: VecDeque::new(), undone: Vec::new(), max_bytes, is_travelling: false }
    }

    /// The last change can be undone whatever it costs.
    pub fn before_change(&mut self, present: &Moment) {
        self.undone.clear();
        self.is_travelling = false;
        self.past.push_back(present.clone());
        let mut bytes: u64 = self.past.iter().map(Moment::bytes).sum();
        while self.past.len() > MAX_MOMENTS || self.past.len() > 1 && bytes > self.max_bytes {
            bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    pub fn before_travel(&mut self, present: &Moment) {
        if !self.is_travelling {
            self.before_change(present);
            self.is_travelling = true;
        }
    }
}

impl Editor {
    #[must_use]
    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty()
    }

    #[must_use]
    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub(super) fn undo(&mut self) -> Outcome {
        let earlier = self.history.past.pop_back().ok_or("there is nothing to undo")?;
        let later = self.switch_to(earlier);
        self.history.undone.push(later);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Outcome {
        let later = self.history.undone.pop().ok_or("there is nothing to redo")?;
        let earlier = self.switch_to(later);
        self.history.past.push_back(earlier);
        Ok(())
    }

    /// To be called after going back, which is the one way to lose an edit without seeing it go.
    pub(super) fn mention_edits_left_behind(&mut self) {
        if let Some(left) = self.history.past.back()
            && left.snapshot.revision != self.present.snapshot.revision
        {
            let generation = brief(left.lineage.last_edited());
            self.say(&format!(
                "This is from before your edit at generation {generation}. Undo brings that back."
            ));
        }
    }

    /// Changes the world at its present generation, as one step of Undo.
    pub(super) fn edit(&mut self, snapshot: Snapshot) {
        self.history.before_change(&self.present);
        self.amend(snapshot);
    }

    /// Changes the world as part of the last edit.
    pub(super) fn amend(&mut self, snapshot: Snapshot) {
        self.motion.drop_journeys();
        self.stop_identifying();
        self.present.lineage.record(&snapshot, self.history.max_bytes / 4);
        self.series.record(&snapshot.world);
        self.present.snapshot = snapshot;
    }

    /// Pauses on a new beginning, as one step of Undo.
    pub(super) fn begin(&mut self, moment: Moment) {
        self.history.before_change(&self.present);
        self.switch_to(moment);
        self.bring_into_view();
    }

    /// Pauses at another moment, and returns the one that was left.
    pub(super) fn switch_to(&mut self, moment: Moment) -> Moment {
        self.pause();
        self.stop_identifying();
        self.gesture = None;
        self.history.is_travelling = false;
        if moment.lineage.start().revision != self.present.lineage.start().revision {
            self.series.clear();
        }
        self.series.record(&moment.snapshot.world);
        let left = mem::replace(&mut self.present, moment);
        self.follow(&left.snapshot.world);
        left
    }
}
