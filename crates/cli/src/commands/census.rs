//! `life census`.

use std::ffi::OsString;
use std::path::PathBuf;

use life_analysis::census::{
    Census, Highlight, Merit, Root, Row, Seed, StreamError, Symmetry, highlights,
};
use life_application::census::{
    CensusError, CensusRequest, Counted, Difference, Plan, StreamRequest, TakeCensus,
};
use life_application::open::{Open, OpenRequest};
use life_application::ports::{Console, Destination, Medium};
use life_domain::{Size, World};
use life_infrastructure::entropy::random_seed;
use life_infrastructure::sleeper::ThreadSleeper;

use crate::advice::FLAGS;
use crate::arguments::{ResourceFlags, RuleFlag, SymmetryFlag, count, destination, values};
use crate::failure::Failure;
use crate::wiring::{Wiring, remarked};

#[derive(clap::Args)]
#[command(mut_arg("rule", |rule| rule.help("A rule whose soups settle, such as B36/S23 [default: that of FILE, else B3/S23]")))]
#[command(mut_arg("symmetry", |symmetry| symmetry.help("One of Catagolue's symmetries [default: that of FILE, else C1]")))]
#[command(group(clap::ArgGroup::new("series").args(["root", "soups_from"]).multiple(true)))]
#[command(after_help = "\
Examples:
  life census --soups 1e5
  life census --soups 1e9 --symmetry D8_1 -o d8.tsv
  life census --root k_mine --start 2e6 --soups 1e6 -o shard-2.tsv
  life census --soups 1e5 --rule 235/3/4
  life collide glider glider | life census --soups-from -

With -o it saves as it goes, and the same command resumes it.")]
pub struct CensusArguments {
    /// How many soups to search
    #[arg(long, value_name = "N", value_parser = count::up_to::<{ u64::MAX }>)]
    #[arg(required_unless_present = "soups_from")]
    soups: Option<u64>,

    /// Take the soups from a file of patterns, or from standard input with -
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["symmetry", "size", "density"])]
    soups_from: Option<OsString>,

    /// The text that each seed begins with [default: that of FILE, else random]
    #[arg(long, value_name = "TEXT")]
    root: Option<Root>,

    /// The index of the first soup [default: 0]
    #[arg(long, value_name = "I", value_parser = count::word, requires = "series")]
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
        let (options, destination) = (self.resources.options()?, destination(&self.output));
        let rule = self.rule.on_the_plane(options.max_memory)?;
        let Wiring { files, console, signals, .. } = wiring;
        let clock = &ThreadSleeper::default();
        let take = TakeCensus { store: files, clock, monitor: wiring.monitor() };
        signals.catch();
        if let Some(source) = self.soups_from {
            let mut open = OpenRequest::within(options.max_memory);
            open.read.rule = rule;
            let request =
                StreamRequest { root: self.root, start: self.start, soups: self.soups, options };
            let census = take.search_stream(&request, reader(source, open, wiring), &destination);
            console.tell(&summary(&census.map_err(|error| explained(error, &destination))?));
            return Ok(());
        }
        let request = CensusRequest {
            rule,
            symmetry: self.symmetry.symmetry,
            size: self.size,
            density: self.density,
            first: self.root.map(|root| Seed { root, index: self.start.unwrap_or(0) }),
            spare_root: Root::drawn(random_seed()),
            soups: self.soups.unwrap_or_default(),
            options,
        };
        let starting = |Plan { census, root }: &Plan| {
            if *root == request.spare_root {
                console.tell(&format!("the root is {root}\n"));
            }
            log::info!("soups already done: {}", census.soups());
        };
        let Counted { census, long_lived } = take
            .search(&request, &destination, starting)
            .map_err(|error| explained(error, &destination))?;
        console.tell(&summary(&census));
        for (seed, span) in long_lived {
            console.tell(&format!("long-lived: {seed} lasts {span} generations\n"));
        }
        Ok(())
    }
}

