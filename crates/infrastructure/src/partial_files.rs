//! Partial files, which keep work that was cut short. All that decides their names is here.
//!
//! The name is the output's with `.partial.mc` added. Without an output, a run takes its pattern's
//! name and a drawing is `untitled`. No partial file is ever lost. One that was there before a run
//! began makes way for it, as `NAME.2.partial.mc` or the next free number. Otherwise the new file
//! takes such a name itself. If its folder cannot be written, other folders are tried.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use life_application::ports::{Output, OutputError, Partial, PartialStore, PatternStore};
use life_domain::Document;
use life_storage::{Files, failure, lock_folder};
use same_file::Handle;

const SUFFIX: &str = ".partial.mc";
const MAX_NAME_CHARACTERS: usize = 50;

/// No name may hold these, apart from the last two, which its shells do not quote alike.
const UNFIT_ON_WINDOWS: &str = r#"<>:"|?*$`"#;

pub struct PartialFiles {
    files: Files,
    /// Serves when the work has no output file.
    name: PathBuf,
    /// The partial files that were there when a run began.
    earlier: Vec<Identity>,
    /// The one that it goes on from. A later generation of the same run may replace it.
    resumed: Option<Identity>,
    /// Where to turn when the first folder fails.
    spare_folders: Vec<PathBuf>,
}

impl PartialFiles {
    #[must_use]
    pub fn for_editor(files: &Files) -> Self {
        let own =
            directories::ProjectDirs::from("", "", "life").map(|it| it.data_dir().join("partial"));
        let spare_folders = [Some(PathBuf::new()), own, Some(std::env::temp_dir())];
        Self {
            files: files.clone(),
            name: "untitled".into(),
            earlier: Vec::new(),
            resumed: None,
            spare_folders: spare_folders.into_iter().flatten().collect(),
        }
    }

    /// To be called before `pattern` is read, since another run may put its own file there later.
    /// With another rule or grid it is not the same run, so its partial file is not replaced.
    #[must_use]
    pub fn for_run(
        files: &Files,
        pattern: &OsStr,
        output: Option<&Path>,
        is_same_run: bool,
    ) -> Self {
        let name = short_name(pattern);
        let paths = output.into_iter().chain([&*name]).filter_map(|it| names(it.into()).next());
        Self {
            earlier: paths.filter_map(|path| partial_file_at(&path)).collect(),
            resumed: partial_file_at(pattern.as_ref()).filter(|_| is_same_run),
            name,
            ..Self::for_editor(files)
        }
    }

    /// Fails as the first folder did, if all do.
    fn save(&self, document: &Document, output: Option<PathBuf>) -> Result<Partial, OutputError> {
        let name = output.unwrap_or_else(|| self.name.clone());
        self.save_as(document, &name).or_else(|error| {
            let file =
                name.file_name().map(|it| shortened(&it.to_string_lossy())).unwrap_or_default();
            let elsewhere = self.spare_folders.iter().find_map(|folder| {
                fs::create_dir_all(folder).ok()?;
                self.save_as(document, &folder.join(&file)).ok()
            });
            elsewhere.ok_or(error)
        })
    }

    fn save_as(&self, document: &Document, name: &Path) -> Result<Partial, OutputError> {
        let plain = names(name.into()).next().unwrap_or_default();
        let failed = |error| failure(&Output::file(&plain).destination, &error);
        let write = |path: &Path| self.files.save(document, &Output::file(path));
        let mut earlier = None;
        if let Some(standing) = self.locked_if_earlier(&plain) {
            if self.resumed.as_ref() == Some(&standing.file) {
                return write(&plain).map(|_| Partial { path: plain, earlier });
            }
            let aside = claim(names(name.into()).skip(1)).map_err(failed)?;
            fs::rename(&plain, &aside).map_err(failed)?;
            earlier = Some(aside);
        }
        let path = claim(names(name.into())).map_err(failed)?;
        if let Err(error) = write(&path) {
            _ = earlier.map_or_else(|| fs::remove_file(&path), |it| fs::rename(it, &path));
            return Err(error);
        }
        Ok(Partial { path, earlier })
    }

    /// The file at a path, if it is one of the earlier ones. Of two runs that both saw it there, only
    /// the first to take the lock still finds it.
    fn locked_if_earlier(&self, path: &Path) -> Option<Standing> {
        let file = partial_file_at(path).filter(|it| self.earlier.contains(it))?;
        // The lock is on the folder, since a locked output would pass for a census.
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let lock = lock_folder(folder);
        (partial_file_at(path).as_ref() == Some(&file)).then_some(Standing { file, _lock: lock })
    }
}

