//! `life identify`.

use std::ffi::OsString;

use clap::ValueHint;
use life_analysis::DEFAULT_MAX_GENERATIONS;
use life_application::identify::{Identify, IdentifyError, IdentifyRequest};

use crate::arguments::{JsonFlag, PATTERN_HELP, SimulationFlags, count};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life identify r-pentomino
  life identify glider --torus 10x8
  life identify *.rle --json --max-generations 1e6")]
pub struct IdentifyArguments {
    #[arg(help = PATTERN_HELP, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    #[arg(required = true)]
    patterns: Vec<OsString>,

    /// How far to look before the answer is "unknown"
    #[arg(long, value_name = "N", value_parser = count::word)]
    #[arg(default_value_t = DEFAULT_MAX_GENERATIONS)]
    max_generations: u64,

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
            max_generations: self.max_generations,
            options,
            style: self.json.style(),
        };
        let Wiring { console, signals, .. } = wiring;
        // A signal that is put off would leave the program waiting for its input.
        if !self.patterns.iter().any(|pattern| pattern == "-") {
            signals.catch();
        }
        Identify { open: wiring.open(), console, monitor: wiring.monitor() }
            .identify(&self.patterns, &request)
            .map_err(|error| match error {
                IdentifyError::Output(error) => error.into(),
                error => Failure::failed(error),
            })
    }
}
