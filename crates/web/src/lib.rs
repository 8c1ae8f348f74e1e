//! The window as a static web page, which sends nothing anywhere.
//!
//! Only `browser` and `page` need a browser. The adapters and the keeping of drafts are plain Rust, and
//! are tested like any other.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod downloads;
pub mod drafts;
pub mod executor;
pub mod no_disk;
#[cfg(target_arch = "wasm32")]
mod page;
pub mod tab;

use std::sync::Arc;
use std::sync::mpsc::Sender;

use life_application::built_ins::Catalogue;
use life_editor::{Ports, SettingsStore};

use downloads::{Download, Downloads};
use executor::SlicedExecutor;
use no_disk::NoDisk;

/// The files in `patterns/`, as listed by the build script.
pub const CATALOGUE: Catalogue = Catalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));

/// The editor's ports on a page.
pub fn ports(
    executor: SlicedExecutor,
    downloads: Sender<Download>,
    settings: Arc<dyn SettingsStore + Send + Sync>,
    random_seed: fn() -> u64,
) -> Ports {
    let downloads = Arc::new(Downloads(downloads));
    Ports {
        executor: Box::new(executor),
        store: downloads.clone(),
        pictures: downloads,
        partials: Box::new(NoDisk),
        folders: Box::new(NoDisk),
        cancellation: Box::new(NoDisk),
        settings,
        catalogue: CATALOGUE,
        pattern_folder: None,
        random_seed,
        parse_rule: str::parse,
        rule_folders: None,
    }
}
