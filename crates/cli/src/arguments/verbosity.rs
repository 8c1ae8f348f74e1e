//! `-v` and `-q`, which every command takes, before its name or after.

use std::ffi::OsStr;

use life_infrastructure::logger::Verbosity;

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct VerbosityFlags {
    /// Say how files were read and which engine runs
    #[arg(short, global = true, overrides_with = "verbose", display_order = 100)]
    verbose: bool,

    /// Show no progress and no logs
    #[arg(short, global = true, overrides_with = "quiet", display_order = 100)]
    quiet: bool,
}

impl VerbosityFlags {
    /// Whether a word of the command line holds these flags and nothing else.
    pub fn spells(word: &OsStr) -> bool {
        match word.to_str().and_then(|text| text.strip_prefix('-')) {
            Some("") | None => false,
            Some(letters) => letters.chars().all(|letter| matches!(letter, 'v' | 'q')),
        }
    }

    /// clap's own check misses a conflict from one side of the command's name to the other.
    pub fn level(&self) -> Result<Verbosity, Failure> {
        match (self.verbose, self.quiet) {
            (true, true) => Err(Failure::Usage("-v and -q conflict; give one of them".into())),
            (true, false) => Ok(Verbosity::Verbose),
            (false, true) => Ok(Verbosity::Quiet),
            (false, false) => Ok(Verbosity::Normal),
        }
    }
}
