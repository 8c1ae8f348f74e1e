//! `life plot`.

use std::ffi::OsString;

use clap::ValueHint;
use life_application::plot::{Plot, PlotRequest};
use num_bigint::BigUint;

use crate::arguments::{PATTERN_HELP, PictureFlags, SimulationFlags, count};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.default_value("800x450")))]
#[command(after_help = "\
Examples:
  life plot acorn -g 6000 -o acorn.png
  life plot gosper-glider-gun -g 1e9 --log -o gun.svg")]
pub struct PlotArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// Plot this many generations
    #[arg(short, value_name = "N", value_parser = count::count)]
    generations: BigUint,

    #[command(flatten)]
    picture: PictureFlags,

    /// Take a point every K generations [default: for at most 2000 steps]
    #[arg(long, value_name = "K", value_parser = count::positive)]
    every: Option<BigUint>,

    /// Put the population on a logarithmic axis
    #[arg(long)]
    log: bool,

    #[command(flatten)]
    simulation: SimulationFlags,
}

impl PlotArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.picture.output()?;
        let (open, options) = self.simulation.request()?;
        let document = wiring.read(&self.pattern, &open)?;
        let size = self.picture.size.expect("the size has a default");
        let request = PlotRequest {
            generations: self.generations,
            every: self.every,
            size,
            logarithmic: self.log,
            output,
        };
        Ok(Plot { pictures: &wiring.files, sampler: wiring.sampler(options) }
            .plot(document, &request)?)
    }
}
