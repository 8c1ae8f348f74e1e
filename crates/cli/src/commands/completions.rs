//! `life completions`.

use clap_complete::Shell;
use life_application::ports::Console;

use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(life completions bash)
  life completions fish > ~/.config/fish/completions/life.fish")]
pub struct CompletionsArguments {
    /// The shell to complete in
    shell: Shell,
}

impl CompletionsArguments {
    pub fn execute(self, wiring: &Wiring, mut interface: clap::Command) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface, "life", &mut script);
        Ok(wiring.console.print(&String::from_utf8_lossy(&script))?)
    }
}
