//! `life patterns`.

use life_application::ports::Console;

use crate::arguments::JsonFlag;
use crate::failure::Failure;
use crate::wiring::{CATALOGUE, Wiring};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life patterns
  life convert acorn - --to cells    Look at one")]
pub struct PatternsArguments {
    #[command(flatten)]
    json: JsonFlag,
}

impl PatternsArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let listing = CATALOGUE.listing(self.json.style()).map_err(Failure::Failed)?;
        Ok(wiring.console.print(&listing)?)
    }
}
