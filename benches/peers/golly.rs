//! The files that come with Golly.

use std::env;
use std::path::PathBuf;

pub fn patterns() -> PathBuf {
    env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()).into()
}

pub fn rules() -> PathBuf {
    patterns().with_file_name("Rules")
}
