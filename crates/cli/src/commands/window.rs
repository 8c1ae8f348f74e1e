//! `life window`.

use super::editor::{EditorArguments, edit};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life window
  life window gosper-glider-gun
  life window --torus 200x120 -o drawing.rle")]
pub struct WindowArguments {
    #[command(flatten)]
    editor: EditorArguments,
}

impl WindowArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        edit("window", self.editor.opening(wiring)?, wiring, |editor| {
            (wiring.show_window)(editor).map_err(|cause| {
                Failure::Failed(format!("{cause}; `life play` does the same in a terminal"))
            })
        })
    }
}
