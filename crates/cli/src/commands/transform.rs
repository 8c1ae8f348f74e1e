//! `life transform`.

use std::ffi::OsString;

use clap::ValueHint;
use life_application::transform::{Transformation, rewound};
use life_construction::RewindError;
use life_domain::{Axis, Bounds, Position};
use num_bigint::BigUint;

use crate::arguments::{MemoryFlag, OutputFlags, PATTERN_HELP, SourceFlags, count, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life transform glider --rotate 90 --move 20,-3
  life transform big.mc --crop -50,-50,100x100 -o middle.rle
  life transform salvo.rle --rewind 100

The steps are taken in the order crop, flip, rotate, move, rewind. Flipping and rotating keep the
top-left corner of the pattern where it is.")]
pub struct TransformArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// Keep only the cells in this rectangle
    #[arg(long, value_name = "X,Y,WxH", value_parser = values::rectangle, allow_hyphen_values = true)]
    crop: Option<Bounds>,

    /// Swap left and right (x), or top and bottom (y)
    #[arg(long, value_name = "AXIS", value_parser = values::one_of([("x", Axis::X), ("y", Axis::Y)]))]
    flip: Option<Axis>,

    /// Turn clockwise: by a multiple of 90 on squares, or of 60 on hexagons and triangles
    #[arg(long, value_name = "DEGREES", value_parser = degrees)]
    rotate: Option<i64>,

    /// Move rightwards and downwards
    #[arg(long = "move", value_name = "DX,DY", value_parser = values::position, allow_hyphen_values = true)]
    shift: Option<Position>,

    /// Take each ship and oscillator this many generations back
    #[arg(long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    rewind: Option<BigUint>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    memory: MemoryFlag,
}

fn degrees(text: &str) -> Result<i64, &'static str> {
    let degrees = text.parse().ok().filter(|degrees| degrees % 90 == 0 || degrees % 60 == 0);
    degrees.ok_or("write a multiple of 90, or of 60 for hexagons and triangles")
}

impl TransformArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.output.or_standard_output()?;
        let options = self.memory.options()?;
        let request = self.source.request(options.max_memory)?;
        wiring.save().check(&output)?;
        let document = wiring.read(&self.pattern, &request)?;
        let Self { crop, flip, rotate: degrees, shift, .. } = self;
        let transformed = Transformation { crop, flip, degrees, shift }.apply(&document);
        let mut document = transformed.map_err(Failure::failed)?;
        if let Some(generations) = &self.rewind {
            document =
                rewound(&document, generations, options, wiring.monitor()).map_err(|error| {
                    match error {
                        RewindError::Halt(halt) => halt.into(),
                        error => Failure::Failed(format!("the pattern cannot be rewound: {error}")),
                    }
                })?;
        }
        wiring.write(&document, &output, &options)
    }
}
