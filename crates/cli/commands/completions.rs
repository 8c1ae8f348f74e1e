//! `life completions`.

use clap_complete::Shell;
use life_application::ports::Console;

use crate::failure::Failure;
use crate::interface::interface;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(life completions bash)
  life completions fish > ~/.config/fish/completions/life.fish")]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface(), "life", &mut script);
        Ok(wiring.console.print(&String::from_utf8_lossy(&script))?)
    }
}
