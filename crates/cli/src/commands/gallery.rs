//! `life gallery`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueHint;
use life_application::gallery::{Curator, GalleryError, MAX_LIMIT, USUAL_LIMIT};
use life_application::open::Opened;
use life_application::ports::{
    Console, Output, PictureFormat, PictureOutput, PictureWriter, Source,
};
use life_domain::picture::Theme;
use life_formats::OutputFormat;
use life_storage::Encoding;

use crate::arguments::{ResourceFlags, SourceFlags, count, destination, values};
use crate::failure::Failure;
use crate::wiring::{Wiring, remarked, warn};

#[derive(clap::Args)]
#[command(mut_arg("index", |index| index.hide(true)))]
#[command(after_help = "\
Examples:
  life gallery census.tsv -o finds.png
  life gallery census.tsv --limit 30 -o finds.rle
  life search 5x5 --period 1 --all | life gallery - -o still-lifes.svg")]
pub struct GalleryArguments {
    /// A census, a file of many patterns, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: OsString,

    /// Write the gallery to this file, or to standard output for -
    #[arg(short, value_name = "FILE", required_unless_present = "to")]
    output: Option<PathBuf>,

    /// The format to write [default: by FILE's extension, else png]
    #[arg(long, value_name = "FORMAT", value_parser = values::one_of(FORMATS))]
    to: Option<Format>,

    /// The most objects to show [default: 120]
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_LIMIT>)]
    limit: Option<u64>,

    /// The background of a picture
    #[arg(long, default_value = "dark", value_parser = values::one_of(Theme::NAMED))]
    theme: Theme,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    resources: ResourceFlags,
}

#[derive(Clone, Copy)]
enum Format {
    Picture(PictureFormat),
    Rle,
}

const FORMATS: [(&str, Format); 3] = [
    ("png", Format::Picture(PictureFormat::Png)),
    ("svg", Format::Picture(PictureFormat::Svg)),
    ("rle", Format::Rle),
];

enum Target {
    Picture(PictureOutput),
    Pattern(Output),
}

impl GalleryArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let (target, options) = (self.target()?, self.resources.options()?);
        let request = self.source.request(options.max_memory)?;
        match &target {
            Target::Picture(output) => PictureWriter::check(&wiring.files, output)?,
            Target::Pattern(output) => wiring.save().check(output).map(drop)?,
        }
        let limit = self.limit.and_then(|it| it.try_into().ok()).unwrap_or(USUAL_LIMIT);
        let monitor = wiring.monitor();
        let curator = Curator { limit, options, observer: &monitor };
        let opened = wiring.open().open_collection(&wiring.files, &self.file, &request)?;
        let name = Source::named(&self.file).to_string();
        let gallery = monitor.during("objects", 0u8.into()..0u8.into(), || match opened {
            Opened::Census(census) => curator.census(&census),
            Opened::Patterns(all) => curator.patterns(all.map(|it| Ok(remarked(&name, it?)))),
        })?;
        match target {
            Target::Picture(output) => wiring.files.sheet(&gallery.sheet(self.theme), &output)?,
            Target::Pattern(output) => {
                let (mut document, warning) = gallery.document(options, &monitor)?;
                document.metadata.part_of = std::fs::canonicalize(&self.file).ok();
                warn(warning.as_slice());
                wiring.write(&document, &output, &options)?;
            }
        }
        if gallery.has_more {
            wiring.console.tell(&format!("only {limit} objects are shown; --limit N shows more\n"));
        }
        Ok(())
    }

    fn target(&self) -> Result<Target, Failure> {
        let destination = destination(self.output.as_deref().unwrap_or("-".as_ref()));
        let pattern = |format| Target::Pattern(Output { destination: destination.clone(), format });
        let format = match self.to {
            Some(Format::Rle) => return Ok(pattern(Some(OutputFormat::Rle))),
            Some(Format::Picture(format)) => Some(format),
            None => None,
        };
        match PictureOutput::new(destination.clone(), format) {
            Ok(output) => Ok(Target::Picture(output)),
            Err(_) if Encoding::of(destination.path(), None).is_ok() => Ok(pattern(None)),
            Err(_) => Err(Failure::Usage(format!(
                "invalid FILE: the extension of '{destination}' names no format; use .png, .svg or .rle"
            ))),
        }
    }
}

impl From<GalleryError> for Failure {
    fn from(error: GalleryError) -> Self {
        match error {
            GalleryError::Open(error) => error.into(),
            GalleryError::Halt(halt) => halt.into(),
            error => Self::failed(error),
        }
    }
}
