//! The editor's ports that mean nothing on a page, which has no folders and gets no signals.

use std::path::{Path, PathBuf};

use life_application::ports::{Cancellation, Entry, Folders, OutputError, Partial, PartialStore};
use life_domain::Document;

const NO_DISK: &str = "a page has no disk";

pub struct NoDisk;

impl Folders for NoDisk {
    fn current(&self) -> PathBuf {
        PathBuf::new()
    }

    fn meant(&self, typed: &str) -> PathBuf {
        typed.into()
    }

    fn list(&self, _: &Path) -> Result<Vec<Entry>, String> {
        Err(NO_DISK.into())
    }

    fn exists(&self, _: &Path) -> bool {
        false
    }
}

impl PartialStore for NoDisk {
    fn save_run(&self, _: &Document, _: Option<PathBuf>) -> Result<Partial, OutputError> {
        Err(OutputError::Failed(NO_DISK.into()))
    }

    fn save_edits(&self, edits: &Document, file: Option<PathBuf>) -> Result<PathBuf, OutputError> {
        self.save_run(edits, file).map(|partial| partial.path)
    }
}

impl Cancellation for NoDisk {
    fn is_cancelled(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The editor then never asks about replacing a download, and lists no recent file.
    #[test]
    fn a_name_stays_as_typed_and_names_nothing_that_exists() {
        let path = NoDisk.current().join(NoDisk.meant("~/gun.rle"));
        assert_eq!(path, Path::new("~/gun.rle"));
        assert!(!NoDisk.exists(&path) && NoDisk.list(&path).is_err());
        assert!(NoDisk.save_edits(&Document::default(), Some(path)).is_err());
    }
}
