use super::*;
use crate::census::Census;

/// As the first release wrote it. Every release must read it.
const FORMAT_1: &str = include_str!("format-1.tsv");

fn census() -> Census {
    read(FORMAT_1.as_bytes()).unwrap()
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    FORMAT_1.lines().map(|line| change(line) + "\n").collect()
}

fn written(census: &Census) -> String {
    let mut bytes = Vec::new();
    write(census, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Without the columns that format 3 came with.
fn first_columns(text: &str) -> String {
    text.lines()
        .map(|line| line.split('\t').take(5).collect::<Vec<_>>().join("\t") + "\n")
        .collect()
}

#[test]
fn format_3_holds_a_rule_file_and_a_stream_and_both_are_checked() {
    let text = include_str!("format-3.tsv");
    assert_eq!(written(&read(text.as_bytes()).unwrap()), text);
    for (part, damage) in [("#@n_states:3", "#@n_states:4"), ("# digest: ", "# digest: 0x")] {
        assert!(text.contains(part) && read(text.replace(part, damage).as_bytes()).is_err());
    }
}

#[test]
fn format_1_is_read_and_written_back() {
    let census = census();
    assert_eq!((census.roots.len(), census.soups()), (2, 7));
    assert_eq!(first_columns(&written(&census)), FORMAT_1);
    assert!(written(&census).contains("b10\t4\tc/4 diagonal\nxs5_253"));
}

#[test]
fn format_2_is_read_and_written_back_and_its_settings_are_checked() {
    let text = include_str!("format-2.tsv");
    let census = read(text.as_bytes()).unwrap();
    assert_eq!(census.settings.fill.size().to_string(), "12x8");
    assert_eq!(first_columns(&written(&census)), text);
    for key in ["# size", "# density", "# lattice"] {
        assert!(read(text.replace(key, "# other").as_bytes()).is_err(), "{key}");
    }
}

#[test]
fn a_census_survives_editors_spreadsheets_and_later_releases() {
    let quoted = |line: &str| {
        let fields = line.split('\t').map(|field| format!("\"{}\"", field.replace('"', "\"\"")));
        fields.collect::<Vec<_>>().join("\t")
    };
    for text in [
        FORMAT_1.replace('\n', "\r\n"),
        FORMAT_1.replace('\n', "\r"),
        FORMAT_1.replace('\n', "\t\t\n\n"),
        format!("# my best\n{}", FORMAT_1.trim_end()),
        FORMAT_1.replace("# rule", "# colour: blue\n# rule"),
        each_line(|line| format!("{line}\tmore")),
        each_line(quoted),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), census(), "{text}");
    }
}

#[test]
fn a_census_cut_anywhere_is_refused() {
    for length in 0..FORMAT_1.trim_end().len() {
        assert!(read(&FORMAT_1.as_bytes()[..length]).is_err(), "{length}");
    }
}

#[test]
fn damage_is_named() {
    for (part, damage, message) in [
        ("# format: 1", "x = 3, y = 3", "no census"),
        ("# format: 1", "# format: csv", "no census"),
        ("# format: 1", "# format: 4", "in format 4"),
        ("xs4_33", "# format: 1\nxs4_33", "a second census"),
        ("B3/S23", "B36/S23", "checksum"),
        ("xs4_33\t", "xs4_33\t1", "checksum"),
        ("B3/S23", "B9", "not a rule"),
        ("C1", "C9", "the symmetries are"),
        ("# symmetry", "# other", "no 'symmetry'"),
        ("# root: ", "# root: =", "line 4: the census is damaged: a root cannot begin"),
        ("# root", "# other", "each root needs"),
        ("# done: ", "# done: x", "'done' is no list"),
        ("# done: ", "# done: 90..99,", "not what it requested"),
        ("count\tshare", "share\tcount", "the columns must be"),
        ("# columns", "# other", "no '# columns'"),
        ("\tblock\t", " block ", "a row needs 5 fields"),
        ("xs4_33", "=xs4_33", "an apgcode"),
        ("xs4_33\t", "xs4_33\t1,", "plain digits"),
        ("\tblock\t", "\tblock\tz", "the sample"),
        ("xs4_33", "xp2_7", "xp2_7 is listed twice"),
    ] {
        let fault = read(FORMAT_1.replacen(part, damage, 1).as_bytes()).unwrap_err().to_string();
        assert!(fault.contains(message), "{damage}: {fault}");
    }
}
