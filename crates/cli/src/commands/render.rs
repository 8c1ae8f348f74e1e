//! `life render`.

use std::ffi::OsString;

use clap::ValueHint;
use life_application::ports::PictureFormat;
use life_application::render::{Camera, Focus, Look, Render, RenderRequest, USUAL_RATE};
use life_domain::Bounds;
use life_domain::picture::{MAX_PICTURE_SIDE, Theme};
use num_bigint::BigUint;

use crate::arguments::{PATTERN_HELP, PictureFlags, SimulationFlags, count, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

const FASTEST_GIF: f64 = 50.0;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life render gosper-glider-gun -g 1e12 -o gun.png
  life render pulsar --grid -o pulsar.svg
  life render acorn -g 5206 --core --theme light -o acorn.png
  life render copperhead --loop --fps 10 -o copperhead.gif")]
pub struct RenderArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// Show the pattern this many generations on; a GIF shows the way there [default: 0, or 120 for a GIF]
    #[arg(short, value_name = "N", value_parser = count::count)]
    generations: Option<BigUint>,

    #[command(flatten)]
    picture: PictureFlags,

    /// Show just this rectangle
    #[arg(long, value_name = "X,Y,WxH", value_parser = values::rectangle, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["core", "follow"])]
    view: Option<Bounds>,

    /// Frame the pattern without the spaceships that are leaving it
    #[arg(long)]
    core: bool,

    #[command(flatten)]
    look: LookFlags,

    /// Take a frame every K generations [default: for at most 240 steps]
    #[arg(long, value_name = "K", value_parser = count::positive, help_heading = "GIF")]
    every: Option<BigUint>,

    /// Frames a second [default: 15]
    #[arg(long, value_name = "F", value_parser = rate, help_heading = "GIF")]
    fps: Option<f64>,

    /// Keep the pattern in the middle as it moves
    #[arg(long, help_heading = "GIF")]
    follow: bool,

    /// Show exactly one period, from generation N on, so that the GIF has no seam
    #[arg(long = "loop", help_heading = "GIF")]
    looped: bool,

    #[command(flatten)]
    simulation: SimulationFlags,
}

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
struct LookFlags {
    /// The side of a cell [default: as large as fits]
    #[arg(long, value_name = "PIXELS", value_parser = count::up_to::<{ MAX_PICTURE_SIDE as u64 }>)]
    cell: Option<u64>,

    /// Draw lines between the cells, where they are large enough
    #[arg(long)]
    grid: bool,

    /// The background
    #[arg(long, default_value = "dark", value_parser = values::one_of(Theme::NAMED))]
    theme: Theme,

    /// Leave out the line under a pattern whose cells are smaller than pixels
    #[arg(long)]
    no_caption: bool,

    /// Write the generation under the cells
    #[arg(long)]
    show_generation: bool,

    /// Draw hexagons and triangles as the squares that files hold
    #[arg(long)]
    squares: bool,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|rate| (0.01..=1000.0).contains(rate));
    rate.ok_or("write a number from 0.01 to 1000, such as 15")
}

impl RenderArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.picture.output()?;
        let for_films = [
            ("--every", self.every.is_some()),
            ("--fps", self.fps.is_some()),
            ("--follow", self.follow),
            ("--loop", self.looped),
        ];
        if let Some((flag, _)) =
            for_films.iter().find(|(_, given)| *given && output.format != PictureFormat::Gif)
        {
            return Err(Failure::Usage(format!(
                "{flag} is for a GIF; leave it out, or write a .gif file"
            )));
        }
        let frames_a_second = self.fps.unwrap_or(USUAL_RATE);
        if frames_a_second > FASTEST_GIF {
            life_infrastructure::logger::warn(&format!(
                "a GIF shows at most {FASTEST_GIF} frames a second"
            ));
        }
        let (open, options) = self.simulation.request()?;
        let document = wiring.read(&self.pattern, &open)?;
        let LookFlags {
            cell,
            grid,
            theme,
            no_caption: hides_caption,
            show_generation: shows_generation,
            squares: has_only_squares,
        } = self.look;
        let (size, cell) = (self.picture.size, cell.and_then(|side| side.try_into().ok()));
        let request = RenderRequest {
            generations: self.generations,
            look: Look {
                size,
                cell,
                grid,
                theme,
                hides_caption,
                shows_generation,
                has_only_squares,
                title: None,
            },
            focus: match self.view {
                Some(view) => Focus::View(view),
                None if self.core => Focus::Core,
                None => Focus::Everything,
            },
            output,
            every: self.every,
            frames_a_second,
            camera: match (self.looped, self.follow) {
                (true, _) => Camera::Looping,
                (_, true) => Camera::Following,
                _ => Camera::Fixed,
            },
        };
        Ok(Render { pictures: &wiring.files, sampler: wiring.sampler(options) }
            .render(document, &request)?)
    }
}
