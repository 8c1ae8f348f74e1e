//! Naming a file: the folder that a dialog lists, and what a typed name stands for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_application::ports::Entry;

use crate::{Command, CommandResult, Editor, FileAction, Question};

/// What a folder holds, or why it cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub folder: PathBuf,
    pub entries: Result<Vec<Entry>, String>,
}

impl Editor {
    pub(crate) fn ask_for_file(&mut self, action: FileAction) {
        self.files.ask(Question::FileName { action, tried: PathBuf::new() });
    }

    pub(crate) fn browse(&mut self, path: &Path) {
        let from =
            self.listing.as_ref().map_or_else(|| self.usual_folder(), |it| it.folder.clone());
        let folder: PathBuf = from.join(path).components().collect();
        let entries = self.ports.folders.list(&folder);
        self.listing = Some(Arc::new(Listing { folder, entries }));
    }

    /// Where folders are being browsed, a name counts from the one on show, or leads into another.
    pub(crate) fn name_file(&mut self, action: FileAction, name: &str) -> CommandResult {
        self.files.drop_question();
        let mut path = self.ports.folders.meant(name);
        if let Some(listing) = &self.listing {
            path = listing.folder.join(path);
            if self.ports.folders.list(&path).is_ok() {
                self.ask_for_file(action);
                self.browse(&path);
                return Ok(());
            }
        }
        let completed = |mut path: PathBuf, usual| {
            if stem(name) == name {
                path.as_mut_os_string().push(usual);
            }
            path
        };
        self.execute(match action {
            FileAction::Open => Command::Open(path),
            FileAction::Save => Command::SaveAs(completed(path, ".rle")),
            FileAction::Export => Command::Export(completed(path, ".png")),
        })
    }
}

/// A name without what is meant as its extensions. The `.2` of `gun v1.2` is not.
pub fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((before, last))
            if last.starts_with(char::is_alphabetic) && last.chars().all(char::is_alphanumeric) =>
        {
            if last.eq_ignore_ascii_case("gz") {
                stem(before)
            } else {
                before
            }
        }
        _ => name,
    }
}
