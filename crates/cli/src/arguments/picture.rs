//! The flags of the commands that make a picture.

use std::path::PathBuf;

use life_application::ports::{PictureFormat, PictureOutput};
use life_domain::Size;
use life_domain::picture::MAX_PICTURE_SIDE;

use super::output::destination;
use super::values;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct PictureFlags {
    /// Write the picture to this file, or to standard output for -
    #[arg(short, value_name = "FILE", required_unless_present = "to")]
    output: Option<PathBuf>,

    /// The format to write [default: by FILE's extension, else png]
    #[arg(long, value_name = "FORMAT", value_parser = values::one_of(PictureFormat::NAMED))]
    to: Option<PictureFormat>,

    /// The picture's size in pixels, such as 800x450
    #[arg(long, value_name = "WxH", value_parser = pixels, allow_hyphen_values = true)]
    pub size: Option<Size>,
}

impl PictureFlags {
    pub fn output(&self) -> Result<PictureOutput, Failure> {
        PictureOutput::new(destination(self.output.as_deref().unwrap_or("-".as_ref())), self.to)
            .map_err(|cure| Failure::Usage(format!("invalid FILE: {cure}")))
    }
}

fn pixels(text: &str) -> Result<Size, String> {
    let size = values::size(text)?;
    let fits = size.columns().max(size.rows()) <= MAX_PICTURE_SIDE;
    fits.then_some(size).ok_or(format!("a picture has at most {MAX_PICTURE_SIDE} pixels a side"))
}
