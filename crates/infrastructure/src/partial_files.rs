//! Partial files, which keep work that was cut short. All that decides their names is here.
//!
//! The name is the output's with `.partial.mc` added. Without an output, a run takes its pattern's
//! name and a drawing is `untitled`. An earlier partial file is never lost: a run moves it to
//! `NAME.2.partial.mc` or the next free number, and edits take that numbered name themselves.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use life_application::ports::{Logger, Output, OutputError, PartialStore, PatternStore};
use life_domain::Document;
use life_domain::printable::inline;
use same_file::Handle;

use crate::files::{Files, failure};
use crate::logger::StandardLogger;

const SUFFIX: &str = ".partial.mc";
const MAX_NAME_CHARACTERS: usize = 50;

pub struct PartialFiles {
    files: Files,
    /// Serves when the work has no output file.
    name: PathBuf,
    /// The partial file that a run goes on from. A later generation of the same run may replace it.
    resumed: Option<Handle>,
}

impl PartialFiles {
    #[must_use]
    pub fn for_editor(files: &Files) -> Self {
        Self { files: files.clone(), name: "untitled".into(), resumed: None }
    }

    /// To be called before `pattern` is read, since another run may put its own file there later.
    /// With another rule or grid it is not the same run, so its partial file is not replaced.
    #[must_use]
    pub fn for_run(files: &Files, pattern: &OsStr, is_same_run: bool) -> Self {
        let resumed = partial_file_at(pattern.as_ref()).filter(|_| is_same_run);
        Self { files: files.clone(), name: short_name(pattern), resumed }
    }

    /// The plain name, and then the numbered ones.
    fn names(&self, output: Option<PathBuf>) -> impl Iterator<Item = PathBuf> {
        let name = output.unwrap_or_else(|| self.name.clone());
        let numbers = (2..u32::MAX).map(|number| format!(".{number}"));
        [String::new()].into_iter().chain(numbers).map(move |number| {
            let mut path = name.clone();
            path.as_mut_os_string().push(number + SUFFIX);
            path
        })
    }
}

impl PartialStore for PartialFiles {
    fn save_run(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<PathBuf, OutputError> {
        let mut names = self.names(output);
        let path = names.next().unwrap_or_default();
        let output = Output::file(&path);
        let is_resumed = self.resumed.is_some() && self.resumed == partial_file_at(&path);
        let earlier = (path.is_file() && !is_resumed).then(|| move_aside(&path, names));
        let earlier = earlier.transpose().map_err(|error| failure(&output.destination, &error))?;
        let saved = self.files.save(document, &output);
        if let Some(earlier) = earlier
            && (saved.is_ok() || fs::rename(&earlier, &path).is_err())
        {
            StandardLogger.warn(&format!(
                "the earlier {} is now {}",
                inline(&path),
                inline(&earlier)
            ));
        }
        saved?;
        StandardLogger.info(&format!("wrote {}", inline(&path)));
        Ok(path)
    }

    fn save_edits(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<PathBuf, OutputError> {
        let path =
            self.names(output).find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        self.files.save(document, &Output::file(&path))?;
        Ok(path)
    }
}

fn partial_file_at(path: &Path) -> Option<Handle> {
    let is_partial = path.as_os_str().as_encoded_bytes().ends_with(SUFFIX.as_bytes());
    (is_partial && path.is_file()).then(|| Handle::from_path(path).ok()).flatten()
}

/// Renames a file to the first of `names` that is free.
fn move_aside(path: &Path, names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
    for name in names {
        // Making the file claims its name against other runs.
        match File::create_new(&name).map(drop) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            claimed => return claimed.and_then(|()| fs::rename(path, &name)).map(|()| name),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// The pattern's name without its folder or extension, and the same again for its partial file.
fn short_name(pattern: &OsStr) -> PathBuf {
    let file = Path::new(pattern).file_name().unwrap_or(pattern).to_string_lossy();
    let stem = file.strip_suffix(SUFFIX).or(file.rsplit_once('.').map(|(stem, _)| stem));
    match stem.unwrap_or(&file) {
        "" | "-" => "life".into(),
        stem => stem.chars().take(MAX_NAME_CHARACTERS).collect::<String>().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::signals::Signals;

    #[test]
    fn a_run_without_an_output_is_named_after_its_pattern() {
        let names = ["acorn", "old/gun.v2.rle", "gun.v2.partial.mc", "-"];
        let expected = ["acorn", "gun.v2", "gun.v2", "life"];
        assert_eq!(names.map(|name| short_name(name.as_ref())), expected.map(PathBuf::from));
    }

    #[test]
    fn edits_take_the_first_name_that_is_free() {
        let folder = tempfile::tempdir().unwrap();
        let partials = PartialFiles::for_editor(&Files::new(&Signals::default()));
        assert_eq!(partials.names(None).next(), Some("untitled.partial.mc".into()));
        for name in ["a.rle.partial.mc", "a.rle.2.partial.mc"] {
            let saved =
                partials.save_edits(&Document::default(), Some(folder.path().join("a.rle")));
            assert_eq!(saved, Ok(folder.path().join(name)));
        }
    }
}
