//! Saved patterns and exported pictures, as bytes for the browser to download.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::Sender;

use life_application::ports::{
    Destination, FilmWriter, LoadError, Medium, Output, OutputError, PatternStore, PictureFormat,
    PictureOutput, PictureWriter, Source,
};
use life_domain::picture::{Chart, Scene, Sheet};
use life_domain::{Document, Pattern, Size};
use life_formats::gzip::{gzipped_if, names_gzip};
use life_formats::{OutputFormat, ReadOptions, Reading, Warning};
use life_pictures::{Drawing, Film};

/// A file is built in memory, of which a page has little.
const MAX_BYTES: usize = 256 << 20;

const TOO_LARGE: &str = "it is too large for a page; a .mc file is the smallest";

pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Downloads(pub Sender<Download>);

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > MAX_BYTES
            || self.bytes.try_reserve(bytes.len()).is_err()
        {
            return Err(io::Error::other(TOO_LARGE));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Downloads {
    fn send<T, E: Display>(
        &self,
        destination: &Destination,
        write: impl FnOnce(&mut Download) -> Result<T, E>,
    ) -> Result<T, OutputError> {
        let failed = |cause: &dyn Display| {
            OutputError::Failed(format!("cannot write {destination}: {cause}"))
        };
        let mut download =
            Download { name: name(destination).to_string_lossy().into(), bytes: Vec::new() };
        let written = write(&mut download).map_err(|cause| failed(&cause))?;
        self.0.send(download).map_err(|cause| failed(&cause))?;
        Ok(written)
    }
}

fn name(destination: &Destination) -> &Path {
    destination.path().unwrap_or(Path::new("pattern"))
}

fn format(output: &Output) -> Result<OutputFormat, OutputError> {
    let unknown = format!(
        "the extension of '{}' names no format; use .rle, .mc, .cells or .lif",
        output.destination
    );
    output
        .format
        .or(OutputFormat::from_path(name(&output.destination)))
        .ok_or(OutputError::Failed(unknown))
}

/// A guess, since finding out by writing would take seconds.
fn is_likely_to_fit(cells: &Pattern, format: OutputFormat) -> bool {
    let bytes = match (format, cells.bounds()) {
        (OutputFormat::Macrocell, _) | (_, None) => return true,
        (OutputFormat::Cells, Some(bounds)) => bounds.width * bounds.height / 2u8,
        (OutputFormat::Life106, _) => cells.population() * 12u8,
        _ => cells.population() * 2u8 + cells.live_blocks().saturating_mul(128),
    };
    bytes <= MAX_BYTES.into()
}

/// The editor asks for none of these.
fn only_on_the_command_line<T>(what: &str) -> Result<T, OutputError> {
    Err(OutputError::unsuitable(format!("only the command line writes {what}")))
}

impl PatternStore for Downloads {
    /// A file that is picked or dropped reaches the editor as bytes.
    fn load(&self, _: &Source, _: &ReadOptions) -> Result<Reading, LoadError> {
        Err(LoadError::System(std::io::ErrorKind::NotFound.into()))
    }

    fn check(&self, output: &Output) -> Result<Medium, OutputError> {
        format(output).map(|_| Medium::File)
    }

    fn save(&self, document: &Document, output: &Output) -> Result<Vec<Warning>, OutputError> {
        let (format, is_gzipped) = (format(output)?, names_gzip(name(&output.destination)));
        self.send(&output.destination, |out| {
            if !is_likely_to_fit(&document.world.pattern, format) {
                return Err(io::Error::other(TOO_LARGE).into());
            }
            gzipped_if(is_gzipped, out, |out| life_formats::write(document, format, out))
        })
    }

    fn save_apgcode(&self, _: &Document, _: &str, _: &Output) -> Result<Vec<Warning>, OutputError> {
        only_on_the_command_line("apgcodes")
    }
}

impl PictureWriter for Downloads {
    fn check(&self, _: &PictureOutput) -> Result<(), OutputError> {
        Ok(())
    }

    fn scene(&self, scene: &Scene, output: &PictureOutput) -> Result<(), OutputError> {
        let drawing = Drawing::from(scene);
        self.send(&output.destination, |out| match output.format {
            PictureFormat::Png => drawing.write_png(out),
            PictureFormat::Svg => drawing.write_svg(out),
            PictureFormat::Gif => {
                let mut film = Film::new(out, scene.size, 1.0)?;
                film.add(&drawing)?;
                film.finish().map(drop)
            }
        })
    }

    fn chart(&self, _: &Chart, _: &PictureOutput) -> Result<(), OutputError> {
        only_on_the_command_line("charts")
    }

    fn sheet(&self, _: &Sheet, _: &PictureOutput) -> Result<(), OutputError> {
        only_on_the_command_line("galleries")
    }

    fn film(
        &self,
        size: Size,
        frames_a_second: f64,
        destination: &Destination,
    ) -> Result<Box<dyn FilmWriter>, OutputError> {
        let download =
            Download { name: name(destination).to_string_lossy().into(), bytes: Vec::new() };
        let film = Film::new(download, size, frames_a_second).map_err(|it| unfilmed(&it))?;
        Ok(Box::new(FilmDownload(film, self.0.clone())))
    }
}

struct FilmDownload(Film<Download>, Sender<Download>);

impl FilmWriter for FilmDownload {
    fn add(&mut self, scene: &Scene) -> Result<(), OutputError> {
        self.0.add(&Drawing::from(scene)).map_err(|it| unfilmed(&it))
    }

    fn finish(self: Box<Self>) -> Result<(), OutputError> {
        self.1.send(self.0.finish().map_err(|it| unfilmed(&it))?).map_err(|it| unfilmed(&it))
    }
}

fn unfilmed(cause: &dyn Display) -> OutputError {
    OutputError::Failed(format!("cannot write the GIF: {cause}"))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use life_application::fixtures::size;
    use life_application::render::{Look, still};
    use life_domain::{Bounds, Position, World};

    use super::*;

    #[test]
    fn a_download_has_the_format_of_its_name() {
        let (sender, sent) = channel();
        let (downloads, world) = (Downloads(sender), World::of(Pattern::drawn("###")));
        let save = |name: &str| downloads.save(&Document::of(world.clone()), &Output::file(name));
        assert!(save("a.doc").unwrap_err().to_string().contains("names no format"));
        for (name, start) in [
            ("a.rle", &b"x = 3"[..]),
            ("a.mc.gz", b"\x1f\x8b"),
            ("a.png", b"\x89PNG"),
            ("a.gif", b"GIF"),
            ("a.svg", b"<"),
        ] {
            match PictureOutput::new(Destination::Path(name.into()), None) {
                Ok(picture) => still(&downloads, &world, &Look::default(), &picture).unwrap(),
                Err(_) => drop(save(name).unwrap()),
            }
            let download = sent.try_recv().unwrap();
            assert!(download.name == name && download.bytes.starts_with(start), "{name}");
        }
    }

    #[test]
    fn what_cannot_be_a_download_is_refused_and_nothing_is_sent() {
        let (sender, sent) = channel();
        let (downloads, output) = (Downloads(sender), Output::file("a.rle"));
        assert!(PatternStore::check(&downloads, &output).is_ok());
        assert!(PatternStore::check(&downloads, &Output::file("a.doc")).is_err());
        assert!(downloads.save_apgcode(&Document::default(), "xs4_33", &output).is_err());
        assert!(downloads.film(size(1 << 16, 9), 1.0, &output.destination).is_err());
        let vast = vec![0; MAX_BYTES + 1];
        let refusal = downloads.send(&output.destination, |out| out.write_all(&vast)).unwrap_err();
        assert!(refusal.to_string().starts_with("cannot write a.rle: it is too large for a page"));
        assert!(sent.try_recv().is_err());
    }

    /// Its RLE would be small, so only the guess can have refused it.
    #[test]
    fn a_vast_pattern_is_refused_unwritten_except_as_a_macrocell() {
        let (sender, _sent) = channel();
        let cells = Pattern::filled(&Bounds::new(Position::default(), 1u32 << 15, 1u32 << 15));
        let (downloads, document) = (Downloads(sender), Document::of(World::of(cells)));
        for name in ["a.rle", "a.lif", "a.cells"] {
            let refusal = downloads.save(&document, &Output::file(name)).unwrap_err();
            assert!(refusal.to_string().ends_with(TOO_LARGE), "{name}");
        }
        assert!(downloads.save(&document, &Output::file("a.mc")).is_ok());
    }
}
