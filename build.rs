//! Lists the files in `patterns/` for the program and the Python package to embed, each under
//! its stem.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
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
