//! The Python package beside lifelib and numpy, timed within one process by a script.

use std::path::Path;
use std::process::Command;

use crate::Outcome;
use crate::bench::Bench;

pub fn run(bench: &Bench) -> Outcome {
    if !bench.wants("python") {
        return Ok(());
    }
    let found = Command::new("python3").args(["-c", "import game_of_life"]).output();
    if !found.is_ok_and(|found| found.status.success()) {
        println!("python: left out, until `pip install ./crates/python` has been run");
        return Ok(());
    }
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/python_rows.py");
    let status = Command::new("python3").arg(script).status()?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("the Python rows failed with {status}").into())
    }
}
