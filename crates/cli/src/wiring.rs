//! The real adapters, and the use cases that several commands build from them.

use std::ffi::OsStr;

use life_application::built_ins::Catalogue;
use life_application::open::{Open, OpenRequest};
use life_application::ports::{Monitor, Output, Source};
use life_application::save::Save;
use life_application::search::Search;
use life_application::timeline::Sampler;
use life_domain::{Document, Unobserved};
use life_editor::{Editor, Ports};
use life_engine::Options;
use life_formats::{Reading, Warning};
use life_infrastructure::console::StandardConsole;
use life_infrastructure::editor_ports::{UserPaths, editor_ports};
use life_infrastructure::files::files;
use life_infrastructure::folders::Disk;
use life_infrastructure::logger::{self, Verbosity};
use life_infrastructure::progress::TerminalProgress;
use life_infrastructure::signals::Signals;
use life_storage::Files;

use crate::advice::FLAGS;
use crate::failure::Failure;

/// Shows an editor on the desktop until its window is closed, or says why it cannot.
pub type ShowWindow = fn(&mut Editor) -> Result<(), String>;

pub struct Wiring {
    pub catalogue: Catalogue,
    pub show_window: ShowWindow,
    pub signals: Signals,
    pub progress: TerminalProgress,
    pub console: StandardConsole,
    pub files: Files,
}

impl Wiring {
    pub fn new(verbosity: Verbosity, catalogue: Catalogue, show_window: ShowWindow) -> Self {
        let signals = Signals::default();
        let progress = TerminalProgress::new(verbosity != Verbosity::Quiet);
        let console = StandardConsole::new(&signals, &progress);
        logger::install(verbosity, console.clone());
        let files = files(&signals);
        Self { catalogue, show_window, signals, progress, console, files }
    }

    pub fn open(&self) -> Open<'_> {
        Open { store: &self.files, catalogue: self.catalogue }
    }

    /// Opens a PATTERN, and says what there is to say about it.
    pub fn read(&self, pattern: &OsStr, request: &OpenRequest) -> Result<Document, Failure> {
        let name = Source::named(pattern);
        Ok(remarked(&name.to_string(), self.open().open(pattern, request)?))
    }

    /// Saves a pattern, and gives the warnings.
    pub fn write(
        &self,
        document: &Document,
        output: &Output,
        options: &Options,
    ) -> Result<(), Failure> {
        warn(&self.save().save(document, output, options, &Unobserved)?);
        Ok(())
    }

    pub fn save(&self) -> Save<'_> {
        Save { store: &self.files }
    }

    pub fn sampler(&self, options: Options) -> Sampler<'_> {
        self.signals.catch();
        Sampler { options, monitor: self.monitor() }
    }

    pub fn search(&self) -> Search<'_> {
        self.signals.catch();
        Search { save: self.save(), streams: &self.files, monitor: self.monitor() }
    }

    pub fn monitor(&self) -> Monitor<'_> {
        Monitor { progress: &self.progress, cancellation: &self.signals }
    }

    pub fn editor_ports(&self) -> Ports {
        editor_ports(&self.signals, self.catalogue, Disk::default(), UserPaths::usual())
    }
}

/// The document, once its warnings have been given.
pub fn remarked(name: &str, reading: Reading) -> Document {
    log::info!("{name}: read as {}", reading.how);
    for warning in &reading.warnings {
        logger::warn(&format!("{name}: {}", FLAGS.warning(warning)));
    }
    reading.document
}

pub fn warn(warnings: &[Warning]) {
    for warning in warnings {
        logger::warn(&FLAGS.warning(warning));
    }
}
