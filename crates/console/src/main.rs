//! What a plain `cargo run` starts, so that the first glider does not wait for the window's
//! dependencies. It is `life` in all but `life window`, for which it builds and runs the whole program.

use std::process::{Command, ExitCode};

use life_cli::Catalogue;

const CATALOGUE: Catalogue = Catalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));
const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../Cargo.toml");

fn main() -> ExitCode {
    if !life_cli::asks_for_window() {
        return life_cli::main(CATALOGUE, life_cli::no_window);
    }
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--manifest-path", WORKSPACE, "--profile", profile, "--bin", "life", "--"]);
    match cargo.args(std::env::args_os().skip(1)).status() {
        Ok(status) => status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1).into(),
        Err(error) => {
            eprintln!("error: cannot start cargo to build the window: {error}");
            ExitCode::FAILURE
        }
    }
}
