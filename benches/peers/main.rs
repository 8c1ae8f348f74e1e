//! Runs `life` and its peers turn about, checks that their populations agree, and prints ratios
//! of whole-process time. Arguments choose the rows whose names contain them.
//!
//! Peers are looked for on `PATH`: `bgolly`, `gol_engines_cli`, `rlifesrc`, and a `python3` that has lifelib.
//! `QFIND` names qfind.
//! Only bgolly is required. `GOLLY_PATTERNS` names Golly's pattern folder, and `ROUNDS` how often
//! each command runs. `LIFE_RELEASE` names the program of an earlier release, and
//! `APGSEARCH` one or more builds of apgsearch, with colons between.

mod bench;
mod census;
mod contender;
mod dense;
mod golly;
mod plane;
mod python;
mod release;
mod rules;
mod search;
mod states;
mod steps;
mod sweep;
mod view;

use std::process::ExitCode;

use bench::Bench;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn run() -> Outcome {
    let bench = Bench::new()?;
    dense::run(&bench)?;
    rules::run(&bench)?;
    plane::run(&bench)?;
    steps::run(&bench)?;
    states::run(&bench)?;
    census::run(&bench)?;
    release::run(&bench)?;
    search::run(&bench)?;
    sweep::run(&bench)?;
    python::run(&bench)?;
    view::run(&bench)
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
