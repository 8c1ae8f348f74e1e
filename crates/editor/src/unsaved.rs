//! Which work would be lost by leaving: the edits on show, or edits that were left behind.

use std::sync::Arc;

use life_domain::{Document, brief};
use num_bigint::BigUint;

use crate::Editor;
use crate::history::Version;
use crate::snapshots::{Revision, Snapshot};

/// What it takes to bring unsaved work back.
#[derive(Debug, PartialEq)]
pub struct UnsavedWork {
    pub edit: Revision,
    /// As it was last edited.
    pub document: Document,
    /// How far it has run since.
    pub generation: BigUint,
}

impl Editor {
    /// Running, forwards or back, is no edit, and an empty world is no loss.
    #[must_use]
    pub fn has_unsaved_edits(&self) -> bool {
        self.unsaved_version().is_some()
    }

    #[must_use]
    pub fn unsaved_work(&self) -> Option<UnsavedWork> {
        let version = self.unsaved_version()?;
        let (edit, generation) =
            (version.edit_log.last_edit(), version.snapshot.generation().clone());
        let document = Document { world: edit.world.clone(), ..version.document() };
        Some(UnsavedWork { edit: edit.revision, document, generation })
    }

    /// A warning for [`Question::Unsaved`](crate::Question::Unsaved), if Save would not write the
    /// cells as they were edited and as they are shown.
    #[must_use]
    pub fn save_warning(&self) -> Option<String> {
        let version = self.unsaved_version()?;
        let (edited, now) = (version.edit_log.last_edited(), version.snapshot.generation());
        if self.unsaved_work_left_behind().is_some() {
            return Some(format!(
                "The edits are no longer on show. Save brings them back, at generation {}.",
                brief(now)
            ));
        }
        (edited < now).then(|| {
            let (edited, now) = (brief(edited), brief(now));
            format!(
                "Save writes generation {now}. To keep the cells as you edited them, cancel and \
                 go back to generation {edited}."
            )
        })
    }

    pub(crate) fn unsaved_version(&self) -> Option<&Version> {
        self.unsaved_work_left_behind()
            .or_else(|| self.is_present_unsaved().then_some(&self.present))
    }

    /// Later work takes its place, whether that is saved or on show.
    fn unsaved_work_left_behind(&self) -> Option<&Version> {
        let on_show = self.is_present_unsaved().then_some(self.present.snapshot.revision);
        let latest = self.files.saved.max(on_show);
        self.present.left_behind.as_deref().filter(|it| Some(it.snapshot.revision) > latest)
    }

    /// What a new beginning leaves behind.
    pub(crate) fn work_to_leave_behind(&self) -> Option<Arc<Version>> {
        self.unsaved_version()
            .map(|version| Arc::new(Version { left_behind: None, ..version.clone() }))
    }

    /// What is left behind on arriving at a world of this pattern.
    pub(crate) fn left_behind_at(&self, arrival: &Snapshot) -> Option<Arc<Version>> {
        let (present, earlier) = (self.present.snapshot.revision, &self.present.left_behind);
        let is_latest = earlier.as_ref().is_none_or(|it| it.snapshot.revision < present);
        if arrival.revision < present && is_latest {
            self.work_to_leave_behind()
        } else {
            earlier.clone()
        }
    }

    /// Shows the unsaved work again, if it was left behind.
    pub(crate) fn return_to_unsaved_work(&mut self) {
        if let Some(version) = self.unsaved_work_left_behind().cloned() {
            self.begin(version);
        }
    }

    fn is_present_unsaved(&self) -> bool {
        let Version { snapshot, edit_log, .. } = &self.present;
        let is_blank = [snapshot, edit_log.start(), edit_log.last_edit()]
            .iter()
            .all(|it| it.world.pattern.is_empty());
        let revisions = [snapshot.revision, edit_log.last_made()].map(Some);
        !revisions.contains(&self.files.saved) && !is_blank
    }
}
