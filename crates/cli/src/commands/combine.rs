//! `life combine`.

use std::ffi::OsString;

use clap::ValueHint;
use life_application::combine::combine;
use life_domain::printable::inline;
use life_domain::transform::Combination;

use crate::arguments::{MemoryFlag, OutputFlags, PATTERN_HELP, ReadFlags, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

const MODES: [(&str, Combination); 4] = [
    ("or", Combination::Or),
    ("xor", Combination::Xor),
    ("and", Combination::And),
    ("minus", Combination::Minus),
];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life transform glider --flip x --move 12,1 | life combine glider - | life identify -
  life combine before.rle after.rle --mode xor -o changes.rle

Each pattern is taken where it lies. Where several have a cell, the first gives its state.")]
pub struct CombineArguments {
    #[arg(help = PATTERN_HELP, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    first: OsString,

    /// The patterns to combine it with, in turn
    #[arg(value_name = "PATTERN", value_hint = ValueHint::FilePath, required = true)]
    others: Vec<OsString>,

    /// Keep the cells that are in either, in just one, in both, or only in the first
    #[arg(long, default_value = "or", value_parser = values::one_of(MODES))]
    mode: Combination,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    read: ReadFlags,

    #[command(flatten)]
    memory: MemoryFlag,
}

impl CombineArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        if self.others.iter().chain([&self.first]).filter(|&pattern| pattern == "-").count() > 1 {
            return Err(Failure::Usage("only one PATTERN can be standard input".into()));
        }
        let output = self.output.or_standard_output()?;
        let options = self.memory.options()?;
        let request = self.read.request(None, options.max_memory)?;
        wiring.save().check(&output)?;
        let mut document = wiring.read(&self.first, &request)?;
        for other in &self.others {
            let combined = combine(&document, &wiring.read(other, &request)?, self.mode);
            document = combined.map_err(|cause| {
                let (first, other) = (inline(&self.first), inline(other));
                Failure::Failed(format!("{first} and {other} cannot be combined: {cause}"))
            })?;
        }
        wiring.write(&document, &output, &options)
    }
}
