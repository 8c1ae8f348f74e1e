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

    fn meant(&self, typed: &str) -> PathBuf {
        let at_home = Path::new(typed).strip_prefix("~").ok().zip(env::home_dir());
        at_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_leading_tilde_alone_is_the_home_folder() {
        let (disk, home) = (Disk::default(), env::home_dir().unwrap());
        assert_eq!(disk.meant("~/a.rle"), home.join("a.rle"));
        for typed in ["~a.rle", "old/~/a.rle"] {
            assert_eq!(disk.meant(typed), Path::new(typed));
        }
    }
}
