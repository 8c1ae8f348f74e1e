//! The real adapters behind an editor.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use life_application::built_ins::Catalogue;
use life_editor::Ports;
use life_formats::ReadOptions;
use life_storage::{parse_rule, with_rule_folders};

use crate::entropy::random_seed;
use crate::executor::ThreadExecutor;
use crate::files::files;
use crate::folders::Disk;
use crate::partial_files::PartialFiles;
use crate::settings::SettingsFile;
use crate::signals::Signals;

/// Where a user's own things are kept. By default nowhere.
#[derive(Default)]
pub struct UserPaths {
    pub settings: Option<PathBuf>,
    pub patterns: Option<PathBuf>,
}

impl UserPaths {
    /// The system's usual places, unless the environment names others.
    #[must_use]
    pub fn usual() -> Self {
        let named = |variable| env::var_os(variable).filter(|it| !it.is_empty()).map(PathBuf::from);
        let ours = directories::ProjectDirs::from("", "", "life");
        Self {
            settings: named("LIFE_SETTINGS")
                .or_else(|| Some(ours.as_ref()?.config_dir().join("settings.json"))),
            patterns: named("LIFE_PATTERNS")
                .or_else(|| Some(ours.as_ref()?.data_dir().join("patterns"))),
        }
    }
}

#[must_use]
pub fn editor_ports(
    signals: &Signals,
    catalogue: Catalogue,
    folders: Disk,
    user: UserPaths,
) -> Ports {
    let files = files(signals);
    Ports {
        executor: Box::new(ThreadExecutor::default()),
        partials: Box::new(PartialFiles::for_editor(&files)),
        store: Arc::new(files.clone()),
        catalogue,
        pictures: Arc::new(files),
        folders: Box::new(folders),
        cancellation: Box::new(signals.clone()),
        settings: Arc::new(SettingsFile(user.settings)),
        pattern_folder: user.patterns,
        random_seed,
        parse_rule: |text| parse_rule(text, u64::MAX),
        rule_folders: with_rule_folders(&ReadOptions::default(), None).rule_folders,
    }
}
