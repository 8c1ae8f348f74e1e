//! The real adapters behind an editor.

use std::sync::Arc;

use life_application::built_ins::Catalogue;
use life_editor::Ports;
use life_formats::ReadOptions;
use life_storage::{parse_rule, with_rule_folders};

use crate::entropy::random_seed;
use crate::executor::ThreadExecutor;
use crate::files::Files;
use crate::folders::Disk;
use crate::partial_files::PartialFiles;
use crate::signals::Signals;

#[must_use]
pub fn editor_ports(signals: &Signals, catalogue: Catalogue, folders: Disk) -> Ports {
    let files = Files::new(signals);
    Ports {
        executor: Box::new(ThreadExecutor::default()),
        partials: Box::new(PartialFiles::for_editor(&files)),
        store: Arc::new(files.clone()),
        catalogue,
        pictures: Arc::new(files),
        folders: Box::new(folders),
        cancellation: Box::new(signals.clone()),
        random_seed,
        parse_rule,
        rule_folders: with_rule_folders(&ReadOptions::default(), None).rule_folders,
    }
}
