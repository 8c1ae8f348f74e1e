//! `life merge`.

use std::path::PathBuf;

use life_application::merge::{Merge, MergeError};
use life_application::ports::Source;

use crate::arguments::destination;
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life merge shard-*.tsv -o census.tsv
  life merge mine.tsv yours.tsv | head -20
  life merge total.tsv new.tsv -o total.tsv

-o replaces only a census whose soups are all in the result. To add to a total, name it as a
CENSUS too.")]
pub struct MergeArguments {
    /// A file that `life census` or `life merge` wrote, or - for standard input
    #[arg(value_name = "CENSUS", required = true)]
    censuses: Vec<PathBuf>,

    /// Write the result to this file instead of standard output
    #[arg(short, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
}

impl MergeArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let sources: Vec<_> =
            self.censuses.iter().map(|path| Source::named(path.as_ref())).collect();
        Merge { store: &wiring.files }.merge(&sources, &destination(&self.output)).map_err(
            |error| match error {
                MergeError::Output(error) => error.into(),
                MergeError::WouldLose { .. } => Failure::Failed(format!(
                    "{error}; name it as a CENSUS too, remove it or choose another output"
                )),
                error => Failure::failed(error),
            },
        )
    }
}