/// Opens the stream when it is called, on any thread.
fn reader(
    source: OsString,
    request: OpenRequest,
    wiring: &Wiring,
) -> impl FnOnce() -> Box<dyn Iterator<Item = Result<World, String>>> + Send + 'static {
    let (files, catalogue) = (wiring.files.clone(), wiring.catalogue);
    move || {
        let readings = Open { store: &files, catalogue }.open_each(&files, &source, &request);
        Box::new(readings.enumerate().map(|(index, reading)| {
            let reading = reading.map_err(|error| FLAGS.not_opened(&error))?;
            Ok(remarked(&format!("soup {index}"), reading).world)
        }))
    }
}

fn summary(census: &Census) -> String {
    let line = |Highlight { merit, row: Row { apgcode, find, name, .. } }| {
        let (heading, detail) = match merit {
            Merit::Spaceship(speed) => ("spaceship", speed),
            Merit::LinearGrowth => ("gun or puffer", None),
            Merit::OtherGrowth => ("growth", None),
            Merit::Oscillator(period) => ("oscillator", Some(format!("period {period}"))),
            Merit::Rare => ("rare", None),
        };
        let detail = detail.map(|detail| format!("{detail}, ")).unwrap_or_default();
        let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
        let soup = if census.settings.is_of_a_stream() { "soup " } else { "" };
        let sample = census.sample_text(&find.sample);
        format!("{heading}: {detail}{} x {apgcode}{name}, first in {soup}{sample}\n", find.count)
    };
    highlights(census).into_iter().map(line).collect()
}

/// The error, with advice in terms of this command's flags.
fn explained(error: CensusError, file: &Destination) -> Failure {
    Failure::Failed(match error {
        CensusError::Output(error) => return error.into(),
        CensusError::Fill(error) => {
            return Failure::Usage(format!("invalid --size or --density: {error}"));
        }
        CensusError::Rule(_) => return Failure::Usage(error.to_string()),
        CensusError::Symmetry { .. } => {
            return Failure::Usage(format!("invalid --symmetry: {error}"));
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
        CensusError::OtherSettings(difference) => {
            let setting = match difference {
                Difference::SeveralRoots => {
                    "of several roots, which only `life merge` adds to".into()
                }
                Difference::Lattice => {
                    return Failure::Failed(format!(
                        "{file} holds a hexagonal census of release 1.0.0, whose soups and apgcodes are not Catagolue's, so it cannot go on; name another file with -o"
                    ));
                }
                Difference::Rule(rule) => format!("with --rule {rule}"),
                Difference::Symmetry(Symmetry::STREAM) => "with --soups-from".into(),
                Difference::Symmetry(symmetry) => format!("with --symmetry {symmetry}"),
                Difference::Fill(soup) => {
                    format!("with --size {} --density {}", soup.size(), soup.density())
                }
                Difference::Root(root) => format!("with --root {root}"),
                Difference::Start(start) => format!("with --start {start}"),
                Difference::Soups(soups) => format!("with --soups {soups}"),
            };
            format!(
                "{file} holds a census {setting}; ask for the same, or name another file with -o"
            )
        }
        CensusError::Interrupted { medium: Some(Medium::File), .. }
        | CensusError::StreamInterrupted { medium: Some(Medium::File), .. } => {
            format!("{error}; they are saved in {file}, and the same command resumes")
        }
        CensusError::Interrupted { .. }
        | CensusError::StreamInterrupted { medium: Some(_), .. } => {
            format!("{error}; the census is of those, and resumes from a file that -o names")
        }
        CensusError::Stream(StreamError::Other) => {
            format!("{error}; {file} is left as it was, so name another file with -o")
        }
        CensusError::StreamInterrupted { .. } => return Failure::Interrupted,
        CensusError::Explodes(_) | CensusError::NoThread(_) | CensusError::Stream(_) => {
            error.to_string()
        }
    })
}

#[cfg(test)]
mod tests {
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
            let failure =
                explained(CensusError::OtherSettings(difference), &Destination::StandardOutput);
            assert!(failure.message().unwrap().contains(words), "{words}");
        }
    }
}
