//! `life patterns`.

use life_application::ports::Console;

use crate::arguments::JsonFlag;
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life patterns
  life convert acorn - --to cells    Look at one")]
pub struct Patterns {
    #[command(flatten)]
    json: JsonFlag,
}

impl Patterns {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let listing = Wiring::built_ins().listing(self.json.style()).map_err(Failure::Failed)?;
        Ok(wiring.console.print(&listing)?)
    }
}
