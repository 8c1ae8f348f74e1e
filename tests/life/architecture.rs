//! The table of crates in `docs/architecture.md`, against the manifests.

use std::collections::{BTreeMap, BTreeSet};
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
