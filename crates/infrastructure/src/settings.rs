//! The editor's settings, in a file of the user's.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use life_editor::SettingsStore;
use life_storage::Replacement;

const MAX_BYTES: u64 = 1 << 20;

/// With no path, nothing is remembered.
pub struct SettingsFile(pub Option<PathBuf>);

impl SettingsStore for SettingsFile {
    fn load(&self) -> Option<String> {
        let (path, mut bytes) = (self.0.as_ref().filter(|path| path.is_file())?, Vec::new());
        File::open(path).ok()?.take(MAX_BYTES).read_to_end(&mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes).into())
    }

    fn save(&self, text: &str) {
        if let Some(path) = &self.0
            && let Err(error) = replace(path, text)
        {
            log::debug!("the settings were not written: {error}");
        }
    }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = Replacement::open(path)?;
    writeln!(file, "{text}")?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folder_is_made_at_the_first_save() {
        let folder = tempfile::TempDir::new().unwrap();
        let file = SettingsFile(Some(folder.path().join("new/settings.json")));
        assert_eq!(file.load(), None);
        file.save("{}");
        assert_eq!(file.load().as_deref(), Some("{}\n"));
    }
}
