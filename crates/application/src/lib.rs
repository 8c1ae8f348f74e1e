//! What a user can do with `life`: a module a use case.
//!
//! A use case is a struct of the [`ports`] that it needs, with one method that does the work. It
//! knows no file, format or terminal, so its tests choose every failure with a mock.

pub mod built_ins;
pub mod census;
pub mod count;
pub mod editor;
pub mod identification;
pub mod identify;
pub mod merge;
pub mod open;
pub mod plot;
pub mod ports;
pub mod render;
pub mod report;
pub mod run;
pub mod save;
pub mod simulation;
pub mod soup;
pub mod spelling;
pub mod timeline;
pub mod watch;

#[cfg(test)]
mod fixtures;
