//! `life combine`.

use std::ffi::OsString;

use clap::ValueHint;
use life_application::combine::Combine;
use life_domain::Unobserved;
use life_domain::transform::Combination;

use crate::arguments::{OutputFlags, PATTERN_HELP, ReadFlags, ResourceFlags, values};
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
}

impl CombineArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        if self.others.iter().chain([&self.first]).filter(|&pattern| pattern == "-").count() > 1 {
            return Err(Failure::Usage("only one PATTERN can be standard input".into()));
        }
        let output = self.output.or_standard_output()?;
        let options = ResourceFlags::default().options()?;
        let request = self.read.request(None, options.max_memory)?;
        wiring.save().check(&output)?;
        let document = Combine { open: wiring.open() }
            .combine(&self.first, &self.others, self.mode, &request)
            .map_err(Failure::failed)?;
        Ok(wiring.save().save(&document, &output, &options, &Unobserved)?)
    }
}
