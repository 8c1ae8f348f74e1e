//! Listing real folders.

use std::path::{Path, PathBuf};
use std::{env, fs};

use life_application::ports::{Entry, Folders};
use life_domain::printable::inline;

/// The file system, browsed from this folder.
#[derive(Clone)]
pub struct Disk(pub PathBuf);

impl Default for Disk {
    /// From the working folder.
    fn default() -> Self {
        Self(env::current_dir().unwrap_or_else(|_| ".".into()))
    }
}

impl Folders for Disk {
    fn current(&self) -> PathBuf {
        self.0.clone()
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, String> {
        let listing = fs::read_dir(folder)
            .map_err(|error| format!("cannot list {}: {error}", inline(folder)))?;
        let mut entries: Vec<_> = listing
            .flatten()
            .map(|entry| Entry { name: entry.file_name(), is_folder: entry.path().is_dir() })
            .filter(|entry| !entry.name.as_encoded_bytes().starts_with(b"."))
            .collect();
        entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_ascii_lowercase()));
        Ok(entries)
    }

    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }
}
