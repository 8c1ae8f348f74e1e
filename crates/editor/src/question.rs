//! What the editor asks of the user.

use std::path::PathBuf;

/// What the editor needs to know before it goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Question {
    /// Save the edits first? No discards them.
    Unsaved,
    /// Which file? The reply is [`NameFile`](crate::Command::NameFile), or any answer to
    /// cancel. A name that would not do comes back as `tried`, and the message says why.
    FileName { action: FileAction, tried: PathBuf },
    /// Replace this file? No asks for another name.
    Overwrite { action: FileAction, path: PathBuf },
}

/// What a file is named for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FileAction {
    Open,
    Save,
    Export,
}
