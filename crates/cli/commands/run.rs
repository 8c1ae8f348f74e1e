//! `life run`.

mod resume;

use std::ffi::{OsStr, OsString};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, ValueHint};
use life_application::run::{self, Goal, PARTIAL_SUFFIX, RunError, RunRequest};
use life_application::save::Save;
use life_application::simulation::Simulation;
use life_domain::Document;
use life_infrastructure::partial_files::{PartialFiles, Resumed};
use num_bigint::BigUint;

use crate::arguments::{EngineFlags, JsonFlag, OutputFlags, PATTERN_HELP, SourceFlags, count};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("goal").required(true))]
#[command(override_usage = "life run [OPTIONS] <PATTERN> (-g <N> | --until <N>)")]
#[command(after_help = "\
Examples:
  life run acorn -g 5206
  life run gosper-glider-gun -g 1e12 -o gun.mc
  life run soup.rle --torus 512x512 -g 2^16 --every 1000 --json

Ctrl-C saves the generation reached, and prints the command that resumes the run.")]
pub struct Run {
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
    source: SourceFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

impl Run {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.output.if_asked()?;
        let options = self.engine.options()?;
        let opening = self.source.request(options.max_memory)?;
        let is_same_run = opening.read.rule.is_none() && opening.topology.is_none();
        let resumed =
            if is_same_run { Resumed::at(self.pattern.as_ref()) } else { Resumed::default() };
        let Document { world, metadata, .. } = wiring.open().open(&self.pattern, &opening)?;
        let after = Goal::After(self.generations.unwrap_or_default());
        let request = RunRequest {
            goal: self.until.map_or(after, Goal::Until),
            every: self.every,
            style: self.json.style(),
            output,
            metadata,
            name: short_name(&self.pattern),
        };
        // The system takes the engine's memory back at exit, faster than it can be freed.
        let mut simulation = ManuallyDrop::new(Simulation::new(world, options));
        let Wiring { console, progress, signals, files, logger, .. } = wiring;
        let store = PartialFiles { store: files, logger, result: request.output.as_ref(), resumed };
        signals.catch();
        run::Run { save: Save { store: &store, logger }, console, progress, cancellation: signals }
            .run(&mut simulation, &request)
            .map_err(|error| match error {
                RunError::Output(error) => error.into(),
                RunError::Unfinished(run) => {
                    resume::explain(&run, &request, options.engine, &self.engine.resources)
                }
                error @ RunError::AlreadyPast { .. } => Failure::failed(error),
            })
    }
}

/// The pattern's name without its folder or extension, and the same again for its partial file.
fn short_name(pattern: &OsStr) -> PathBuf {
    const MAX_CHARACTERS: usize = 50;
    let file = Path::new(pattern).file_name().unwrap_or(pattern).to_string_lossy();
    let stem = file.strip_suffix(PARTIAL_SUFFIX).or(file.rsplit_once('.').map(|(stem, _)| stem));
    match stem.unwrap_or(&file) {
        "" | "-" => "life".into(),
        stem => stem.chars().take(MAX_CHARACTERS).collect::<String>().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_without_an_output_is_named_after_its_pattern() {
        let names = ["acorn", "old/gun.v2.rle", "gun.v2.partial.mc", "-"];
        let expected = ["acorn", "gun.v2", "gun.v2", "life"];
        assert_eq!(names.map(|name| short_name(name.as_ref())), expected.map(PathBuf::from));
    }
}
