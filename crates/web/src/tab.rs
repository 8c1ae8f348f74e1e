//! A tab's work: what it begins with, and keeping its draft up to date.

#[cfg(test)]
mod tests;

use life_editor::{Command, Editor, Speed, Start, TooLargeToKeep, Tool};

use crate::drafts::{Drafts, Store};

const FIRST_VISIT: &str = "pattern=gosper-glider-gun";
const FIRST_SPEED: u8 = 4;

const DAMAGED: &str =
    "The work that the browser had kept is damaged, and could not be brought back.";
const TOO_LARGE: &str = "This is too large for the browser to keep. Save it before you leave.";
const NO_ROOM: &str = "The browser will not keep this work, so save it before you leave. If its \
                       storage is full, File > Earlier work lets you make room.";

pub struct Tab<S> {
    pub drafts: Drafts<S>,
    /// What the address shows to someone who has no work.
    pub start: Start,
    /// Whether there are unsaved edits that the browser would not keep.
    pub is_at_risk: bool,
}

impl<S: Store> Tab<S> {
    /// Gives the editor the tab's draft, or else the address's link, or else something alive.
    pub fn open(
        editor: &mut Editor,
        mut drafts: Drafts<S>,
        fragment: &str,
        has_touch: bool,
    ) -> Self {
        let start = if fragment.is_empty() {
            // A finger's first swipe is meant to look around, and would wreck the gun.
            let tool = if has_touch { Tool::Pan } else { Tool::Draw };
            Start { fragment: FIRST_VISIT.into(), speed: Some(Speed::at(FIRST_SPEED)), tool }
        } else {
            Start { fragment: fragment.into(), speed: None, tool: Tool::Draw }
        };
        match drafts.find() {
            Ok(Some(draft)) if editor.restore(draft, start.clone()) => {}
            Ok(None) => editor.begin_with(&start),
            _ => {
                drafts.set_aside();
                editor.begin_with(&start);
                editor.apply(Command::Tell { text: DAMAGED.into(), is_error: true });
            }
        }
        Self { drafts, start, is_at_risk: false }
    }

    /// `now` is in milliseconds since 1970. Returns a warning when the work comes to be at risk.
    pub fn keep_draft(&mut self, editor: &mut Editor, now: u64) -> Option<Command> {
        if editor.take_fresh_start() {
            self.drafts.set_aside();
        }
        let fault = match editor.draft() {
            Ok(Some(draft)) => (!self.drafts.keep(draft, now)).then_some(NO_ROOM),
            Ok(None) => {
                self.drafts.forget();
                None
            }
            Err(TooLargeToKeep) => {
                // A reload must not pass the last draft off as this work.
                self.drafts.set_aside();
                Some(TOO_LARGE)
            }
        };
        let fault = fault.filter(|_| editor.frame().has_unsaved_edits);
        let was_at_risk = std::mem::replace(&mut self.is_at_risk, fault.is_some());
        fault
            .filter(|_| !was_at_risk)
            .map(|text| Command::Tell { text: text.into(), is_error: true })
    }
}
