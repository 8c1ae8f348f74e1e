use crate::*;

#[test]
fn an_rle_may_be_spread_over_a_programs_strings() {
    for input in [
        "const ship = `bo$\n2bo$3o!`;",
        "x = \"\"\"bo$2bo$\n    3o!\"\"\"\nprint(x)",
        "x = 5\nship = `bo$\n2bo$3o!`",
        "ship = ('bo$'\n        '2bo$3o!')",
        "char *s = \"x = 3, y = 3, rule = B3/S23\\n\"\n  \"bo$2bo$\" // two rows\n  \"3o!\";",
        "String s = \"bo$2b\" +\n  \"o$3o!\";",
        "let s = \"bo$\\\n  2bo$3o!\";",
        "local s = [[x = 3, y = 3\nbo$2bo$\n3o!]]",
        "auto s = R\"(bo$2bo$\n3o!)\";",
        "$rle = 'bo$' .\n '2bo$3o!';",
        "lines = [\"x = 3, y = 3\", \"bo$2bo$\", \"3o!\"]",
        r##"{"rle": "#N Glider\nx = 3, y = 3\nbo$2bo$3o!"}"##,
    ] {
        check_shape(input, GLIDER);
    }
    check_warning("a = `bo$\n2bo$3o!`\nb = `2o$\n2o!`", GLIDER, "more than one");
    check_refused("s = \"bo$\" + gap +\n\"2bo$3o!\"", "damaged part");
}

#[test]
fn a_script_for_golly_is_not_its_first_string() {
    for script in [
        "local g = golly()\ng.putcells(g.parse(\"bo$2bo$3o!\"), 9, 0)",
        "import golly as g\nship = '''\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!'''",
        "from glife import *\nship = pattern(\"\"\"\n.*.\n..*\n***\n\"\"\")\n(ship + ship(9, 0)).display()",
        "my $ship = g_parse('bo$2bo$3o!');",
    ] {
        check_refused(script, "script for Golly");
    }
    check_shape("#C Made with g.putcells(ship)\nbo$2bo$3o!", GLIDER);
    check_shape("```\nimport golly\n```\nIt gives:\nx = 3, y = 3\nbo$2bo$3o!", GLIDER);
}

#[test]
fn a_file_that_includes_another_is_refused() {
    for input in [
        "#P 0 0\n**\n#I eater 12 12 0 1 0",
        "#Life 1.05\n#I gun.l\n*",
        "#I :ship 0 -4",
        "x = 1, y = 1\no!\n#I eater 3 4",
    ] {
        check_refused(input, "only a part");
    }
    check_shape("#I found it in 1970\nx = 3, y = 3\nbo$2bo$3o!", GLIDER);
}
