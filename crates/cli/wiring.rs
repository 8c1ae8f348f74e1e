//! The real adapters, and the use cases that several commands build from them.

use life_application::built_ins::Catalogue;
use life_application::open::Open;
use life_application::ports::Monitor;
use life_application::save::Save;
use life_application::search::Search;
use life_application::timeline::Sampler;
use life_editor::Ports;
use life_engine::Options;
use life_infrastructure::console::StandardConsole;
use life_infrastructure::editor_ports::{UserPaths, editor_ports};
use life_infrastructure::files::Files;
use life_infrastructure::folders::Disk;
use life_infrastructure::logger::{StandardLogger, Verbosity};
use life_infrastructure::progress::TerminalProgress;
use life_infrastructure::signals::Signals;

use crate::advice::FLAGS;

/// The files in `patterns/`, as listed by the build script.
pub const CATALOGUE: Catalogue = Catalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));

pub struct Wiring {
    pub signals: Signals,
    pub progress: TerminalProgress,
    pub console: StandardConsole,
    pub logger: StandardLogger,
    pub files: Files,
}

impl Wiring {
    pub fn new(verbosity: Verbosity) -> Self {
        let signals = Signals::default();
        let progress = TerminalProgress::new(verbosity != Verbosity::Quiet);
        let console = StandardConsole::new(&signals, &progress);
        let logger = StandardLogger::install(verbosity, console.clone());
        let files = Files::new(&signals);
        Self { signals, progress, console, logger, files }
    }

    pub fn open(&self) -> Open<'_> {
        Open { store: &self.files, logger: &self.logger, catalogue: CATALOGUE, wording: FLAGS }
    }

    pub fn save(&self) -> Save<'_> {
        Save { store: &self.files, logger: &self.logger, wording: FLAGS }
    }

    pub fn sampler(&self, options: Options) -> Sampler<'_> {
        self.signals.catch();
        Sampler { options, monitor: self.monitor() }
    }

    pub fn search(&self) -> Search<'_> {
        self.signals.catch();
        Search { save: self.save(), console: &self.console, monitor: self.monitor() }
    }

    pub fn monitor(&self) -> Monitor<'_> {
        Monitor { progress: &self.progress, cancellation: &self.signals }
    }

    pub fn editor_ports(&self) -> Ports {
        editor_ports(&self.signals, CATALOGUE, Disk::default(), UserPaths::usual())
    }
}
