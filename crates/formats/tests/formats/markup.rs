use crate::*;

#[test]
fn a_pattern_may_stand_in_a_page_a_post_or_a_string() {
    for pattern in ["x = 3, y = 3\nbo$2bo$\n3o!", " #\n  #\n###", "010\n001\n111"] {
        for around in [
            "<html>\n<body><p>Hi</p><pre class=\"life\"><code>@</code></pre></body>\n</html>",
            "[quote=\"Ann\" post_id=7]Any ideas?[/quote]\nLook: [code]@[/code]\nBye",
            "```@```",
            "[quote]ok[/quote]\n[code]\n@\n[/code]",
            "Run it:\n```sh\nlife run glider\n```\n```\n@\n```",
            "GLIDER = \"\"\"\\\n@\"\"\"",
            "const glider = `\n@\n`;",
            "Hello Bob,\n\n@\n\n-- \nAnn\n+44 1234 5678",
        ] {
            check_shape(&around.replace('@', pattern), GLIDER);
        }
        let spaced = pattern.replace(' ', "&nbsp;");
        for end in ["<br>", "<br />\n", "</div><div>", "</div>\n<div>"] {
            check_shape(&format!("<div>{}</div>", spaced.replace('\n', end)), GLIDER);
        }
    }
}

#[test]
fn the_mark_before_a_header_is_taken_off_the_cells_too() {
    for mark in ["| ", "AB> ", ": ", "// ", "&gt; "] {
        check_shape(&format!("{mark}x = 3, y = 3, rule = Life\n{mark}bo$2bo$\n{mark}3o!"), GLIDER);
    }
}

#[test]
fn what_editors_do_to_text_is_undone() {
    check_shape("x = 3, y = 3\nbo\\$2bo\\$3o!", GLIDER);
    check_shape("\u{200e}x = 3, y = 3\nbo$2\u{ad}bo$3o!", GLIDER);
    check_shape("O…O\n….O", "#...# ....#");
    check_refused(r"{\rtf1\ansi x = 1, y = 1}", "rich text");
}

#[test]
fn a_comment_keeps_its_markup() {
    let comments = document("#C a<br>b &gt; c\nx = 1, y = 1\no!").metadata.comments;
    assert_eq!(comments, ["a<br>b &gt; c"]);
}
