//! The window as a static web page, which sends nothing anywhere.
//!
//! Only `browser` and `page` need a browser. The adapters and the stored forms are plain Rust, and
//! are tested like any other.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod downloads;
pub mod draft;
pub mod executor;
pub mod link;
pub mod no_disk;
#[cfg(target_arch = "wasm32")]
mod page;

use life_application::built_ins::Catalogue;

/// The files in `patterns/`, as listed by the build script.
pub const CATALOGUE: Catalogue = Catalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));
