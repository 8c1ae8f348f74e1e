//! The real adapters, and the use cases that several commands build from them.

use life_application::built_ins::BuiltIns;
use life_application::editor::Ports;
use life_application::open::Open;
use life_application::save::Save;
use life_application::timeline::Projector;
use life_engine::Options;
use life_infrastructure::catalogue::EmbeddedCatalogue;
use life_infrastructure::census_files::CensusFiles;
use life_infrastructure::console::StandardConsole;
use life_infrastructure::editor_ports::editor_ports;
use life_infrastructure::folders::Disk;
use life_infrastructure::logger::{StandardLogger, Verbosity};
use life_infrastructure::outputs::Outputs;
use life_infrastructure::pattern_files::PatternFiles;
use life_infrastructure::pattern_text::AnyFormat;
use life_infrastructure::picture_files::PictureFiles;
use life_infrastructure::progress::TerminalProgress;
use life_infrastructure::signals::Signals;

/// The files in `patterns/`, as listed by the build script.
pub const CATALOGUE: EmbeddedCatalogue =
    EmbeddedCatalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));

pub struct Wiring {
    pub signals: Signals,
    pub progress: TerminalProgress,
    pub console: StandardConsole,
    pub logger: StandardLogger,
    pub files: PatternFiles,
    pub pictures: PictureFiles,
    pub censuses: CensusFiles,
}

impl Wiring {
    pub fn new(verbosity: Verbosity) -> Self {
        let signals = Signals::default();
        let progress = TerminalProgress::new(verbosity != Verbosity::Quiet);
        let console = StandardConsole::new(&signals, &progress);
        let logger = StandardLogger::install(verbosity, console.clone());
        let files = PatternFiles(Outputs::new(&signals));
        let pictures = PictureFiles(Outputs::new(&signals));
        let censuses = CensusFiles(Outputs::new(&signals));
        Self { signals, progress, console, logger, files, pictures, censuses }
    }

    pub fn open(&self) -> Open<'_> {
        Open { store: &self.files, text: &AnyFormat, catalogue: &CATALOGUE, logger: &self.logger }
    }

    pub fn save(&self) -> Save<'_> {
        Save { store: &self.files, logger: &self.logger }
    }

    pub fn projector(&self, options: Options) -> Projector<'_> {
        self.signals.catch();
        Projector { options, progress: &self.progress, cancellation: &self.signals }
    }

    pub fn editor_ports(&self) -> Ports {
        editor_ports(&self.signals, CATALOGUE, Disk::default())
    }

    pub fn built_ins() -> BuiltIns<'static> {
        BuiltIns { catalogue: &CATALOGUE, text: &AnyFormat }
    }
}
