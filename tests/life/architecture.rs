//! What depends on what: the crates of `docs/architecture.md`, and the modules of each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

type Graph = BTreeMap<String, BTreeSet<String>>;

/// What the page calls a package.
fn folder(package: &Value) -> String {
    match package["name"].as_str().unwrap() {
        "game_of_life" => "library",
        name => name.trim_start_matches("life-"),
    }
    .into()
}

fn built() -> Graph {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let metadata = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let needs = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        all.filter(|it| it["path"].is_string() && it["kind"].is_null()).map(folder).collect()
    };
    metadata["packages"].as_array().unwrap().iter().map(|it| (folder(it), needs(it))).collect()
}

fn documented() -> Graph {
    let page = include_str!("../../docs/architecture.md");
    let table = page.lines().skip_while(|line| !line.starts_with("| Crate |")).skip(2);
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect();
    let row = |line: &str| {
        let cells: Vec<_> = line.split('|').collect();
        (cells[1].trim_matches([' ', '`']).into(), names(cells[3]))
    };
    table.take_while(|line| !line.is_empty()).map(row).collect()
}

#[test]
fn the_page_lists_every_crate_with_its_dependencies() {
    assert_eq!(documented(), built());
}

/// The modules of a crate that have a file in `src`, each with those that it imports by name.
fn imports(source: &Path) -> Graph {
    let files = source.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let module = |file: std::path::PathBuf| {
        let text = std::fs::read_to_string(&file).ok()?;
        let paths = text.lines().filter_map(|line| line.strip_prefix("use crate::"));
        let names = paths.filter_map(|path| path.split([':', ';']).next()).map(String::from);
        Some((file.file_stem()?.to_str()?.to_owned(), names.collect()))
    };
    files.filter_map(module).collect()
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates").read_dir().unwrap();
    let graphs: Vec<_> = crates.map(|it| imports(&it.unwrap().path().join("src"))).collect();
    assert!(graphs.iter().any(|graph| graph.get("held").is_some_and(|it| it.contains("piece"))));
    for mut left in graphs {
        while let Some(free) = left.iter().find(|it| it.1.iter().all(|it| !left.contains_key(it))) {
            left.remove(&free.0.clone());
        }
        assert!(left.is_empty(), "a circle among {left:?}");
    }
}
