//! Saving an unfinished run without losing an earlier one.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use life_application::ports::{
    LoadError, Loaded, Logger, Medium, Output, OutputError, PatternStore, ReadRequest, Source,
};
use life_application::run::PARTIAL_SUFFIX;
use life_domain::Document;
use life_domain::printable::inline;
use same_file::Handle;

use crate::outputs::failure;

/// A store in which a new `FILE.partial.mc` moves an older one to `FILE.2.partial.mc`, or the next
/// number that is free.
pub struct PartialFiles<'a> {
    pub store: &'a dyn PatternStore,
    pub logger: &'a dyn Logger,
    /// What the user asked for, which replaces a file of any name.
    pub result: Option<&'a Output>,
    pub resumed: Resumed,
}

/// The partial file that a run goes on from. A later generation of the same run may replace it.
#[derive(Default)]
pub struct Resumed(Option<Handle>);

impl Resumed {
    /// To be called before the file is read: another run may put its own at that path later.
    #[must_use]
    pub fn at(path: &Path) -> Self {
        Self(is_partial_file(path).then(|| Handle::from_path(path).ok()).flatten())
    }

    fn is_at(&self, path: &Path) -> bool {
        self.0.is_some() && self.0 == Self::at(path).0
    }
}

impl PatternStore for PartialFiles<'_> {
    fn load(&self, source: &Source, request: &ReadRequest) -> Result<Loaded, LoadError> {
        self.store.load(source, request)
    }

    fn check(&self, output: &Output) -> Result<Medium, OutputError> {
        self.store.check(output)
    }

    fn save(&self, document: &Document, output: &Output) -> Result<Vec<String>, OutputError> {
        let is_at_risk = |path: &&Path| {
            self.result != Some(output) && is_partial_file(path) && !self.resumed.is_at(path)
        };
        let Some(path) = output.destination.path().filter(is_at_risk) else {
            return self.store.save(document, output);
        };
        let kept = move_aside(path).map_err(|error| failure(&output.destination, &error))?;
        let saved = self.store.save(document, output);
        let is_back = saved.is_err() && fs::rename(&kept, path).is_ok();
        if !is_back {
            self.logger.warn(&format!("the earlier {} is now {}", inline(path), inline(&kept)));
        }
        saved
    }

    fn save_apgcode(
        &self,
        document: &Document,
        code: &str,
        output: &Output,
    ) -> Result<Vec<String>, OutputError> {
        self.store.save_apgcode(document, code, output)
    }
}

fn is_partial_file(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(PARTIAL_SUFFIX.as_bytes()) && path.is_file()
}

fn move_aside(path: &Path) -> io::Result<PathBuf> {
    let name = path.with_extension("");
    for number in 2..u32::MAX {
        let kept = name.with_extension(format!("{number}{PARTIAL_SUFFIX}"));
        // Making the file claims its name against other runs.
        match File::create_new(&kept).map(drop) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            claimed => return claimed.and_then(|()| fs::rename(path, &kept)).map(|()| kept),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
