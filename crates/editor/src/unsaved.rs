//! Which work would be lost by leaving: the pattern's edits, or edits that were left behind.

use std::sync::Arc;

use life_domain::brief;

use crate::Editor;
use crate::history::Version;

impl Editor {
    /// Running, forwards or back, is no edit, and an empty world is no loss.
    pub(crate) fn has_unsaved_edits(&self) -> bool {
        self.is_present_unsaved() || self.unsaved_work_left_behind().is_some()
    }

    /// What the user should know before saving, if that would not write the cells as they were
    /// edited and as they are shown.
    pub(crate) fn save_warning(&self) -> Option<String> {
        let version = self.unsaved_version()?;
        let (edited, written) = (version.edit_log.last_edited(), version.snapshot.generation());
        let (has_run_on, edited, written) = (edited < written, brief(edited), brief(written));
        if version.snapshot.revision != self.present.snapshot.revision {
            return Some(format!(
                "The edits are no longer on show. Save brings them back, at generation {written}."
            ));
        }
        has_run_on.then(|| {
            format!(
                "Save writes generation {written}. To keep the cells as you edited them, cancel \
                 and go back to generation {edited}."
            )
        })
    }

    /// At its last edit or later, so that its cells have all the edits.
    pub(crate) fn unsaved_version(&self) -> Option<Version> {
        let present = || self.is_present_unsaved().then_some(&self.present);
        let mut version = self.unsaved_work_left_behind().or_else(present)?.clone();
        if version.is_before_an_edit() {
            version.snapshot = version.edit_log.last_edit().clone();
        }
        Some(version)
    }

    /// Later work takes its place, whether that is saved or on show.
    pub(crate) fn unsaved_work_left_behind(&self) -> Option<&Version> {
        let on_show = self.is_present_unsaved().then(|| self.present.edit_log.last_edit().revision);
        let latest = self.files.saved.max(on_show);
        self.present.left_behind.as_deref().filter(|it| Some(it.snapshot.revision) > latest)
    }

    /// What a new beginning leaves behind.
    pub(crate) fn work_to_leave_behind(&self) -> Option<Arc<Version>> {
        self.unsaved_version().map(|version| Arc::new(Version { left_behind: None, ..version }))
    }

    /// Shows the unsaved edits again, if they are not on show.
    pub(crate) fn return_to_unsaved_work(&mut self) {
        let on_show = self.present.snapshot.revision;
        if let Some(version) = self.unsaved_version().filter(|it| it.snapshot.revision != on_show) {
            self.begin(version);
        }
    }

    pub(crate) fn is_present_unsaved(&self) -> bool {
        let edit_log = &self.present.edit_log;
        let revisions = [edit_log.last_edit().revision, edit_log.last_made()].map(Some);
        let is_blank =
            edit_log.edits().iter().chain([edit_log.start()]).all(|it| it.world.pattern.is_empty());
        !revisions.contains(&self.files.saved) && !is_blank
    }
}
