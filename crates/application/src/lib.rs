//! What a user can do with `life`: a module a use case.
//!
//! A use case takes values and returns values, its warnings among them. The command line words them,
//! the library wraps them and the editor shows them. One that needs the world outside is a struct of
//! its [`ports`], so its tests choose every failure with a mock.

pub mod built_ins;
pub mod census;
pub mod combine;
pub mod construct;
pub mod gallery;
pub mod identify;
pub mod merge;
pub mod objects;
pub mod open;
pub mod plot;
pub mod render;
pub mod run;
pub mod save;
pub mod search;
pub mod soup;
pub mod transform;
pub mod watch;

// What the use cases share.
pub mod ports;
pub mod text;
pub mod timeline;

#[cfg(any(test, feature = "mocks"))]
pub mod fixtures;
