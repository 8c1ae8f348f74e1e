//! `life census`.

use std::path::PathBuf;

use life_application::census::{Root, Search, SearchError, SearchRequest, Seed};
use life_infrastructure::entropy::random_seed;
use life_infrastructure::sleeper::ThreadSleeper;

use crate::arguments::{ResourceFlags, RuleFlag, SymmetryFlag, count, destination};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(mut_arg("rule", |rule| rule.help("A rule whose soups settle, such as B36/S23")))]
#[command(after_help = "\
Examples:
  life census --soups 1e5
  life census --soups 1e9 --symmetry D8_1 -o d8.tsv
  life census --root k_mine --start 2e6 --soups 1e6 -o shard-2.tsv

With -o it saves as it goes, and the same command resumes it.")]
pub struct Census {
    /// How many soups to search
    #[arg(long, value_name = "N", value_parser = count::up_to::<{ u64::MAX }>)]
    soups: u64,

    /// The text that each seed begins with [default: that of FILE, else random]
    #[arg(long, value_name = "TEXT")]
    root: Option<Root>,

    /// The index of the first soup [default: 0]
    #[arg(long, value_name = "I", value_parser = count::word, requires = "root")]
    start: Option<u64>,

    #[command(flatten)]
    symmetry: SymmetryFlag,

    /// Keep the census in this file, and resume the one that is there
    #[arg(short, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,

    #[command(flatten)]
    rule: RuleFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

impl Census {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let request = SearchRequest {
            rule: self.rule.on_the_plane()?,
            symmetry: self.symmetry.symmetry,
            first: self.root.map(|root| Seed { root, index: self.start.unwrap_or(0) }),
            spare_root: Root::drawn(random_seed()),
            soups: self.soups,
            destination: destination(&self.output),
            options: self.resources.options()?,
        };
        let Wiring { censuses, console, logger, progress, signals, .. } = wiring;
        let clock = &ThreadSleeper::default();
        signals.catch();
        Search { store: censuses, console, logger, progress, clock, cancellation: signals }
            .search(&request)
            .map_err(|error| match error {
                SearchError::Output(error) => error.into(),
                SearchError::TooManySoups => Failure::Usage(error.to_string()),
                error => Failure::failed(error),
            })
    }
}
