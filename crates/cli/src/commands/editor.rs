//! The arguments of the two interactive commands, and the life of the editor behind them.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueHint;
use life_application::ports::{Console, Output};
use life_domain::Document;
use life_domain::printable::inline;
use life_editor::{Editor, Opening};
use life_storage::Encoding;

use crate::arguments::{PATTERN_HELP, SimulationFlags, destination};
use crate::failure::Failure;
use crate::shell::quoted;
use crate::wiring::Wiring;

#[derive(clap::Args)]
pub struct EditorArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,

    /// The file that Save writes, in the format of its extension
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    simulation: SimulationFlags,
}

impl EditorArguments {
    /// The pattern, read, and the output, checked.
    pub fn opening(&self, wiring: &Wiring) -> Result<Opening, Failure> {
        let output = self.output()?;
        let (request, options) = self.simulation.request()?;
        if let Some(output) = &output {
            wiring.save().check(output)?;
        }
        let document = if let Some(pattern) = &self.pattern {
            wiring.read(pattern, &request)?
        } else {
            request.apply(Document::default()).map_err(Failure::failed)?
        };
        let name = self.pattern.as_ref().filter(|pattern| *pattern != "-").map(inline);
        Ok(Opening { document, name, output, options, ..Opening::default() })
    }

    fn output(&self) -> Result<Option<Output>, Failure> {
        let Some(file) = &self.output else { return Ok(None) };
        let output = Output { destination: destination(file), format: None };
        let checked = match output.destination.path() {
            Some(path) => Encoding::of(Some(path), None).map_err(|error| error.to_string()),
            None => Err("Save may be used many times, so it needs a file, not -".into()),
        };
        checked.map_err(|cure| Failure::Usage(format!("invalid FILE: {cure}")))?;
        Ok(Some(output))
    }
}

/// Hands an editor to the front end of a command, and rescues the edits if that is cut short.
pub fn edit(
    command: &str,
    opening: Opening,
    wiring: &Wiring,
    front_end: impl FnOnce(&mut Editor) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut editor = Editor::new(wiring.editor_ports(), opening);
    let waker = editor.waker();
    wiring.signals.notify(move || waker.wake());
    let shown = front_end(&mut editor);
    if let Some(path) = editor.close()? {
        let path = quoted(path.as_os_str());
        wiring.console.tell(&format!(
            "your unsaved edits are in {path}; to go on with them:\n  life {command} {path}\n"
        ));
    }
    shown
}
