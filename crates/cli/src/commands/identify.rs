//! `life identify`.

use std::ffi::OsString;

use clap::ValueHint;
use life_analysis::{Budget, Identity, StatsError};
use life_application::identify::{self, IdentifyRequest, identify};
use life_application::open::OpenError;
use life_application::ports::{Cancellation, Console, Source};
use life_domain::World;
use life_formats::Reading;

use crate::advice::FLAGS;
use crate::arguments::{JsonFlag, PATTERN_HELP, SimulationFlags, count};
use crate::failure::Failure;
use crate::output::Style;
use crate::output::identity::{Answer, Label, fault};
use crate::wiring::{Wiring, remarked};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life identify r-pentomino
  life identify glider --torus 10x8
  life identify pulsar --stats
  life identify collection.rle --all
  life identify *.rle --json --max-generations 1e6")]
pub struct IdentifyArguments {
    #[arg(help = PATTERN_HELP, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    #[arg(required = true)]
    patterns: Vec<OsString>,

    /// How far to look, however long it takes [default: 131072, for at most 10 seconds]
    #[arg(long, value_name = "N", value_parser = count::word)]
    max_generations: Option<u64>,

    /// Add the mod, heat, volatility, symmetry and range of rules of a pattern that recurs
    #[arg(long)]
    stats: bool,

    /// Answer for every pattern in a file or a pipe, and not only the first
    #[arg(long, conflicts_with = "index")]
    all: bool,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    simulation: SimulationFlags,
}

impl IdentifyArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let (open, options) = self.simulation.request()?;
        let budget = self.max_generations.map_or_else(Budget::default, Budget::from);
        let request =
            IdentifyRequest { budget, options, stats: self.stats, is_one_of_many: self.all };
        let (style, mut rules) = (self.json.style(), Rules::default());
        let Wiring { console, signals, files, .. } = wiring;
        // A signal that is put off would leave the program waiting for its input.
        if !self.patterns.iter().any(|pattern| pattern == "-") {
            signals.catch();
        }
        let is_only_one = self.patterns.len() == 1 && !self.all;
        let (mut count, mut faults, mut has_unknown) = (0, 0, false);
        for pattern in &self.patterns {
            let readings = if self.all {
                wiring.open().open_each(files, pattern, &open)
            } else {
                Box::new(std::iter::once(wiring.open().open(pattern, &open)))
            };
            for (index, reading) in readings.enumerate() {
                let label = Label { pattern, index: self.all.then_some(index) };
                let found = answer(label, reading, &request, wiring);
                if signals.is_cancelled() {
                    return Err(Failure::Interrupted);
                }
                match (&found, style) {
                    (Ok(answer), Style::Words) => {
                        let rule = self.all.then(|| rules.news(&answer.world)).flatten();
                        let rule = rule.map(|it| format!(" in {it}")).unwrap_or_default();
                        console.print(&answer.words(&format!("{label}{rule}")))?;
                    }
                    (Ok(answer), Style::Json) => console.print(&answer.json(label))?,
                    (Err(error), Style::Json) => console.print(&fault(label, error))?,
                    (Err(_), Style::Words) if is_only_one => {}
                    (Err(error), Style::Words) => console.tell(&format!("error: {error}\n")),
                }
                count += 1;
                match found {
                    Ok(answer) => {
                        has_unknown |= matches!(answer.identity, Identity::Unknown { .. });
                    }
                    Err(error) if is_only_one => return Err(Failure::Failed(error)),
                    Err(_) => faults += 1,
                }
            }
        }
        if faults > 0 {
            return Err(Failure::Failed(format!(
                "{faults} of the {count} patterns could not be identified"
            )));
        }
        if has_unknown && style == Style::Words {
            console.tell("--max-generations N looks further, for as long as that takes\n");
        }
        Ok(())
    }
}

/// Decides when to name a pattern's rule, without waiting to see the patterns after it.
#[derive(Default)]
struct Rules {
    first: Option<String>,
    differ: bool,
}

impl Rules {
    /// The first rule unless it is Life, and every rule from the first that differs.
    fn news(&mut self, world: &World) -> Option<String> {
        let rule = world.rule_text();
        let Some(first) = &self.first else {
            self.first = Some(rule.clone());
            return Some(rule).filter(|it| *it != World::default().rule_text());
        };
        self.differ |= *first != rule;
        self.differ.then_some(rule)
    }
}

fn answer(
    label: Label,
    reading: Result<Reading, OpenError>,
    request: &IdentifyRequest,
    wiring: &Wiring,
) -> Result<Answer, String> {
    let reading = reading.map_err(|error| FLAGS.not_opened(&error))?;
    let index = label.index.map(|index| format!(" [{index}]")).unwrap_or_default();
    let world = remarked(&format!("{}{index}", Source::named(label.pattern)), reading).world;
    let (monitor, span) = (wiring.monitor(), 0u8.into()..request.budget.max_generations.into());
    match monitor.during("generation", span, || identify(&world, request, &monitor)) {
        Ok(identify::Answer { identity, stats }) => Ok(Answer { world, identity, stats }),
        Err(StatsError::Halt(halt)) => Err(format!("{label}: {}", FLAGS.halt(halt))),
        Err(error) => Err(format!("{label}: {error}")),
    }
}
