//! `life play`.

use life_infrastructure::signals::Signals;
use life_terminal::Ending;

use super::editor::{EditorArguments, edit};
use crate::failure::Failure;
use crate::wiring::Wiring;

const NO_TERMINAL: &str = "\
`life play` needs a terminal. The five-argument form also writes to a pipe or a file:
  life glider 30 60 1000 0.1    life PATTERN ROWS COLUMNS GENERATIONS DELAY";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life play acorn
  life play --torus 80x40 -o drawing.rle

Enter runs and pauses, h lists the keys, and q quits.")]
pub struct PlayArguments {
    #[command(flatten)]
    editor: EditorArguments,
}

impl PlayArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let opening = self.editor.opening(wiring)?;
        if !life_terminal::is_available() {
            return Err(Failure::failed(NO_TERMINAL));
        }
        edit("play", opening, wiring, |editor| {
            let ending = life_terminal::play(editor, Signals::suspend)
                .map_err(|error| Failure::Failed(format!("cannot use the terminal: {error}")))?;
            if ending == Ending::Interrupted {
                wiring.signals.interrupt();
            }
            Ok(())
        })
    }
}
