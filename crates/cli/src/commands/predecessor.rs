//! `life predecessor`.

use std::ffi::OsString;
use std::num::NonZeroU32;

use clap::ValueHint;
use life_search::PredecessorSearch;

use crate::arguments::{PATTERN_HELP, SearchFlags, SourceFlags, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life predecessor glider
  life predecessor pulsar -g 2 -o grandparent.rle
  life predecessor beehive --smallest --timeout 60 --json")]
pub struct PredecessorArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// How many generations back
    #[arg(short, value_name = "N", default_value = "1", value_parser = values::small_positive)]
    generations: NonZeroU32,

    /// How many cells the find may reach beyond PATTERN's bounds [default: N + 1]
    #[arg(long, value_name = "M", value_parser = values::small_count)]
    margin: Option<u32>,

    /// Go on until no find can have fewer cells
    #[arg(long)]
    smallest: bool,

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    source: SourceFlags,
}

impl PredecessorArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let request = self.search.request()?;
        let opening = self.source.request(request.limits.max_memory)?;
        let world = wiring.read(&self.pattern, &opening)?.world;
        let Self { generations, margin, smallest, .. } = self;
        let search = PredecessorSearch { generations, margin, smallest };
        let finds = &mut |find| self.search.report(&find, wiring);
        let verdict = wiring.search().predecessor(&world, &search, &request, finds)?;
        let none = if world.topology.size().is_some() {
            "no predecessor fits the grid; --torus or --bounded sets a larger one".into()
        } else {
            let margin = u64::from(search.margin());
            format!(
                "no predecessor fits a margin of {margin}; --margin {} looks further",
                margin + 2
            )
        };
        self.search.conclude(verdict, &none, wiring)
    }
}
