//! The real adapters behind an editor.

use life_application::editor::Ports;

use crate::catalogue::EmbeddedCatalogue;
use crate::entropy::random_seed;
use crate::folders::Disk;
use crate::outputs::Outputs;
use crate::pattern_files::PatternFiles;
use crate::pattern_text::AnyFormat;
use crate::picture_files::PictureFiles;
use crate::signals::Signals;

#[must_use]
pub fn editor_ports(signals: &Signals, catalogue: EmbeddedCatalogue, folders: Disk) -> Ports {
    Ports {
        store: Box::new(PatternFiles(Outputs::new(signals))),
        text: Box::new(AnyFormat),
        catalogue: Box::new(catalogue),
        pictures: Box::new(PictureFiles(Outputs::new(signals))),
        folders: Box::new(folders),
        cancellation: Box::new(signals.clone()),
        random_seed,
    }
}
