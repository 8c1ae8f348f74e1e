//! `life patterns`.

use life_application::ports::Console;
use serde::Serialize;

use crate::arguments::JsonFlag;
use crate::failure::Failure;
use crate::output::{Style, json};
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life patterns
  life convert acorn - --to cells    Look at one")]
pub struct PatternsArguments {
    #[command(flatten)]
    json: JsonFlag,
}

#[derive(Serialize)]
struct JsonEntry {
    name: &'static str,
    description: String,
}

impl PatternsArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let all = wiring.catalogue.all().map_err(Failure::Failed)?;
        let width = all.iter().map(|built_in| built_in.name.len()).max().unwrap_or(0);
        let lines = all.iter().map(|built_in| {
            let (name, description) = (built_in.name, built_in.description());
            match self.json.style() {
                Style::Words => format!("{name:width$}  {description}\n"),
                Style::Json => json::line(&JsonEntry { name, description }),
            }
        });
        Ok(wiring.console.print(&lines.collect::<String>())?)
    }
}
