//! Lists the files in `patterns/` for the program and the Python package to embed, each under
//! its stem. On Windows it also sets the size of the stack.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

/// What Linux and macOS give the main thread. Windows would give it an eighth of that.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg={flag}{STACK_BYTES}");
    }
    let package = env::current_dir()?;
    let mut places = package.ancestors().map(|folder| folder.join("patterns"));
    let patterns = places.find(|place| place.is_dir()).ok_or(io::ErrorKind::NotFound)?;
    println!("cargo::rerun-if-changed={}", patterns.display());
    let mut entries = BTreeMap::new();
    for file in fs::read_dir(&patterns)? {
        let file = file?.file_name().to_string_lossy().into_owned();
        if let Some((name, "rle" | "txt")) = file.rsplit_once('.') {
            let path = patterns.join(&file).to_string_lossy().into_owned();
            entries.insert(name.to_owned(), format!("({name:?}, include_str!({path:?})),\n"));
        }
    }
    let list: String = entries.into_values().collect();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("patterns.rs"), format!("&[\n{list}]"))
}
