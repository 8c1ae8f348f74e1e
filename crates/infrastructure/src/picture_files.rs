//! Pictures in files, pipes and devices.

use life_application::ports::{
    Destination, OutputError, PictureFormat, PictureOutput, PictureWriter, Reel,
};
use life_domain::Size;
use life_domain::picture::{Chart, Scene};
use life_pictures::{Drawing, Film};

use crate::outputs::{Draft, Outputs, failure};

/// The file system and standard output, as a place for pictures.
#[derive(Clone)]
pub struct PictureFiles(pub Outputs);

impl PictureFiles {
    fn begin(
        &self,
        destination: &Destination,
        format: PictureFormat,
    ) -> Result<Draft, OutputError> {
        let draft = self.0.begin(destination)?;
        if draft.is_terminal() && format != PictureFormat::Svg {
            return Err(OutputError::Failed(
                "a picture cannot be written to a terminal; name a file with -o".into(),
            ));
        }
        Ok(draft)
    }

    fn write(
        &self,
        drawing: &Drawing,
        size: Size,
        output: &PictureOutput,
    ) -> Result<(), OutputError> {
        let mut draft = self.begin(&output.destination, output.format)?;
        let written = match output.format {
            PictureFormat::Png => drawing.write_png(&mut draft),
            PictureFormat::Svg => drawing.write_svg(&mut draft),
            PictureFormat::Gif => Film::new(&mut draft, size, 1.0).and_then(|mut film| {
                film.add(drawing)?;
                film.finish().map(drop)
            }),
        };
        written.map_err(|error| failure(&output.destination, &error))?;
        draft.commit()
    }
}

impl PictureWriter for PictureFiles {
    fn check(&self, output: &PictureOutput) -> Result<(), OutputError> {
        self.0.check(&output.destination).map(drop)
    }

    fn scene(&self, scene: &Scene, output: &PictureOutput) -> Result<(), OutputError> {
        self.write(&scene.into(), scene.size, output)
    }

    fn chart(&self, chart: &Chart, output: &PictureOutput) -> Result<(), OutputError> {
        self.write(&chart.into(), chart.size, output)
    }

    fn film(
        &self,
        size: Size,
        frames_a_second: f64,
        destination: &Destination,
    ) -> Result<Box<dyn Reel>, OutputError> {
        let film = Film::new(self.begin(destination, PictureFormat::Gif)?, size, frames_a_second);
        let film = film.map_err(|error| failure(destination, &error))?;
        Ok(Box::new(GifReel { film, destination: destination.clone() }))
    }
}

struct GifReel {
    film: Film<Draft>,
    destination: Destination,
}

impl Reel for GifReel {
    fn add(&mut self, scene: &Scene) -> Result<(), OutputError> {
        self.film.add(&scene.into()).map_err(|error| failure(&self.destination, &error))
    }

    fn finish(self: Box<Self>) -> Result<(), OutputError> {
        self.film.finish().map_err(|error| failure(&self.destination, &error))?.commit()
    }
}