/// An earlier partial file that no other run moves or replaces while this lives.
struct Standing {
    file: Identity,
    _lock: Option<File>,
}

impl PartialStore for PartialFiles {
    fn save_run(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<Partial, OutputError> {
        self.save(document, output)
    }

    fn save_edits(
        &self,
        document: &Document,
        output: Option<PathBuf>,
    ) -> Result<PathBuf, OutputError> {
        Ok(self.save(document, output)?.path)
    }
}

/// The plain name, and then the numbered ones.
fn names(name: PathBuf) -> impl Iterator<Item = PathBuf> {
    let numbers = (2..u32::MAX).map(|number| format!(".{number}"));
    [String::new()].into_iter().chain(numbers).map(move |number| {
        let mut path = name.clone();
        path.as_mut_os_string().push(number + SUFFIX);
        path
    })
}

/// The first of some names that is free. Making the file claims it against other processes.
fn claim(names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
    for name in names {
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            claimed => return claimed.map(|_| name),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Tells a file from any that takes its place. It does not keep the file open, which on Windows
/// could stop that. So a later file may get the same number, but not the same time too.
#[derive(PartialEq)]
struct Identity {
    number: u64,
    modified: SystemTime,
}

fn partial_file_at(path: &Path) -> Option<Identity> {
    let is_partial = path.as_os_str().as_encoded_bytes().ends_with(SUFFIX.as_bytes());
    let file = (is_partial && path.is_file()).then(|| Handle::from_path(path))?.ok()?;
    let modified = file.as_file().metadata().ok()?.modified().ok()?;
    Some(Identity { number: BuildHasherDefault::<DefaultHasher>::new().hash_one(file), modified })
}

/// The pattern's name without its folder or extension, and the same again for its partial file.
fn short_name(pattern: &OsStr) -> PathBuf {
    let file = Path::new(pattern).file_name().unwrap_or(pattern).to_string_lossy();
    let stem = file.strip_suffix(SUFFIX).or(file.rsplit_once('.').map(|(stem, _)| stem));
    match stem.unwrap_or(&file) {
        "" | "-" => "life".into(),
        stem => shortened(stem),
    }
}

/// A pattern's own text can stand for its name, so this may hold anything.
fn shortened(name: &str) -> PathBuf {
    let is_unfit = |it: char| cfg!(windows) && (it.is_control() || UNFIT_ON_WINDOWS.contains(it));
    name.chars().take(MAX_NAME_CHARACTERS).collect::<String>().replace(is_unfit, "_").into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::files;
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
        let partials = PartialFiles::for_editor(&files(&Signals::default()));
        for name in ["a.rle.partial.mc", "a.rle.2.partial.mc"] {
            let saved =
                partials.save_edits(&Document::default(), Some(folder.path().join("a.rle")));
            assert_eq!(saved, Ok(folder.path().join(name)));
        }
    }

    #[test]
    fn runs_that_end_together_each_keep_a_file_of_their_own() {
        let (folder, files) = (tempfile::tempdir().unwrap(), files(&Signals::default()));
        let output = folder.path().join("s");
        fs::write(folder.path().join("s.partial.mc"), "earlier").unwrap();
        let runs = [1, 2, 3, 4u8]
            .map(|it| (it, PartialFiles::for_run(&files, "s".as_ref(), Some(&output), true)));
        let kept = std::thread::scope(|scope| {
            let threads = runs.each_ref().map(|(generation, partials)| {
                let world =
                    life_domain::World { generation: (*generation).into(), ..Default::default() };
                scope.spawn(|| {
                    partials.save_run(&Document::of(world), Some(output.clone())).unwrap()
                })
            });
            threads.map(|thread| thread.join().unwrap())
        });
        for (generation, Partial { path, .. }) in (1..).zip(&kept) {
            assert!(fs::read_to_string(path).unwrap().contains(&format!("#G {generation}")));
        }
        let moved = kept.iter().filter_map(|it| fs::read_to_string(it.earlier.as_ref()?).ok());
        assert_eq!(moved.collect::<Vec<_>>(), ["earlier"]);
    }

    #[test]
    fn another_folder_serves_when_the_first_cannot_be_written() {
        let folder = tempfile::tempdir().unwrap();
        let (output, spare) = (folder.path().join("missing/out.rle"), folder.path().join("spare"));
        let mut partials = PartialFiles::for_editor(&files(&Signals::default()));
        partials.spare_folders = vec![spare.clone()];
        let saved = partials.save_edits(&Document::default(), Some(output));
        assert_eq!(saved, Ok(spare.join("out.rle.partial.mc")));
    }
}
