//! Rule files, and the search for them.

use std::sync::Arc;

use life_domain::{Cell, Rule};
use life_formats::{OutputFormat, ReadOptions, RuleFolders, RuleSearch, StoredRule, read};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{check_refused, document, reading, written};

/// A cell in state 1 or 2 is copied to the empty cell east of it, and a 1 becomes a 2.
const TABLE: &str = "\
n_states: 3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2} # any
var b={a}
var c={a}
var d={a}
var live={1,2}
0,a,b,c,live,live
1 a b c d 2
";

/// A cell takes the state of the one to its north.
const TREE: &str = "\
num_states=2
num_neighbors=4
num_nodes=9
1 0 0
1 1 1
2 0 0
2 1 1
3 2 2
3 3 3
4 4 4
4 5 5
5 6 7
";

/// Names and texts, in the order of their folders.
#[derive(Debug)]
struct Files(Vec<(&'static str, String)>);

impl RuleFolders for Files {
    fn files(&self, name: &str) -> Result<Vec<StoredRule>, String> {
        let named = self.0.iter().filter(|(own, _)| *own == name);
        let stored = |(_, text): &(_, String)| StoredRule {
            path: name.into(),
            bytes: text.clone().into(),
            is_installed: true,
        };
        Ok(named.map(stored).collect())
    }

    fn places(&self) -> Vec<String> {
        vec!["in the test's folder".into()]
    }
}

fn found(name: &str, files: &[(&'static str, String)]) -> Result<Rule, String> {
    let search =
        RuleSearch { enclosed: None, folders: Some(&Files(files.to_vec())), max_memory: 1 << 30 };
    search.parse(name).map(|spec| spec.rule).map_err(|error| error.to_string())
}

fn of_file(sections: &str) -> Result<Rule, String> {
    found("Mine", &[("Mine.rule", format!("@RULE Mine\n{sections}"))])
}

fn next(rule: &Rule, centre: u8, [north, east, south, west]: [u8; 4]) -> u8 {
    rule.next_state([0, north, 0, west, centre, east, 0, south, 0])
}

#[test]
fn a_table_binds_its_variables_and_leaves_other_cells_alone() {
    let rule = of_file(&format!("Free text.\n@ICONS\nXPM\n@TABLE\n{TABLE}")).unwrap();
    assert_eq!([1, 2].map(|west| next(&rule, 0, [2, 1, 0, west])), [1, 2]);
    assert_eq!([0, 1, 2].map(|centre| next(&rule, centre, [1, 0, 0, 0])), [0, 2, 2]);
}

#[test]
fn a_symmetry_turns_a_line_of_digits() {
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n012001\n";
    let rule = of_file(table).unwrap();
    assert_eq!([[1, 2, 0, 0], [2, 0, 0, 1], [2, 1, 0, 0]].map(|it| next(&rule, 0, it)), [1, 1, 0]);
}

#[test]
fn a_tree_is_walked_from_the_north() {
    let rule = of_file(&format!("@TREE\n{TREE}")).unwrap();
    assert_eq!([next(&rule, 0, [1, 0, 0, 0]), next(&rule, 1, [0, 1, 1, 1])], [1, 0]);
}

#[test]
fn a_fault_has_its_line_and_its_cause() {
    let table = |old, new| format!("@TABLE\n{}", TABLE.replacen(old, new, 1));
    let tree = |old, new| format!("@TREE\n{}", TREE.replacen(old, new, 1));
    for (sections, line) in [
        (table("3", "300"), 3),
        (table("vonNeumann", "square"), 4),
        (table("none", "rotate8"), 5),
        (table("{1,2}", "{1,7}"), 10),
        (table("live,live", "e,1"), 11),
        (table("live,live", "live,d"), 11),
        (table("c d 2", "c"), 12),
        (table("0,a,b,c,live,live", "0,0,0,0,0,1"), 2),
        (tree("1 1 1", "1 1 2"), 7),
        (tree("2 1 1", "2 1 9"), 9),
        (tree("3 2 2", "3 2"), 10),
    ] {
        let message = of_file(&sections).unwrap_err();
        assert!(message.starts_with(&format!("Mine.rule: line {line}: ")), "{message}");
    }
    assert!(found("A", &[("A.rule", "text".into())]).unwrap_err().contains("starts with @RULE"));
}

#[test]
fn a_table_that_expands_too_far_is_refused() {
    let states: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables = ["a", "b", "c", "d"].map(|it| format!("var {it}={{{}}}\n", states.join(",")));
    let head = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8\n";
    let message = of_file(&format!("{head}{}1,a,a,b,b,c,c,d,d,2", variables.concat())).unwrap_err();
    assert!(message.starts_with("Mine.rule: line 10: "), "{message}");
}

#[test]
fn earlier_files_restyle_a_rule_and_a_shared_one_fills_in() {
    let files = [
        ("A-B.rule", "@RULE A-B\n@COLORS\n1 1 2 3 text\n9 0 0 0".into()),
        ("A-B.rule", format!("@RULE Other\n@TABLE\n{TABLE}@COLORS\n7 7 7 9 9 9")),
        ("A-shared.rule", "@RULE A-shared\n@NAMES\n2 old cell\n@COLORS\n2 5 5 5".into()),
        ("WireWorld.rule", "@RULE WireWorld\n@NAMES\n3 copper".into()),
    ];
    let rule = found("A-B", &files).unwrap();
    let style = rule.style();
    assert_eq!(rule.to_string(), "A-B");
    assert_eq!([1, 2].map(|state| style.colours[&Cell(state)]), [[1, 2, 3], [9, 9, 9]]);
    assert_eq!(style.names[&Cell(2)], "old cell");
    assert_eq!(found("WireWorld", &files).unwrap().style().names[&Cell(3)], "copper");
}

#[test]
fn a_bare_table_or_tree_serves_too() {
    let files = [("T.table", TABLE.into()), ("U.tree", TREE.into())];
    assert_eq!(["T", "U"].map(|name| found(name, &files).unwrap().states()), [3, 2]);
}

#[test]
fn a_name_has_no_way_out_of_the_folders() {
    let files = [(".._.._x.table", TABLE.into())];
    assert!(found("..\\..\\x", &files).is_ok());
    let missing = found("Absent", &files).unwrap_err();
    assert!(missing.contains("in the test's folder, and among the built-in rules"), "{missing}");
}

#[test]
fn a_rule_that_comes_with_a_pattern_stays_with_it() {
    let text = format!("x = 2, y = 1, rule = Mine\nAB!\n@RULE Mine\n#Include no\n@TABLE\n{TABLE}");
    let first = reading(&text, &ReadOptions::default());
    assert_eq!(first.warnings, []);
    for format in [OutputFormat::Rle, OutputFormat::Macrocell] {
        assert_eq!(document(written(&first.document, format).0).world, first.document.world);
    }
    check_refused(text.replace("@RULE Mine", "@RULE Other"), "sought in the pattern file");
}

#[test]
fn an_installed_rule_is_only_named() {
    let files = Arc::new(Files(vec![("T.table", TABLE.into())]));
    let options = ReadOptions { rule_folders: Some(files), ..ReadOptions::default() };
    let text = "x = 2, y = 1, rule = T\nAB!\n";
    assert_eq!(written(&reading(text, &options).document, OutputFormat::Rle).0, text);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(256))]

    #[test]
    fn a_damaged_rule_file_gives_a_rule_that_runs_or_an_error(
        is_tree: bool,
        damage in vec((any::<prop::sample::Index>(), 0..4usize, "[0-9a-d ,{}=:#@\n]{0,3}"), 1..5),
        nearest: [u8; 9],
    ) {
        let mut file = if is_tree { format!("@TREE\n{TREE}") } else { format!("@TABLE\n{TABLE}") };
        file += "@COLORS\n1 2 3 4\n@NAMES\n1 one\n";
        for (place, length, text) in damage {
            let start = place.index(file.len());
            file.replace_range(start..file.len().min(start + length), &text);
        }
        let text = format!("x = 1, y = 1, rule = Mine\nA!\n@RULE Mine\n{file}");
        match read(text.as_bytes(), &ReadOptions::default()) {
            Ok(reading) => {
                let rule = reading.document.world.rule;
                let states = u8::try_from(rule.states()).unwrap_or(u8::MAX);
                let next = rule.next_state(nearest.map(|state| state % states));
                prop_assert!(usize::from(next) < rule.states());
            }
            Err(error) => prop_assert!(error.render("file").contains("line ")),
        }
    }
}
