use crate::*;

const PATTERNS: [&str; 4] =
    ["x = 3, y = 3\nbo$2bo$3o!", "bo$2bo$3o!", "010\n001\n111", "1 0\n2 1\n0 2\n1 2\n2 2"];

#[test]
fn a_line_above_the_cells_that_gives_only_a_rule_sets_it() {
    for pattern in PATTERNS {
        for line in
            ["B36/S23", "S23/B36", "b36s23", "Rule: HighLife", "Rule,23/36,,", "#Rule B36/S23"]
        {
            let input = format!("{line}\n{pattern}");
            check_shape(&input, GLIDER);
            assert_eq!(document(&input).world.rule_text(), "B36/S23", "{input}");
        }
        check_refused(format!("Rule: Nowhere\n{pattern}"), "not a known rule");
        check_refused(format!("#R 345/2/400\n{pattern}"), "2 to 256 states");
    }
}

#[test]
fn every_format_takes_its_rule_in_either_case() {
    for input in [
        "#Life 1.05\n#r 23/36\n*",
        "#Life 1.06\n#Rule B36/S23\n0 0",
        "#MCell 4.20\n#rule\t23/36\n#l A!",
        "[M2]\n#r B36/S23\n*$\n4 0 0 0 1",
        "#R B36/S23\nxs1_1",
        "#Life 1.05\n#Rb36/s23\n*",
        "#MCell\n#RULE23/36\n#L A",
        "[M2]\n#RHighLife\n*$\n4 0 0 0 1",
    ] {
        check_shape(input, "#");
        assert_eq!(document(input).world.rule_text(), "B36/S23", "{input}");
    }
}

#[test]
fn a_rule_named_in_passing_gets_a_warning_if_the_file_states_none() {
    for pattern in PATTERNS {
        for around in ["It works in B36/S23.\n\n@", "# Found in HighLife\n@", "@\n\nRule: 23/36"] {
            check_warning(&around.replace('@', pattern), GLIDER, "the text mentions");
        }
        check_shape(&format!("# No still life, in B3/S23, 3/4 of the time\n{pattern}"), GLIDER);
    }
    check_warning("bo$2bo$3o! (B36/S23)", GLIDER, "mentions B36/S23");
    check_shape("#C Also in HighLife\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", GLIDER);
}

#[test]
fn a_headers_rule_ends_before_a_remark() {
    for rule in ["B36/S23 (HighLife)", "B36/S23 # mine", "\"B36/S23\"", "B36/S23."] {
        assert_eq!(
            document(format!("x = 1, y = 1, rule = {rule}\no!")).world.rule_text(),
            "B36/S23"
        );
    }
    check_shape("x = 3, y = 3, rule = LifeHistory .A$2.A$3A!", GLIDER);
}
