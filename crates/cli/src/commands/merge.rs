//! `life merge`.

use std::path::PathBuf;

use life_application::census::SaveCensusError;
use life_application::merge::{Merge, MergeError};
use life_application::ports::{Console, Source};
use life_application::text::wording::soups_in_words;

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
        let (first, others) = sources.split_first().expect("clap requires a census");
        let merged =
            Merge { store: &wiring.files }.merge(first, others, &destination(&self.output));
        let merged = merged.map_err(|error| match error {
            MergeError::Save(SaveCensusError::Output(error)) => error.into(),
            MergeError::Save(SaveCensusError::WouldLose { .. }) => Failure::Failed(format!(
                "{error}; name it as a CENSUS too, remove it or choose another output"
            )),
            error => Failure::failed(error),
        })?;
        let held = soups_in_words(&merged.soups_by(|_, soups| soups.done.clone()));
        wiring.console.tell(&format!("the merged census holds {held}\n"));
        let gaps = merged.soups_by(|_, soups| soups.missing());
        if !gaps.is_empty() {
            return Err(Failure::Failed(format!(
                "the merged census lacks {}",
                soups_in_words(&gaps)
            )));
        }
        Ok(())
    }
}
