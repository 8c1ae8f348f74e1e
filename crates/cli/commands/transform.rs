//! `life transform`.

use std::ffi::OsString;

use clap::ValueHint;
use life_domain::transform::Transform;
use life_domain::{Axis, Bounds, Position, Unobserved};

use crate::arguments::{OutputFlags, PATTERN_HELP, ResourceFlags, SourceFlags, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life transform glider --rotate 90 --move 20,-3
  life transform big.mc --crop -50,-50,100x100 -o middle.rle

The steps are taken in the order crop, flip, rotate, move. Flipping and rotating keep the top-left
corner of the pattern where it is.")]
pub struct TransformArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// Keep only the cells in this rectangle
    #[arg(long, value_name = "X,Y,WxH", value_parser = values::rectangle, allow_hyphen_values = true)]
    crop: Option<Bounds>,

    /// Swap left and right (x), or top and bottom (y)
    #[arg(long, value_name = "AXIS", value_parser = values::one_of([("x", Axis::X), ("y", Axis::Y)]))]
    flip: Option<Axis>,

    /// Turn clockwise
    #[arg(long, value_name = "DEGREES", value_parser = values::one_of([("90", 1u8), ("180", 2), ("270", 3)]))]
    rotate: Option<u8>,

    /// Move rightwards and downwards
    #[arg(long = "move", value_name = "DX,DY", value_parser = values::position, allow_hyphen_values = true)]
    shift: Option<Position>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    source: SourceFlags,
}

impl TransformArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.output.or_standard_output()?;
        let options = ResourceFlags::default().options()?;
        let request = self.source.request(options.max_memory)?;
        wiring.save().check(&output)?;
        let document = wiring.open().open(&self.pattern, &request)?;
        let steps = [
            self.crop.map(Transform::Crop),
            self.flip.map(Transform::Flip),
            self.rotate.map(Transform::Rotate),
            self.shift.map(Transform::Move),
        ];
        let steps: Vec<_> = steps.into_iter().flatten().collect();
        let world = document.world.transformed(&steps).map_err(Failure::failed)?;
        Ok(wiring.save().save(&document.with_world(world), &output, &options, &Unobserved)?)
    }
}
