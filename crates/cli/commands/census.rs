//! `life census`.

use std::path::PathBuf;

use life_analysis::census::{Root, Seed};
use life_application::census::{CensusError, CensusRequest, Difference, TakeCensus};
use life_domain::{Rule, Size, TwoStateRule};
use life_infrastructure::entropy::random_seed;
use life_infrastructure::sleeper::ThreadSleeper;

use crate::arguments::{ResourceFlags, RuleFlag, SymmetryFlag, count, destination, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(mut_arg("rule", |rule| rule.help("A rule whose soups settle, such as B36/S23 [default: that of FILE, else B3/S23]")))]
#[command(mut_arg("symmetry", |symmetry| symmetry.help("One of Catagolue's symmetries [default: that of FILE, else C1]")))]
#[command(after_help = "\
Examples:
  life census --soups 1e5
  life census --soups 1e9 --symmetry D8_1 -o d8.tsv
  life census --root k_mine --start 2e6 --soups 1e6 -o shard-2.tsv

With -o it saves as it goes, and the same command resumes it.")]
pub struct CensusArguments {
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

    /// The size of each soup, before its symmetry [default: that of FILE, else 16x16]
    #[arg(long, value_name = "WxH", value_parser = values::size, allow_hyphen_values = true)]
    size: Option<Size>,

    /// The chance that a cell lives, from 0 to 1 [default: that of FILE, else 0.5]
    #[arg(long, value_name = "D", value_parser = values::share)]
    density: Option<f64>,

    /// Keep the census in this file, and resume the one that is there
    #[arg(short, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,

    #[command(flatten)]
    rule: RuleFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

impl CensusArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let request = CensusRequest {
            rule: self.rule.on_the_plane()?.as_ref().map(two_state).transpose()?,
            symmetry: self.symmetry.symmetry,
            size: self.size,
            density: self.density,
            first: self.root.map(|root| Seed { root, index: self.start.unwrap_or(0) }),
            spare_root: Root::drawn(random_seed()),
            soups: self.soups,
            destination: destination(&self.output),
            options: self.resources.options()?,
        };
        let Wiring { files, console, logger, signals, .. } = wiring;
        let clock = &ThreadSleeper::default();
        signals.catch();
        TakeCensus { store: files, console, logger, clock, monitor: wiring.monitor() }
            .search(&request)
            .map_err(explained)
    }
}

/// The error, with advice in terms of this command's flags.
fn explained(error: CensusError) -> Failure {
    Failure::Failed(match error {
        CensusError::Output(error) => return error.into(),
        CensusError::Fill(error) => {
            return Failure::Usage(format!("invalid --size or --density: {error}"));
        }
        CensusError::TooManySoups => {
            return Failure::Usage(format!(
                "--start and --soups may add up to {} at most",
                u64::MAX
            ));
        }
        CensusError::Unreadable(fault) => {
            format!("{fault}\nIt is left as it was; name another file with -o.")
        }
        CensusError::OtherSettings { file, difference } => {
            let setting = match difference {
                Difference::SeveralRoots => {
                    "of several roots, which only `life merge` adds to".into()
                }
                Difference::Rule(rule) => format!("with --rule {rule}"),
                Difference::Symmetry(symmetry) => format!("with --symmetry {symmetry}"),
                Difference::Fill(fill) => {
                    format!("with --size {} --density {}", fill.size(), fill.density())
                }
                Difference::Root(root) => format!("with --root {root}"),
                Difference::Start(start) => format!("with --start {start}"),
                Difference::Soups(soups) => format!("with --soups {soups}"),
            };
            format!(
                "{file} holds a census {setting}; ask for the same, or name another file with -o"
            )
        }
        CensusError::Interrupted { file: Some(ref file), .. } => {
            format!("{error}; they are saved in {file}, and the same command resumes")
        }
        CensusError::Interrupted { file: None, .. } => {
            format!("{error}; the census is of those, and resumes from a file that -o names")
        }
        CensusError::Explodes(_) | CensusError::NoThread(_) => error.to_string(),
    })
}

fn two_state(rule: &Rule) -> Result<TwoStateRule, Failure> {
    rule.as_two_state().cloned().ok_or_else(|| {
        Failure::Usage(format!(
            "a census takes only two-state rules of the nearest neighbours, not {rule}"
        ))
    })
}

#[cfg(test)]
mod tests {
    use life_application::ports::Destination;

    use super::*;

    #[test]
    fn a_setting_that_differs_is_named_by_its_flag() {
        for (difference, words) in [
            (Difference::SeveralRoots, "only `life merge`"),
            (Difference::Rule("B36/S23".into()), "--rule B36/S23;"),
            (Difference::Symmetry("D8_1".parse().unwrap()), "--symmetry D8_1;"),
            (Difference::Root("a".parse().unwrap()), "--root a;"),
            (Difference::Start(2), "--start 2;"),
            (Difference::Soups(6), "--soups 6;"),
        ] {
            let error =
                CensusError::OtherSettings { file: Destination::StandardOutput, difference };
            assert!(explained(error).message().unwrap().contains(words), "{words}");
        }
    }
}
