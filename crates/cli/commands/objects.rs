//! `life objects`.

use std::ffi::OsString;

use clap::ValueHint;
use life_application::objects::{ListObjects, ObjectsError};
use num_bigint::BigUint;

use crate::arguments::{JsonFlag, PATTERN_HELP, SimulationFlags, count};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life objects r-pentomino -g 1103
  life objects ash.rle --json")]
pub struct ObjectsArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// Run the pattern this many generations first
    #[arg(short, value_name = "N", value_parser = count::count, default_value = "0")]
    generations: BigUint,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    simulation: SimulationFlags,
}

impl ObjectsArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let (open, options) = self.simulation.request()?;
        let world = wiring.open().open(&self.pattern, &open)?.world;
        ListObjects { console: &wiring.console, monitor: wiring.monitor() }
            .list(world, &self.generations, options, self.json.style())
            .map_err(|error| match error {
                ObjectsError::Halt(halt) => halt.into(),
                ObjectsError::Output(error) => error.into(),
                ObjectsError::Unsuitable(_) => Failure::failed(error),
            })
    }
}
