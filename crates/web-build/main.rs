//! `cargo web`: compiles the page and the viewer, and writes their static files to `target/web`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Each crate, the module that it compiles to, and the name of that on the site.
const PARTS: [(&str, &str, &str); 2] =
    [("web", "life-page", "life"), ("viewer", "life-viewer", "viewer_core")];

fn main() -> ExitCode {
    match build() {
        Ok(site) => {
            let site = site.display();
            println!("The page is in {site}. To serve it:\n  python3 -m http.server -d {site}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<PathBuf, Box<dyn Error>> {
    install_target()?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).ok_or("no workspace")?;
    let built = env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    let mut cargo = Command::new(env!("CARGO"));
    // In one build they share every crate that both need.
    cargo.args(["build", "--profile=page", "--features=browser"]);
    cargo.args(PARTS.map(|(name, ..)| format!("--package=life-{name}")));
    if !cargo.args(["--target", TARGET, "--target-dir"]).arg(&built).status()?.success() {
        return Err("the page did not compile".into());
    }
    let site = built.join("web");
    for (name, module, output) in PARTS {
        Bindgen::new()
            .input_path(built.join(TARGET).join("page").join(module).with_extension("wasm"))
            .out_name(output)
            .web(true)?
            .omit_default_module_path(false)
            .remove_name_section(true)
            .typescript(true)
            .generate(&site)?;
        for file in fs::read_dir(root.join("crates").join(name).join("site"))? {
            let file = file?;
            fs::copy(file.path(), site.join(file.file_name()))?;
        }
    }
    Ok(site)
}

fn install_target() -> Result<(), Box<dyn Error>> {
    let answer =
        Command::new("rustc").args(["--print=target-libdir", "--target", TARGET]).output()?;
    let is_installed = Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir();
    let install = || Command::new("rustup").args(["target", "add", TARGET]).status();
    if is_installed || install().is_ok_and(|status| status.success()) {
        return Ok(());
    }
    Err(format!(
        "the page needs Rust's standard library for {TARGET}, which rustup could not add; install \
         it from where your Rust came, often as a package named rust-std-{TARGET}"
    )
    .into())
}
