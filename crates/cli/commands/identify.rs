//! `life identify`.

use std::ffi::OsString;

use clap::ValueHint;
use life_analysis::Budget;
use life_application::identify::{Identify, IdentifyError, IdentifyRequest};
use life_application::ports::Console;
use life_application::text::report::Style;

use crate::arguments::{JsonFlag, PATTERN_HELP, SimulationFlags, count};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life identify r-pentomino
  life identify glider --torus 10x8
  life identify pulsar --stats
  life identify collection.rle --all
  life identify *.rle --json --max-generations 1e6")]
pub struct IdentifyArguments {
    #[arg(help = PATTERN_HELP, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    #[arg(required = true)]
    patterns: Vec<OsString>,

    /// How far to look, however long it takes [default: 131072, for at most 10 seconds]
    #[arg(long, value_name = "N", value_parser = count::word)]
    max_generations: Option<u64>,

    /// Add the mod, heat, volatility, symmetry and range of rules of a pattern that recurs
    #[arg(long)]
    stats: bool,

    /// Answer for every pattern in a file or a pipe, and not only the first
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    simulation: SimulationFlags,
}

impl IdentifyArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let (open, options) = self.simulation.request()?;
        let request = IdentifyRequest {
            open,
            budget: self.max_generations.map_or_else(Budget::default, Budget::from),
            stats: self.stats,
            all: self.all,
            options,
            style: self.json.style(),
        };
        let Wiring { console, signals, files, .. } = wiring;
        // A signal that is put off would leave the program waiting for its input.
        if !self.patterns.iter().any(|pattern| pattern == "-") {
            signals.catch();
        }
        let unknown =
            Identify { open: wiring.open(), streams: files, console, monitor: wiring.monitor() }
                .identify(&self.patterns, &request)
                .map_err(|error| match error {
                    IdentifyError::Output(error) => error.into(),
                    error => Failure::failed(error),
                })?;
        if unknown > 0 && request.style == Style::Words {
            console.tell("--max-generations N looks further, for as long as that takes\n");
        }
        Ok(())
    }
}
