//! The patterns to build with: the built-in ones, and those in the user's own folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_application::built_ins::BuiltIn;
use life_application::open::{Open, OpenRequest};
use life_application::ports::{Folders, Source};
use life_domain::Document;
use life_domain::printable::inline;

use crate::executor::Queue;
use crate::task::Task;
use crate::{Command, Editor};

/// A folder that holds a whole collection is no palette, and must not take its time and memory.
const MAX_ENTRIES_SEEN: usize = 1000;
const MAX_PATTERN_BYTES: u64 = 1 << 20;

const EXTENSIONS: [&str; 9] = ["rle", "mc", "cells", "txt", "lif", "life", "l", "mcl", "gz"];

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PaletteEntry {
    pub name: String,
    pub description: String,
    #[cfg_attr(feature = "serde", serde(with = "crate::wire::document"))]
    pub document: Document,
    /// Opens it in place of the world.
    pub open: Command,
}

impl PaletteEntry {
    /// Adds it to the world.
    #[must_use]
    pub fn stamp(&self) -> Command {
        Command::Stamp(Box::new(self.document.world.clone()))
    }
}

/// It is empty until [`Command::LoadPalette`] has been carried out.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Palette {
    entries: Vec<PaletteEntry>,
    /// Where the user's own patterns go, if there is a disk.
    pub folder: Option<PathBuf>,
    /// How many files there are too large for a palette, or cannot be read.
    pub left_out: usize,
}

impl Palette {
    /// The entries that have every word in their name or their description, those named first.
    #[must_use]
    pub fn search(&self, query: &str) -> Vec<&PaletteEntry> {
        let query = query.to_lowercase();
        let has_all = |text: &str| {
            let text = text.to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        let matches =
            |entry: &&PaletteEntry| has_all(&format!("{} {}", entry.name, entry.description));
        let mut found: Vec<_> = self.entries.iter().filter(matches).collect();
        found.sort_by_cached_key(|entry| {
            (!entry.name.eq_ignore_ascii_case(query.trim()), !has_all(&entry.name))
        });
        found
    }

    /// What to show in place of the entries, if a search has none.
    #[must_use]
    pub fn nothing_found(&self, query: &str) -> Option<String> {
        (!self.entries.is_empty() && self.search(query).is_empty()).then(|| {
            format!("No pattern matches {:?}. Try a word such as gun or spaceship.", query.trim())
        })
    }
}

impl Editor {
    pub(crate) fn collect_palette(&mut self) {
        if let Some(result) = self.palette_loading.as_ref().and_then(Task::finished) {
            (self.palette, self.palette_loading) = (Arc::new(result.unwrap_or_default()), None);
        }
    }

    pub(crate) fn load_palette(&mut self) {
        let folder = self.ports.pattern_folder.clone();
        let files =
            folder.as_ref().map(|it| files_in(it, &*self.ports.folders)).unwrap_or_default();
        let (store, catalogue) = (Arc::clone(&self.ports.store), self.ports.catalogue);
        let mut request = self.open_request();
        request.read.max_memory = MAX_PATTERN_BYTES;
        self.palette_loading = Some(self.start(Queue::Palette, move |_| {
            let open = Open { store: &*store, catalogue };
            let own = files.into_iter().map(|path| {
                let document = open.file(&Source::Path(path.clone()), &request).ok()?.document;
                let comment = document.metadata.comments.first().map(inline);
                let description = comment.unwrap_or_else(|| inline(&path));
                let name = inline(path.file_stem()?);
                Some(PaletteEntry { name, description, document, open: Command::Open(path) })
            });
            let plain = OpenRequest::within(MAX_PATTERN_BYTES);
            let built_in = catalogue.names().map(|name| {
                let built_in =
                    BuiltIn { name, document: plain.open_built_in(catalogue, name).ok()?.document };
                let (description, open) =
                    (built_in.description(), Command::OpenBuiltIn(name.into()));
                Some(PaletteEntry {
                    name: name.into(),
                    description,
                    document: built_in.document,
                    open,
                })
            });
            let all: Vec<_> = own.chain(built_in).collect();
            let left_out = all.iter().filter(|entry| entry.is_none()).count();
            Ok(Palette { entries: all.into_iter().flatten().collect(), folder, left_out })
        }));
    }
}

/// The pattern files in a folder and the folders below it, the nearest first.
fn files_in(folder: &Path, folders: &dyn Folders) -> Vec<PathBuf> {
    let (mut seen, mut next) = (vec![(folder.to_owned(), true)], 0);
    while let Some((path, is_folder)) =
        seen.get(next).filter(|_| seen.len() < MAX_ENTRIES_SEEN).cloned()
    {
        let entries = is_folder.then(|| folders.list(&path).ok()).flatten().unwrap_or_default();
        seen.extend(entries.into_iter().map(|entry| (path.join(entry.name), entry.is_folder)));
        next += 1;
    }
    let is_pattern = |path: &Path| {
        path.extension()
            .is_some_and(|it| EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
    };
    let files = seen
        .into_iter()
        .take(MAX_ENTRIES_SEEN)
        .filter(|(path, is_folder)| !is_folder && is_pattern(path));
    files.map(|(path, _)| path).collect()
}
