//! A front end's side of the editor: commands go in, and frames come out.

use std::ops::Deref;
use std::time::Duration;

use crate::{Command, Editor, Frame, Waker};

/// The other side of a [`Connection`]: the editor itself, or the way to one that lives elsewhere.
pub trait EditorSide {
    fn apply(&mut self, command: Command);

    /// See [`Editor::tick`].
    fn tick(&mut self, now: Duration) -> Option<Duration>;

    /// Puts the latest frame in place of the last.
    fn update(&mut self, frame: &mut Frame);

    fn take_copied(&mut self) -> Option<String>;

    fn take_refused(&mut self) -> Option<Command>;

    fn waker(&self) -> Waker;

    /// The editor, if it is on this thread.
    fn hosted(&self) -> Option<&Editor>;
}

impl EditorSide for &mut Editor {
    fn apply(&mut self, command: Command) {
        Editor::apply(self, command);
    }

    fn tick(&mut self, now: Duration) -> Option<Duration> {
        Editor::tick(self, now)
    }

    fn update(&mut self, frame: &mut Frame) {
        *frame = self.frame();
    }

    fn take_copied(&mut self) -> Option<String> {
        self.clipboard.text.take()
    }

    fn take_refused(&mut self) -> Option<Command> {
        self.refused.take()
    }

    fn waker(&self) -> Waker {
        Editor::waker(self)
    }

    fn hosted(&self) -> Option<&Editor> {
        Some(self)
    }
}

/// It reads as the last [`Frame`] that was fetched, which a command does not change. So a front
/// end does not rely on the editor being in the same thread.
pub struct Connection<'a> {
    editor: Box<dyn EditorSide + 'a>,
    frame: Frame,
    is_behind: bool,
}

impl<'a> Connection<'a> {
    pub fn new(editor: &'a mut Editor) -> Self {
        Self::with(editor.frame(), editor)
    }

    pub fn with(frame: Frame, editor: impl EditorSide + 'a) -> Self {
        Self { editor: Box::new(editor), frame, is_behind: false }
    }

    pub fn apply(&mut self, command: Command) {
        self.editor.apply(command);
        self.is_behind = true;
    }

    /// See [`Editor::tick`].
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.editor.tick(now)
    }

    /// Fetches the latest frame.
    pub fn refresh(&mut self) {
        self.editor.update(&mut self.frame);
        self.is_behind = false;
    }

    /// Whether a command has gone in since the frame was fetched.
    #[must_use]
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Whether the front end should close: the user has quit, or a signal has come.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.hosted().is_some_and(Editor::is_over)
    }

    /// Text for the clipboard, to be answered with [`Command::Copied`].
    pub fn take_copied(&mut self) -> Option<String> {
        self.editor.take_copied()
    }

    /// The command whose typed text has just been refused, so that it can be corrected.
    pub fn take_refused(&mut self) -> Option<Command> {
        self.editor.take_refused()
    }

    #[must_use]
    pub fn waker(&self) -> Waker {
        self.editor.waker()
    }

    /// The editor, if it is on this thread. A front end has no use for it.
    #[must_use]
    pub fn hosted(&self) -> Option<&Editor> {
        self.editor.hosted()
    }
}

impl Deref for Connection<'_> {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        &self.frame
    }
}
