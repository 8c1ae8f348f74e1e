//! Opening a file, a built-in pattern, bytes or a link in place of the world.

use std::path::PathBuf;
use std::sync::Arc;

use life_application::open::{Open, OpenError, OpenRequest};
use life_domain::{Document, Topology};
use life_formats::{ReadOptions, Reading};

use crate::history::Version;
use crate::jobs::{Done, Purpose};
use crate::link::{self, Link};
use crate::{CommandResult, Editor, FileAction, Question, Start};

/// Where a pattern comes from.
pub enum Origin {
    /// Or whatever else the command line takes for a pattern.
    File(PathBuf),
    BuiltIn(String),
    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
    /// Read already, so that a broken one is refused before any question is asked.
    Link(Box<Link>),
}

impl Editor {
    pub(crate) fn open_request(&self) -> OpenRequest {
        let mut request = OpenRequest::within(self.options.max_memory);
        request.read.rule_folders.clone_from(&self.ports.rule_folders);
        request
    }

    /// The link that some text is, if it is one.
    pub(crate) fn link_in(&self, text: &[u8]) -> Result<Option<Origin>, String> {
        let fragment = str::from_utf8(text).ok().and_then(link::fragment_of);
        let link = fragment.map(|it| link::read(it, self.ports.catalogue)).transpose()?;
        Ok(link.map(|link| Origin::Link(Box::new(link))))
    }

    pub(crate) fn open(&mut self, origin: Origin) {
        let (request, catalogue) = (self.open_request(), self.ports.catalogue);
        match origin {
            Origin::File(path) => {
                let (store, name) = (Arc::clone(&self.ports.store), path.to_string_lossy().into());
                self.start_opening(name, Some(path.clone()), Topology::Plane, move |_| {
                    Open { store: &*store, catalogue }.open(path.as_os_str(), &request)
                });
            }
            Origin::BuiltIn(name) => {
                let read = ReadOptions { rule_folders: None, ..request.read };
                self.start_opening(name, None, self.world().topology, move |name| {
                    OpenRequest { read, topology: None }.open_built_in(catalogue, name)
                });
            }
            Origin::Bytes { name, bytes } => {
                let open = move |name: &str| request.open_bytes(name, &bytes[..]);
                self.start_opening(name, None, Topology::Plane, open);
            }
            Origin::Link(link) => self.show_link(*link),
        }
    }

    /// The pattern goes on `grid` if it fits, and has no grid of its own.
    fn start_opening(
        &mut self,
        name: String,
        file: Option<PathBuf>,
        grid: Topology,
        open: impl FnOnce(&str) -> Result<Reading, OpenError> + Send + 'static,
    ) {
        // Where the fault is in the file, there is nothing to correct in its name.
        let missing = file.clone().filter(|path| !self.ports.folders.exists(path));
        let retry = missing.map(|tried| Question::FileName { action: FileAction::Open, tried });
        let (revision, wording) = (self.latest_revision.advance(), self.wording);
        self.start_job(Purpose::Open, retry, move |_| {
            let Reading { document, warnings, .. } =
                open(&name).map_err(|error| wording.not_opened(&error))?;
            let mut notes: Vec<_> =
                warnings.iter().map(|it| format!("{name}: {}", wording.warning(it))).collect();
            let version =
                Version::opening(kept_on(grid, document, &mut notes), Some(&name), revision);
            Ok(Done::Opened { version: Box::new(version), file, notes })
        });
    }

    pub(crate) fn start_afresh(&mut self, start: &Start) -> CommandResult {
        self.show_link(link::read(&start.fragment, self.ports.catalogue)?);
        self.has_started_afresh = true;
        (self.given, self.tool) = (self.present.opened_as, start.tool);
        self.set_speed(start.speed.unwrap_or_default());
        if start.speed.is_some() {
            self.toggle_run();
        }
        Ok(())
    }

    fn show_link(&mut self, Link { document, name, generation, notes }: Link) {
        let revision = self.latest_revision.advance();
        self.opened(Version::opening(document, name.as_deref(), revision));
        for note in notes {
            self.tell(&note, false);
        }
        if let Some(Err(fault)) = generation.map(|generation| self.arrive_at(generation)) {
            self.tell(&fault, true);
        }
    }

    pub(crate) fn opened(&mut self, version: Version) {
        self.held = None;
        self.begin(version);
        self.files.saved = Some(self.present.snapshot.revision);
        self.fit();
    }
}

fn kept_on(grid: Topology, document: Document, notes: &mut Vec<String>) -> Document {
    if document.world.topology != Topology::Plane || document.world.rule.grid_for(grid) != Ok(grid)
    {
        return document;
    }
    document.placed_on(grid).unwrap_or_else(|_| {
        notes.push(format!("The pattern does not fit the grid {grid}, so it is on the plane"));
        document
    })
}
