//! The `life` program: the command line, with the window behind `life window`.

use std::process::ExitCode;

use life_cli::Catalogue;

/// The files in `patterns/`, as listed by the build script.
const CATALOGUE: Catalogue = Catalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));

#[cfg(feature = "window")]
fn main() -> ExitCode {
    life_cli::main(CATALOGUE, |editor| life_window::show(editor).map_err(|error| error.to_string()))
}

#[cfg(not(feature = "window"))]
fn main() -> ExitCode {
    life_cli::main(CATALOGUE, life_cli::no_window)
}
