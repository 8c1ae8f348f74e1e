//! The adapter for files, for the program and the library alike. It knows no terminal or signal.

#[cfg(unix)]
mod attributes;
mod encoding;
mod files;
mod rule_folders;
#[cfg(windows)]
mod sharing;
mod target;

pub use encoding::{Encoding, UnknownExtension};
pub use files::{Abandoned, Files, Outlet, Outlets, PendingOutput, failure, lock_folder};
pub use rule_folders::{parse_rule, with_rule_folders};
pub use target::{Replacement, Target};

/// Warnings have a log target of their own, so that no filter takes them away.
pub const WARNINGS: &str = "life::warnings";
