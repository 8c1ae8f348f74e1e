//! A front end's side of the editor: commands go in, and frames come out.

use std::ops::Deref;
use std::time::Duration;

use crate::{Command, Editor, Frame};

/// It reads as the last [`Frame`] that was fetched, which a command does not change. So a front
/// end does not rely on the editor being in the same thread.
pub struct Connection<'a> {
    editor: &'a mut Editor,
    frame: Frame,
    is_behind: bool,
}

impl<'a> Connection<'a> {
    pub fn new(editor: &'a mut Editor) -> Self {
        Self { frame: editor.frame(), editor, is_behind: false }
    }

    pub fn apply(&mut self, command: Command) {
        self.editor.apply(command);
        self.is_behind = true;
    }

    /// See [`Editor::tick`].
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.editor.tick(now)
    }

    /// Fetches the present frame.
    pub fn refresh(&mut self) {
        (self.frame, self.is_behind) = (self.editor.frame(), false);
    }

    /// Whether a command has gone in since the frame came out.
    #[must_use]
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Whether the front end should close: the user has quit, or a signal has come.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.editor.is_over()
    }

    /// Text for the clipboard, to be answered with [`Command::Copied`].
    pub fn take_copied(&mut self) -> Option<String> {
        self.editor.clipboard.text.take()
    }

    /// The command whose typed text has just been refused, so that it can be corrected.
    pub fn take_refused(&mut self) -> Option<Command> {
        self.editor.refused.take()
    }

    /// The other side, for whoever hosts the editor. A front end has no use for it.
    pub fn hosted(&mut self) -> &mut Editor {
        self.editor
    }
}

impl Deref for Connection<'_> {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        &self.frame
    }
}
