//! `life run`.

mod resume;

use std::ffi::OsString;
use std::mem::ManuallyDrop;

use clap::{ArgGroup, ValueHint};
use life_application::ports::Destination;
use life_application::run::{Goal, Run, RunError, RunRequest};
use life_domain::Document;
use life_engine::Simulation;
use life_infrastructure::partial_files::PartialFiles;
use life_infrastructure::sleeper::ThreadSleeper;
use num_bigint::BigUint;

use crate::arguments::{JsonFlag, OutputFlags, PATTERN_HELP, SimulationFlags, count};
use crate::failure::Failure;
use crate::output::Style;
use crate::output::report::{Gathered, Printer};
use crate::wiring::{Wiring, warn};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("goal").required(true))]
#[command(override_usage = "life run [OPTIONS] <PATTERN> (-g <N> | --until <N>)")]
#[command(after_help = "\
Examples:
  life run acorn -g 5206
  life run gosper-glider-gun -g 1e12 -o gun.mc
  life run soup.rle --torus 512x512 -g 2^16 --every 1000 --json

Ctrl-C saves the generation reached, and prints the command that resumes the run.")]
pub struct RunArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// Advance this many generations, such as 1000, 1e12 or 2^40
    #[arg(short, value_name = "N", value_parser = count::count, group = "goal")]
    generations: Option<BigUint>,

    /// Advance to this generation, whichever one the file is at
    #[arg(long, value_name = "N", value_parser = count::count, group = "goal")]
    until: Option<BigUint>,

    /// Report at the start and every K generations, as well as at the end
    #[arg(long, value_name = "K", value_parser = count::positive)]
    every: Option<BigUint>,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    simulation: SimulationFlags,
}

impl RunArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.output.if_asked()?;
        let (opening, options) = self.simulation.request()?;
        let is_same_run =
            opening.read.rule.is_none() && opening.read.keeps_marks && opening.topology.is_none();
        let destination = output.as_ref().map(|output| &output.destination);
        let file = destination.and_then(Destination::path);
        let partials = PartialFiles::for_run(&wiring.files, &self.pattern, file, is_same_run);
        let Document { world, metadata, .. } = wiring.read(&self.pattern, &opening)?;
        let style = self.json.style();
        let mut printer = Printer {
            console: &wiring.console,
            clock: &ThreadSleeper::default(),
            style,
            rule: world.rule_text(),
            makes_way: destination == Some(&Destination::StandardOutput),
            gathered: Gathered::default(),
        };
        let after = Goal::After(self.generations.unwrap_or_default());
        let request = RunRequest {
            goal: self.until.map_or(after, Goal::Until),
            every: self.every,
            counts_states: style == Style::Json,
            output,
            metadata,
        };
        // The system takes the engine's memory back at exit, faster than it can be freed.
        let mut simulation = ManuallyDrop::new(Simulation::new(world, options));
        wiring.signals.catch();
        let finished = Run { save: wiring.save(), partials: &partials, monitor: wiring.monitor() }
            .run(&mut simulation, &request, &mut printer)
            .map_err(|error| match error {
                RunError::Output(error) => error.into(),
                RunError::Unfinished(run) => resume::explain(
                    &run,
                    &request,
                    options.engine,
                    &self.simulation.engine.resources,
                ),
                RunError::AlreadyPast { .. } => {
                    Failure::Failed(format!("{error}; use -g to count from where it is"))
                }
            })?;
        warn(&finished.warnings);
        finished.unheard.map_or(Ok(()), |error| Err(error.into()))
    }
}
