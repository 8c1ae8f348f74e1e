//! A module a command: its arguments, and the call to its use case.

mod census;
mod combine;
mod completions;
mod construct;
mod convert;
mod editor;
mod gallery;
mod identify;
mod man;
mod merge;
mod objects;
mod patterns;
mod play;
mod plot;
mod predecessor;
mod render;
mod run;
mod search;
mod ships;
mod soup;
mod transform;
mod watch;
mod window;

pub use watch::WatchArguments;

use crate::failure::Failure;
use crate::wiring::Wiring;

/// The commands by task, as the help lists them.
pub const TASKS: [(&str, &[&str]); 7] = [
    ("Draw and explore", &["window", "play", "patterns"]),
    ("Run and examine", &["run", "identify", "objects"]),
    ("Make pictures", &["render", "plot", "gallery"]),
    ("Make and change", &["soup", "convert", "transform", "combine"]),
    ("Find new patterns", &["ships", "search", "predecessor", "census", "merge"]),
    ("Build with objects", &["collide", "synthesize", "catalyze"]),
    ("Set up a shell", &["completions", "man"]),
];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Draw, run and explore in a window on the desktop
    Window(window::WindowArguments),
    /// Draw, run and explore in the terminal
    Play(play::PlayArguments),
    /// Run a pattern to any generation, and report on it or save it
    Run(run::RunArguments),
    /// Say what patterns are: their period and speed, or their lifespan and what they leave
    Identify(identify::IdentifyArguments),
    /// Make a PNG or SVG of a generation, or a GIF of many
    Render(render::RenderArguments),
    /// List the built-in patterns
    Patterns(patterns::PatternsArguments),
    /// Write a pattern in another format
    Convert(convert::ConvertArguments),
    /// Crop, mirror, turn or move a pattern
    Transform(transform::TransformArguments),
    /// Join patterns, or keep the cells in which they agree or differ
    Combine(combine::CombineArguments),
    /// Make a rectangle of random cells, or the soup of a Catagolue seed
    Soup(soup::SoupArguments),
    /// Chart the population over time
    Plot(plot::PlotArguments),
    /// Lay out a census or a stream of patterns as one labelled picture, or one RLE
    Gallery(gallery::GalleryArguments),
    /// List the objects in a pattern, each with its place
    Objects(objects::ObjectsArguments),
    /// List every way in which ships, still lifes and oscillators can meet
    Collide(construct::CollideArguments),
    /// Find the fewest gliders, or other ships, that make a pattern
    Synthesize(construct::SynthesizeArguments),
    /// Place still lifes or oscillators that change a reaction and survive it
    Catalyze(construct::CatalyzeArguments),
    /// Run random soups, and count the objects that they leave
    Census(census::CensusArguments),
    /// Add up censuses of different soups
    Merge(merge::MergeArguments),
    /// Run backwards: find a pattern that becomes this one, or prove that none does
    Predecessor(predecessor::PredecessorArguments),
    /// Find still lifes, oscillators and spaceships that fit a box
    Search(search::SearchArguments),
    /// Find spaceships of a given speed, and of any length
    Ships(ships::ShipsArguments),
    /// Print the script that completes this program's arguments in a shell
    Completions(completions::CompletionsArguments),
    /// Print the manual page
    Man(man::ManArguments),
}

impl Command {
    /// `interface` builds the whole command line, for the commands that describe it.
    pub fn execute(self, wiring: &Wiring, interface: fn() -> clap::Command) -> Result<(), Failure> {
        match self {
            Self::Window(window) => window.execute(wiring),
            Self::Play(play) => play.execute(wiring),
            Self::Run(run) => run.execute(wiring),
            Self::Convert(convert) => convert.execute(wiring),
            Self::Transform(transform) => transform.execute(wiring),
            Self::Combine(combine) => combine.execute(wiring),
            Self::Soup(soup) => soup.execute(wiring),
            Self::Patterns(patterns) => patterns.execute(wiring),
            Self::Render(render) => render.execute(wiring),
            Self::Plot(plot) => plot.execute(wiring),
            Self::Gallery(gallery) => gallery.execute(wiring),
            Self::Identify(identify) => identify.execute(wiring),
            Self::Objects(objects) => objects.execute(wiring),
            Self::Collide(collide) => collide.execute(wiring),
            Self::Synthesize(synthesize) => synthesize.execute(wiring),
            Self::Catalyze(catalyze) => catalyze.execute(wiring),
            Self::Census(census) => census.execute(wiring),
            Self::Merge(merge) => merge.execute(wiring),
            Self::Predecessor(predecessor) => predecessor.execute(wiring),
            Self::Search(search) => search.execute(wiring),
            Self::Ships(ships) => ships.execute(wiring),
            Self::Completions(completions) => completions.execute(wiring, interface()),
            Self::Man(_) => man::execute(wiring, interface()),
        }
    }
}
