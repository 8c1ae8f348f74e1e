//! `life man`: one page, with a section for each command.

use life_application::ports::Console;

use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  life man > life.1 && man ./life.1")]
pub struct ManArguments {}

pub fn execute(wiring: &Wiring, interface: clap::Command) -> Result<(), Failure> {
    let mut interface = interface.disable_help_subcommand(true).term_width(72);
    interface.build();
    let page = clap_mangen::Man::new(interface.clone());
    let mut roff = Vec::new();
    page.render_title(&mut roff)
        .and_then(|()| page.render_name_section(&mut roff))
        .and_then(|()| page.render_synopsis_section(&mut roff))
        .and_then(|()| page.render_options_section(&mut roff))
        .map_err(Failure::failed)?;
    let mut roff = String::from_utf8_lossy(&roff).into_owned();
    for command in interface.get_subcommands_mut() {
        let title = format!("LIFE {}", command.get_name().to_uppercase());
        roff += &section(&title, &command.render_help().to_string());
    }
    roff += &section(
        "EXAMPLES",
        &interface.get_after_help().map(ToString::to_string).unwrap_or_default(),
    );
    Ok(wiring.console.print(&roff)?)
}

/// A section whose text keeps its layout.
fn section(title: &str, text: &str) -> String {
    use clap_mangen::roff::{Roff, roman};
    Roff::new()
        .control("SH", [title])
        .control("nf", [])
        .text([roman(text)])
        .control("fi", [])
        .to_roff()
}
