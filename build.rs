//! Lists the files in `patterns/` for the program to embed, each under its stem.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=patterns");
    let mut entries = BTreeMap::new();
    for file in fs::read_dir("patterns")? {
        let file = file?.file_name().to_string_lossy().into_owned();
        if let Some((name, "rle" | "txt")) = file.rsplit_once('.') {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/", {file:?})"#);
            entries.insert(name.to_owned(), format!("({name:?}, include_str!({path})),\n"));
        }
    }
    let list: String = entries.into_values().collect();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("patterns.rs"), format!("&[\n{list}]"))
}
