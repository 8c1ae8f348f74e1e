//! `life objects`.

use std::ffi::OsString;

use clap::ValueHint;
use life_analysis::Unsuitable;
use life_application::objects::{ObjectsError, list};
use life_application::ports::Console;
use num_bigint::BigUint;

use crate::arguments::{JsonFlag, PATTERN_HELP, SimulationFlags, count};
use crate::failure::Failure;
use crate::output::Style;
use crate::output::objects::{json_line, words};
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
        let world = wiring.read(&self.pattern, &open)?.world;
        let objects = list(&world, &self.generations, options, wiring.monitor());
        let objects = objects.map_err(|error| match error {
            ObjectsError::Halt(halt) => halt.into(),
            ObjectsError::Unsuitable(Unsuitable::OutOfMemory) => {
                Failure::Failed(format!("{error}; raise --max-memory"))
            }
            ObjectsError::Unsuitable(_) => Failure::failed(error),
        })?;
        let line = if self.json.style() == Style::Json { json_line } else { words };
        for some in objects.chunks(1000) {
            wiring.console.print(&some.iter().map(line).collect::<String>())?;
        }
        Ok(())
    }
}
