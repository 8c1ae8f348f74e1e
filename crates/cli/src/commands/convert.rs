//! `life convert`.

use std::ffi::OsString;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::ValueHint;

use crate::arguments::{FormatFlag, MemoryFlag, PATTERN_HELP, SourceFlags};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life convert gun.lif gun.rle
  life convert huge.rle huge.mc.gz
  life convert xq4_153 - --to cells")]
pub struct ConvertArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// The file to write, or - for standard output, which --to alone implies
    #[arg(required_unless_present = "to")]
    file: Option<PathBuf>,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    memory: MemoryFlag,
}

impl ConvertArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.format.output(self.file.as_deref().unwrap_or("-".as_ref()))?;
        let options = self.memory.options()?;
        let request = self.source.request(options.max_memory)?;
        wiring.save().check(&output)?;
        // The system takes the cells back at exit, faster than they can be freed.
        let document = ManuallyDrop::new(wiring.read(&self.pattern, &request)?);
        wiring.write(&document, &output, &options)
    }
}
