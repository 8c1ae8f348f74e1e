//! The flags that say where results go, and in what form.

use std::path::{Path, PathBuf};

use life_application::ports::{Destination, Output};
use life_formats::OutputFormat;
use life_storage::Encoding;

use super::values;
use crate::failure::Failure;
use crate::output::Style;

/// The destination that a FILE argument names.
pub fn destination(file: &Path) -> Destination {
    match file.to_str() {
        Some("-" | "/dev/stdout" | "/dev/fd/1") => Destination::StandardOutput,
        _ => Destination::Path(file.into()),
    }
}

/// For commands that may write a pattern.
#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write the pattern to this file, or to standard output for -
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatFlag,
}

impl OutputFlags {
    /// The output, if either flag asks for one.
    pub fn if_asked(&self) -> Result<Option<Output>, Failure> {
        let asked = self.output.is_some() || self.format.to.is_some();
        asked.then(|| self.or_standard_output()).transpose()
    }

    pub fn or_standard_output(&self) -> Result<Output, Failure> {
        self.format.output(self.output.as_deref().unwrap_or(Path::new("-")))
    }
}

#[derive(clap::Args)]
pub struct FormatFlag {
    /// The format to write [default: by FILE's extension, else rle]
    #[arg(long, value_name = "FORMAT", value_parser = values::one_of(
        OutputFormat::ALL.map(|format| (format.name(), format))
    ))]
    to: Option<OutputFormat>,
}

impl FormatFlag {
    pub fn output(&self, file: &Path) -> Result<Output, Failure> {
        let output = Output { destination: destination(file), format: self.to };
        Encoding::of(output.destination.path(), output.format).map_err(|cure| {
            Failure::Usage(format!("invalid FILE: {cure}, or name a format with --to"))
        })?;
        Ok(output)
    }
}

#[derive(clap::Args)]
pub struct JsonFlag {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl JsonFlag {
    pub fn style(&self) -> Style {
        if self.json { Style::Json } else { Style::Words }
    }
}
