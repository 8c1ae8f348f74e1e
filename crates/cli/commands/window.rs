//! `life window`.

use life_editor::Editor;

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
            show(editor).map_err(|cause| {
                Failure::Failed(format!("{cause}; `life play` does the same in a terminal"))
            })
        })
    }
}

#[cfg(feature = "window")]
fn show(editor: &mut Editor) -> Result<(), life_window::NoWindow> {
    life_window::show(editor)
}

#[cfg(not(feature = "window"))]
fn show(_: &mut Editor) -> Result<(), &'static str> {
    Err("this `life` was built without the window: install it again without --no-default-features")
}
