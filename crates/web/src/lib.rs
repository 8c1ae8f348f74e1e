//! The window as a static web page, which sends nothing anywhere.
//!
//! The window is on the page's own thread, and the editor in a worker. `browser/` and the scripts in
//! `site/` carry the [messages] between them. All else is plain Rust, and is tested like any other.

pub mod downloads;
pub mod drafts;
pub mod messages;
mod no_disk;
pub mod remote;
pub mod server;
pub mod tab;
#[cfg(test)]
mod tests;

use life_application::built_ins::Catalogue;

/// The files in `patterns/`, as listed by the build script.
pub const CATALOGUE: Catalogue = Catalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));
