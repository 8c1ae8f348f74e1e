//! A tab's work: what it begins with, and keeping its draft up to date.

use life_editor::{Command, Draft, Speed, Start, TooLargeToKeep, Tool};

use crate::drafts::{Drafts, Store};
use crate::messages::{Beginning, Drafted, Update};

const FIRST_VISIT: &str = "pattern=gosper-glider-gun";
const FIRST_SPEED: u8 = 4;

const TOO_LARGE: &str = "This is too large for the browser to keep. Save it before you leave.";
const NO_ROOM: &str = "The browser will not keep this work, so save it before you leave. If its \
                       storage is full, File > Earlier work lets you make room.";

pub struct Tab<S> {
    pub drafts: Drafts<S>,
    /// What the address shows to someone who has no work.
    pub start: Start,
    /// The worker's latest, until it is written.
    waiting: Option<Result<Option<Draft>, TooLargeToKeep>>,
    /// Why the last draft was not kept.
    fault: Option<&'static str>,
    has_unsaved_edits: bool,
    is_ahead_of_draft: bool,
    is_warned: bool,
}

impl<S: Store> Tab<S> {
    /// The editor is to have the tab's draft, or else the address's link, or else something alive.
    pub fn open(
        mut drafts: Drafts<S>,
        fragment: &str,
        has_touch: bool,
        settings: Option<String>,
    ) -> (Self, Beginning) {
        let start = if fragment.is_empty() {
            // A finger's first swipe is meant to look around, and would wreck the gun.
            let tool = if has_touch { Tool::Pan } else { Tool::Draw };
            Start { fragment: FIRST_VISIT.into(), speed: Some(Speed::at(FIRST_SPEED)), tool }
        } else {
            Start { fragment: fragment.into(), speed: None, tool: Tool::Draw }
        };
        let draft = drafts.find().map(|draft| draft.cloned().map(Box::new));
        let beginning = Beginning::Visit { settings, start: start.clone(), draft };
        let (waiting, fault, has_unsaved_edits, is_ahead_of_draft, is_warned) = Default::default();
        let tab =
            Self { drafts, start, waiting, fault, has_unsaved_edits, is_ahead_of_draft, is_warned };
        (tab, beginning)
    }

    pub fn see(&mut self, update: &Update) {
        self.has_unsaved_edits = update.frame.has_unsaved_edits;
        self.is_ahead_of_draft = update.is_ahead_of_draft;
    }

    /// `now` is in milliseconds since 1970.
    pub fn take(&mut self, Drafted { draft, is_fresh_start }: Drafted, now: u64) {
        if is_fresh_start {
            self.write(now);
            self.drafts.set_aside();
        }
        (self.waiting, self.is_ahead_of_draft) = (Some(draft), false);
    }

    /// For when another tab may have taken this one's draft out of the shared storage.
    pub fn look_again(&mut self) {
        if self.waiting.is_none() {
            self.waiting = self.drafts.last().cloned().map(|draft| Ok(Some(draft)));
        }
    }

    /// The room that this makes goes to a draft that was refused.
    pub fn delete(&mut self, key: &str) {
        self.drafts.delete(key);
        self.look_again();
    }

    /// Whether there are unsaved edits that the browser does not have.
    #[must_use]
    pub fn is_at_risk(&self) -> bool {
        self.has_unsaved_edits && (self.fault.is_some() || self.is_ahead_of_draft)
    }

    /// Returns a warning when the browser comes to refuse unsaved edits.
    pub fn keep_draft(&mut self, now: u64) -> Option<Command> {
        self.write(now);
        let fault = self.fault.filter(|_| self.has_unsaved_edits);
        let was_warned = std::mem::replace(&mut self.is_warned, fault.is_some());
        fault
            .filter(|_| !was_warned)
            .map(|text| Command::Tell { text: text.into(), is_error: true })
    }

    fn write(&mut self, now: u64) {
        self.fault = match self.waiting.take() {
            None => self.fault,
            Some(Ok(Some(draft))) => (!self.drafts.keep(draft, now)).then_some(NO_ROOM),
            Some(Ok(None)) => {
                self.drafts.forget();
                None
            }
            Some(Err(TooLargeToKeep)) => {
                // A reload must not pass the last draft off as this work.
                self.drafts.set_aside();
                Some(TOO_LARGE)
            }
        };
    }
}
