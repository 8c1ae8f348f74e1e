//! Pictures in files, pipes and devices.

use life_application::ports::{
    Destination, FilmWriter, OutputError, PictureFormat, PictureOutput, PictureWriter,
};
use life_domain::Size;
use life_domain::picture::{Chart, Scene, Sheet};
use life_pictures::{Drawing, Film};

use super::{Files, PendingOutput, check, failure};

impl Files {
    fn begin_picture(
        &self,
        destination: &Destination,
        format: PictureFormat,
    ) -> Result<PendingOutput, OutputError> {
        let pending = self.begin(destination)?;
        if pending.is_terminal() && format != PictureFormat::Svg {
            return Err(OutputError::PictureOnTerminal);
        }
        Ok(pending)
    }

    fn write_picture(&self, drawing: &Drawing, output: &PictureOutput) -> Result<(), OutputError> {
        let mut pending = self.begin_picture(&output.destination, output.format)?;
        let written = match output.format {
            PictureFormat::Png => drawing.write_png(&mut pending),
            PictureFormat::Svg => drawing.write_svg(&mut pending),
            PictureFormat::Gif => {
                Film::new(&mut pending, drawing.size(), 1.0).and_then(|mut film| {
                    film.add(drawing)?;
                    film.finish().map(drop)
                })
            }
        };
        written.map_err(|error| failure(&output.destination, &error))?;
        pending.commit()
    }
}

impl PictureWriter for Files {
    fn check(&self, output: &PictureOutput) -> Result<(), OutputError> {
        check(&output.destination).map(drop)
    }

    fn scene(&self, scene: &Scene, output: &PictureOutput) -> Result<(), OutputError> {
        self.write_picture(&scene.into(), output)
    }

    fn chart(&self, chart: &Chart, output: &PictureOutput) -> Result<(), OutputError> {
        self.write_picture(&chart.into(), output)
    }

    fn sheet(&self, sheet: &Sheet, output: &PictureOutput) -> Result<(), OutputError> {
        self.write_picture(&sheet.into(), output)
    }

    fn film(
        &self,
        size: Size,
        frames_a_second: f64,
        destination: &Destination,
    ) -> Result<Box<dyn FilmWriter>, OutputError> {
        let film =
            Film::new(self.begin_picture(destination, PictureFormat::Gif)?, size, frames_a_second);
        let film = film.map_err(|error| failure(destination, &error))?;
        Ok(Box::new(GifWriter { film, destination: destination.clone() }))
    }
}

struct GifWriter {
    film: Film<PendingOutput>,
    destination: Destination,
}

impl FilmWriter for GifWriter {
    fn add(&mut self, scene: &Scene) -> Result<(), OutputError> {
        self.film.add(&scene.into()).map_err(|error| failure(&self.destination, &error))
    }

    fn finish(self: Box<Self>) -> Result<(), OutputError> {
        self.film.finish().map_err(|error| failure(&self.destination, &error))?.commit()
    }
}
