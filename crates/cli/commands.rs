//! A module a command: its arguments, and the call to its use case.

mod census;
mod completions;
mod convert;
mod editor;
mod identify;
mod man;
mod merge;
mod patterns;
mod play;
mod plot;
mod render;
mod run;
mod soup;
mod watch;
mod window;

pub use watch::Watch;

use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Draw, run and explore in a window on the desktop
    Window(window::Window),
    /// Draw, run and explore in the terminal
    Play(play::Play),
    /// Run a pattern to any generation, and report on it or save it
    Run(run::Run),
    /// Write a pattern in another format
    Convert(convert::Convert),
    /// Make a rectangle of random cells, or the soup of a Catagolue seed
    Soup(soup::Soup),
    /// List the built-in patterns
    Patterns(patterns::Patterns),
    /// Make a PNG or SVG of a generation, or a GIF of many
    Render(render::Render),
    /// Chart the population over time
    Plot(plot::Plot),
    /// Say what patterns are: their period and speed, or their lifespan and what they leave
    Identify(identify::Identify),
    /// Run random soups, and count the objects that they leave
    Census(census::Census),
    /// Add up censuses of different soups
    Merge(merge::Merge),
    /// Print the script that completes this program's arguments in a shell
    Completions(completions::Completions),
    /// Print the manual page
    Man(man::Man),
}

impl Command {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        match self {
            Self::Window(window) => window.execute(wiring),
            Self::Play(play) => play.execute(wiring),
            Self::Run(run) => run.execute(wiring),
            Self::Convert(convert) => convert.execute(wiring),
            Self::Soup(soup) => soup.execute(wiring),
            Self::Patterns(patterns) => patterns.execute(wiring),
            Self::Render(render) => render.execute(wiring),
            Self::Plot(plot) => plot.execute(wiring),
            Self::Identify(identify) => identify.execute(wiring),
            Self::Census(census) => census.execute(wiring),
            Self::Merge(merge) => merge.execute(wiring),
            Self::Completions(completions) => completions.execute(wiring),
            Self::Man(_) => man::execute(wiring),
        }
    }
}
